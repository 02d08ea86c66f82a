import csv
import datetime as dt
import io
import json
import random
import subprocess
import sys
import zipfile
from contextlib import suppress

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from geoparser.document import MAX_TEXT_LENGTH
from geoparser.errors import InputError, TooLargeError
from webapp.article import Article
from webapp.readers import BadRow, Row, decoding, read_articles, read_table, workbooks

TEXT = 'A café in Brown’s Town was robbed; "twice", police say.'
DAY = dt.date(2026, 3, 4)
CLEAN = [Article("A bus overturned.", "Crash", DAY, id="a1"), Article(TEXT, "Robbery", DAY, id="a2")]
ROWS = [["id", "title", "published", "text"], *([a.id, a.title, "2026-03-04", a.text] for a in CLEAN)]
encodings = pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
endings = pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def read(content, name="standard input"):
    return list(read_articles(Pipe(content.encode() if isinstance(content, str) else content), name))


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_json_lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def as_xlsx(*sheets):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(content)
    return content.getvalue()


RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


@encodings
@endings
def test_text_arrives_untouched(encoding, ending):
    text = f"Robbery{ending * 2}{TEXT}{ending}"
    assert read(text.encode(encoding)) == [Article(text)]


@encodings
@endings
def test_json_lines_read_the_same_however_they_are_saved(encoding, ending):
    assert read(f"\n{as_json_lines(*RECORDS)}\n".replace("\n", ending).encode(encoding)) == CLEAN


@encodings
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_csv_reads_the_same_however_it_is_saved(encoding, delimiter):
    rows = [
        ["Crime reports, March"],
        [],
        [" ID", "Headline", "DATE ", "Text", ""],
        ROWS[1],
        [""] * 4,
        ROWS[2],
    ]
    assert read(as_csv(rows, delimiter=delimiter).encode(encoding)) == CLEAN


def test_a_workbook_is_read_past_a_cover_sheet_and_a_title():
    rows = [
        ["Reports"],
        [],
        [None, *ROWS[0]],
        [None, "a1", "Crash", DAY, CLEAN[0].text],
        [],
        [None, *ROWS[2]],
    ]
    assert read(as_xlsx([["Notes"]], rows)) == CLEAN


@encodings
def test_a_saved_page_is_known_by_its_content(encoding):
    page = f'<!DOCTYPE html><title>Robbery</title><div class="article-content"><p>{TEXT}</p></div>'
    assert read(page.encode(encoding)) == [Article(f"Robbery\n\n{TEXT}", "Robbery")]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_is_read(indent):
    assert read(json.dumps(RECORDS, indent=indent)) == CLEAN


@pytest.mark.parametrize(
    "text", ["[Updated] Bus overturns", "{Photo} Bus overturns", "By call, text, or letter", "<3 Lucea"]
)
def test_prose_is_not_mistaken_for_another_format(text):
    assert read(text) == [Article(text)]


@given(st.text(min_size=1).filter(str.strip), st.integers() | st.text(), st.booleans())
def test_json_text_and_ids_come_back_as_given(text, given_id, escaped):
    line = json.dumps({"id": given_id, "text": text, "other": [1]}, ensure_ascii=escaped)
    assert read(line) == [Article(text, id=given_id)]


def test_half_an_emoji_keeps_the_offsets():
    assert read('{"text": "\\ud83d Negril"}')[0].text == "\ufffd Negril"


def test_the_encoding_is_found_after_a_long_plain_opening():
    assert (
        read((as_json_lines(RECORDS[0]) * 2_000 + as_json_lines(RECORDS[1])).encode("cp1252"))[-1] == CLEAN[1]
    )


@pytest.mark.parametrize("at", range(65_532, 65_538))
def test_a_character_across_two_blocks_is_whole(at):
    assert read("a" * at + "’s Town")[0].text[at:] == "’s Town"


def test_rows_come_before_the_file_has_been_read():
    file = io.BytesIO(as_json_lines(*RECORDS * 5_000).encode())
    assert next(read_articles(file, "news.jsonl")) == CLEAN[0]
    assert file.tell() < 100_000


