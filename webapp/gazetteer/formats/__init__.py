"""Finding out what kind of file this is, and reading it."""

import tempfile
import zipfile
import zlib
from pathlib import Path

from geoparser.errors import InputError, TooLargeError
from webapp.gazetteer.dataset import Dataset, Options
from webapp.gazetteer.formats import geonames, gis, tables, whosonfirst

MAX_BYTES = 500_000_000
MAX_FILES = 50_000
_TABLES = (".csv", ".tsv", ".xlsx")
_HEAD = 4096


def read_dataset(path: Path, options: Options | None = None) -> Dataset:
    """Read a file, a folder or a zip file."""
    options = options or Options()
    if path.is_dir():
        return _read_folder(path, path.resolve().name, options)
    if path.suffix.lower() in gis.SIDECARS:
        path = gis.shapefile_beside(path)
    if not path.stat().st_size:
        raise InputError(f"{path.name} is empty.")
    _require_small_enough(path.stat().st_size, 1, path.name)
    if not _head(path).startswith(b"PK") or path.suffix.lower() == ".xlsx":
        return _read_file(path, path.name, options)
    with tempfile.TemporaryDirectory() as folder:
        try:
            with zipfile.ZipFile(path) as packed:
                members = packed.infolist()
                _require_small_enough(sum(member.file_size for member in members), len(members), path.name)
                if "xl/workbook.xml" in packed.namelist():
                    return tables.read(path, path.name, options)
                packed.extractall(folder)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InputError(f"{path.name} is damaged, cut off or locked with a password.") from error
        return _read_folder(Path(folder), path.name, options)


def _require_small_enough(size: int, files: int, name: str) -> None:
    if size > MAX_BYTES or files > MAX_FILES:
        raise TooLargeError(f"{name} holds over {MAX_BYTES:,} bytes or {MAX_FILES:,} files, the limit.")


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD)


def _read_file(path: Path, name: str, options: Options) -> Dataset:
    head = _head(path)
    if geonames.recognises(head):
        return geonames.read(path)
    if gis.driver_for(head) is None:
        return tables.read(path, name, options)
    if whosonfirst.recognises(path):
        return whosonfirst.read([path])
    return gis.read([path], name, options)


def _read_folder(folder: Path, name: str, options: Options) -> Dataset:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    records = [path for path in files if whosonfirst.RECORD_NAME.fullmatch(path.name)]
    if any(map(whosonfirst.recognises, records)):
        return whosonfirst.read(records)
    if layers := [path for path in files if path.suffix.lower() in gis.SUFFIXES]:
        return gis.read(gis.without_copies(layers), name, options)
    others = [path for path in files if path.suffix.lower() in _TABLES or geonames.recognises(_head(path))]
    if len(others) > 1:
        raise InputError(f"{name} holds {len(others)} tables. Import them one at a time.")
    if not others:
        raise InputError(f"{name} holds no shapefile, GeoJSON, GeoPackage, table or GeoNames file.")
    return _read_file(others[0], name, options)
