"""Tables of text, from and to the files that spreadsheets save and open."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import charset_normalizer

from mljudge.domain.errors import InvalidInput, TooLarge

MAX_FILE_BYTES = 5 << 20
MAX_ROWS = 20_000
_MAX_UNPACKED_BYTES = 25 << 20
_MAX_COLUMNS = 200
_MAX_SHEETS = 30
_SEPARATORS = ",;\t|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


@dataclass(frozen=True, slots=True)
class Sheet:
    """`rows` is read on demand, and gives each row with the number that a spreadsheet shows for it."""

    name: str | None
    rows: Iterator[tuple[int, list[str]]]


def read_sheets(data: bytes, encoding: str | None = None) -> list[Sheet]:
    """A workbook's visible sheets; or, of a text file, one nameless reading for each separator that it might use."""
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge(f"The file is larger than {MAX_FILE_BYTES >> 20} MB.")
    if data.startswith(_OLD_EXCEL):
        raise InvalidInput("This is an old .xls file, or a workbook with a password. Save it as .xlsx or CSV.")
    if data.startswith(_ZIP):
        return _workbook(data)
    text = _text(data, encoding)
    return [Sheet(None, _numbered(_text_rows(text, separator))) for separator in _SEPARATORS]


def write_csv(rows: Iterable[Iterable[str | float | None]], *, for_excel: bool = True) -> bytes:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. Excel needs a mark to see UTF-8."""
    out = io.StringIO()
    # All text is quoted, so that a spreadsheet which splits at semicolons finds no formula inside a name.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_exported, row) for row in rows)
    return out.getvalue().encode("utf-8-sig" if for_excel else "utf-8")


def _exported(cell: str | float | None) -> str | float | None:
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _text(data: bytes, encoding: str | None) -> str:
    # Left to choose among all encodings, or to reject "messy" text, the library garbles short lists of names.
    candidates = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    match = charset_normalizer.from_bytes(data, cp_isolation=candidates, threshold=100).best()
    if match is None:
        tried = encoding or "Unicode or Windows-1252"
        raise InvalidInput(f"The file is not text in {tried}. Choose its encoding, or save it as “CSV UTF-8” or .xlsx.")
    return str(match)


def _text_rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        raise InvalidInput(f"Line {reader.line_num} cannot be read: {error}. Is a quotation mark left open?") from error


def _workbook(data: bytes) -> list[Sheet]:
    import openpyxl  # takes a tenth of a second, which no other command should pay

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise TooLarge(f"The workbook unpacks to more than {_MAX_UNPACKED_BYTES >> 20} MB.")
            book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(visible) > _MAX_SHEETS:
                raise TooLarge(f"The workbook has more than {_MAX_SHEETS} sheets. Save the one that you need as CSV.")
            return [Sheet(sheet.title, _numbered(_sheet_rows(sheet))) for sheet in visible]
    except TooLarge:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise InvalidInput("The file is not a readable .xlsx workbook. Save it again, as .xlsx or CSV.") from error


def _sheet_rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut rows off
    return [[_shown(cell) for cell in row[:_MAX_COLUMNS]] for row in islice(sheet.iter_rows(), MAX_ROWS + 1)]


def _shown(cell: Any) -> str:
    """A number as the spreadsheet shows it: the format `000000` is how an id keeps its leading zeros."""
    if isinstance(cell.value, int | float) and cell.value % 1 == 0:
        width = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return str(int(cell.value)).zfill(width)
    return "" if cell.value is None else str(cell.value)


def _numbered(rows: Iterable[list[str]]) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(rows, 1):
        if any(cell.strip() for cell in row):
            if number > MAX_ROWS:
                raise TooLarge(f"The file has more than {MAX_ROWS:,} rows.")
            yield number, row