def test_an_address_is_made_canonical_and_names_its_source():
    (article,) = read(
        as_json_lines({"text": "x", "url": "http://m.jamaica-gleaner.com/article/news/20260304/bus#a"})
    )
    assert (article.url, article.source) == (
        "https://jamaica-gleaner.com/article/news/20260304/bus",
        "gleaner",
    )


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"text": "cut', "not JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"title": "x"}', 'no "text"'),
        (b'{"text": 5}', "must be a string"),
        (b'{"text": "x", "published": "soon"}', "published: 'soon'"),
        (b'{"text": "x", "url": "javascript:alert(1)"}', "not a web address"),
        (b'{"text": "caf\xe9"}', "two character encodings"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"text": "%s"}' % (b"x" * (MAX_TEXT_LENGTH + 1)), "the limit is 1,000,000"),
        (b"x" * (decoding.MAX_LINE_LENGTH + 200_000), "more than 16,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_reported_by_number_and_the_rest_goes_in(line, reason):
    good = as_json_lines(RECORDS[1]).encode()
    first, bad, last = read(good + b"\n" + line + b"\n" + good, "news.jsonl")
    assert first == last == CLEAN[1]
    assert str(bad).startswith("news.jsonl, row 3: ") and reason in bad.reason


@pytest.mark.parametrize("line", ['{"text": "cut', "[1]", "{", "Reports of March"])
def test_a_bad_first_line_costs_only_itself(line):
    bad, *rest = read(f"{line}\n{as_json_lines(*RECORDS)}", "news.jsonl")
    assert (bad.number, rest) == (1, CLEAN)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('a0,Open,2026-03-04,"never closed', "quotation mark"),
        ("a0,Comma,2026-03-04,Lucea, Hanover", "5 cells"),
    ],
)
def test_a_broken_csv_row_does_not_swallow_the_others(line, reason):
    bad, *rest = read(as_csv(ROWS[:1]) + line + "\n" + as_csv(ROWS[1:]))
    assert (bad.number, rest) == (2, CLEAN) and reason in bad.reason


def dates_of(*spellings):
    rows = read(as_csv([["date", "text"], *([spelling, "x"] for spelling in spellings)]))
    return [row.reason if isinstance(row, BadRow) else str(row.published) for row in rows]


def test_a_column_of_dates_settles_its_own_order():
    assert dates_of("03/04/2026", "25/04/2026") == ["2026-04-03", "2026-04-25"]
    assert dates_of("04/25/2026", "03/04/2026") == ["2026-04-25", "2026-03-04"]


