"""Labelled articles: NAME_train.jsonl and NAME_test.jsonl in one folder, gzipped or not."""

import gzip
import zlib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from geoparser.errors import InputError
from geoparser.gazetteer.wikipedia.page import Page
from geoparser.gazetteer.wikipedia.wikitext import read_page


class _Row(msgspec.Struct):
    text: str
    is_place: bool
    title: str | None = None
    wikitext: str | None = None
    categories: list[str] | None = None
    label_source: str | None = None


class Split(NamedTuple):
    pages: list[Page]
    labels: list[bool]
    label_sources: set[str]

    def where(self, is_place: bool) -> list[Page]:
        return [page for page, label in zip(self.pages, self.labels, strict=True) if label == is_place]


def split_files(folder: Path, part: str) -> dict[str, Path]:
    """The "train" or "test" files, by the name of their set."""
    paths = sorted([*folder.glob(f"*_{part}.jsonl"), *folder.glob(f"*_{part}.jsonl.gz")])
    if not paths:
        raise InputError(f"{folder} has no file like NAME_{part}.jsonl or NAME_{part}.jsonl.gz.")
    return {path.name.rpartition(f"_{part}.")[0]: path for path in paths}


def read_split(path: Path) -> Split:
    rows = []
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            for number, line in enumerate(file, 1):
                try:
                    if text := line.decode("utf-8-sig").strip():
                        rows.append(msgspec.json.decode(text, type=_Row))
                except (msgspec.DecodeError, UnicodeDecodeError) as error:
                    raise InputError(f"{path}, line {number}: {error}") from None
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file: {error}") from None
    labels = [row.is_place for row in rows]
    if len(set(labels)) < 2:
        raise InputError(f"{path} needs both places and other articles.")
    return Split([_page(row) for row in rows], labels, {row.label_source or "unstated" for row in rows})


def _page(row: _Row) -> Page:
    page = read_page(row.title or "", row.wikitext) if row.wikitext else Page(row.title or "")
    return replace(page, text=row.text, categories=tuple(row.categories or page.categories))