@pytest.mark.parametrize("others", [[], ["2026-04-25"], ["25/04/2026", "04/25/2026"]])
def test_an_ambiguous_date_is_named(others):
    reason, *rest = dates_of("03/04/2026", *others)
    assert "'03/04/2026' is ambiguous: it could be 3 April or 4 March" in reason
    assert rest == ["2026-04-25"] * len(others)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (b" \n", "a.txt", "empty"),
        (b"%PDF-1.7", "a.pdf", "is a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.png", "is a picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a.jpg", "is a picture"),
        (random.Random(0).randbytes(500), "a.png", "not text|encodings"),
        (b"a,b\n1,2\n", "a.csv", 'header with "text"'),
        (b"text,Text\n1,2\n", "a.csv", "2 columns for text"),
        (as_xlsx(ROWS)[:900], "a.xlsx", "damaged"),
        (b"PK\x03\x04", "a.docx", "Save it as plain text"),
        (b"PK\x03\x04", "a.ods", "another kind of spreadsheet"),
        (b"PK\x03\x04", "a.zip", "Unpack it"),
        (b"x" * (MAX_TEXT_LENGTH + 1), "a.txt", "more than 1,000,000"),
        (b"<html></html>", "a.html", "no article text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_by_name(content, name, message):
    with pytest.raises(InputError, match=f"{name}.*({message})"):
        read(content, name)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_WORKBOOK_BYTES", 100_000)
    content = io.BytesIO(as_xlsx(ROWS))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("padding", bytes(100_000))
    with pytest.raises(TooLargeError):
        read(content.getvalue())


def test_a_workbook_keeps_formatted_runs_and_line_breaks():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column(0, 0, ["text", "Lucea\r\nHanover _x0041_"])
        sheet.write_rich_string(2, 0, "Shot in ", workbook.add_format({"bold": True}), "May Pen")
    assert read(content.getvalue()) == [Article("Lucea\r\nHanover _x0041_"), Article("Shot in May Pen")]


def test_tangled_quotation_marks_are_refused():
    with pytest.raises(InputError, match="do not pair up"):
        read("id,text\n" + 'x","y\n' * 5_000)


def test_any_table_is_read_by_its_headings():
    file = io.BytesIO(b"sep=;\nPlace Name;Notes;LAT\nLucea;x;18,45\nAlley\n")
    rows = read_table(file, "places.csv", {"name": ("place_name",), "lat": ()}, ["name"])
    assert list(rows) == [Row(3, {"name": "Lucea", "lat": "18,45"}), Row(4, {"name": "Alley"})]


@pytest.mark.parametrize("kind", ["jsonl", "csv", "xlsx"])
def test_a_damaged_file_gives_rows_or_a_reason(kind):
    files = {"jsonl": as_json_lines(*RECORDS).encode(), "csv": as_csv(ROWS).encode(), "xlsx": as_xlsx(ROWS)}
    chance, rows = random.Random(3), []
    for _ in range(100):
        content = bytearray(files[kind])
        for _ in range(chance.randint(1, 4)):
            content[chance.randrange(len(content))] = chance.choice(b'\0\xff\r\n",{[9')
        with suppress(InputError):
            rows += read(bytes(content), f"a.{kind}")
    assert rows and all(row.reason if isinstance(row, BadRow) else row.text.encode() for row in rows)


def test_text_and_json_lines_load_no_slow_library():
    program = (
        "import sys; from webapp.readers import read_articles; list(read_articles(sys.stdin.buffer, '-'));"
        "print({'bs4', 'openpyxl', 'requests', 'sqlalchemy', 'dateutil'} & set(sys.modules))"
    )
    content = as_json_lines(RECORDS[1] | {"url": "https://example.com/a"}).encode()
    assert subprocess.check_output([sys.executable, "-c", program], input=content).strip() == b"set()"


@pytest.mark.parametrize("blank", ["-", "N/A", "nan"])
def test_a_placeholder_in_an_optional_column_is_blank(blank):
    content = f"text,title,url,author,date\nA bus overturned.,{blank},{blank},{blank},{blank}\n"
    assert read(content, "a.csv") == [Article("A bus overturned.")]


@pytest.mark.parametrize(
    ("url", "kept", "source"),
    [
        ("jamaica-gleaner.com", False, "gleaner"),
        ("https://jamaica-gleaner.com/lead-stories", False, "gleaner"),
        ("https://www.jamaicaobserver.com/category/news/", False, "observer"),
        ("https://example.org/", False, "import"),
        ("https://example.org/crash", True, "import"),
        ("https://example.org/?p=12", True, "import"),
        ("https://jamaica-gleaner.com/node/1234", True, "gleaner"),
        ("https://jamaica-gleaner.com/specials/bus-overturns-in-negril", True, "gleaner"),
    ],
)
def test_articles_that_cite_a_front_page_do_not_share_an_address(url, kept, source):
    (article,) = read(json.dumps({"text": TEXT, "url": url}))
    assert (article.url, article.source) == (url if kept else None, source)


def test_a_mistyped_year_far_ahead_is_reported():
    tomorrow = dt.date.today() + dt.timedelta(days=1)
    mistyped, soon = read(f"text,date\nOne.,2162-03-04\nTwo.,{tomorrow}\n", "a.csv")
    assert "row 2: published: 2162-03-04 is more than a year from now" in str(mistyped)
    assert soon.published == tomorrow
