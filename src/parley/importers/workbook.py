"""xlsx and ods workbooks, as rows of text."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from parley.errors import BadInputError, LimitError
from parley.table import limits

_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})(\d{1,12})["'][^<>]*(?<!/)>"""
)
_XLSX_ROW = re.compile(
    rb"""<(?:\w+:)?row\s[^<>]*?\br=["'](\d{1,12})["'][^<>]*>\s*<(?:\w+:)?c(?:\s+[st]=\S+?)*>"""
)
_XLSX_ERROR = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=)["']e["']""")
_ODS_ERROR = re.compile(rb'office:value-type="\w+" office:[\w-]+="0?" calcext:value-type="error"')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?>")
_ODS_REPEAT = re.compile(rb"""-repeated\s*=\s*["'](\d{1,18})""")
_ODS_SPACES = re.compile(rb"""text:c\s*=\s*["'](\d{1,18})""")


def sheets_of(data: bytes, file: str) -> tuple[dict[str, list[list[str]]], list[str]]:
    """The rows of each sheet that can be seen, and the names of the hidden ones."""
    try:
        _check_size(data, file)
        _check_kind(data, file)
        with CalamineWorkbook.from_filelike(io.BytesIO(_errors_as_text(data))) as book:
            shown = SheetVisibleEnum.Visible
            hidden = [sheet.name for sheet in book.sheets_metadata if sheet.visible != shown]
            return {
                name: [
                    [_text(cell) for cell in row]
                    for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)
                ]
                for name in book.sheet_names
                if name not in hidden
            }, hidden
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        NotImplementedError,
        RuntimeError,
        EOFError,
        ValueError,
    ):
        raise BadInputError(
            f"{file} is not a workbook that can be read.", "Save it as xlsx, ods or CSV"
        ) from None


def _check_kind(data: bytes, file: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "word/document.xml" in archive.namelist():
            raise BadInputError(
                f"{file} is a Word document, which Parley does not read.", "Paste its text"
            )
        if {"[Content_Types].xml", "content.xml"}.isdisjoint(archive.namelist()):
            raise BadInputError(
                f"{file} is a zip of other files.", "Unpack it and import the folder"
            )


def _errors_as_text(data: bytes) -> bytes:
    """The workbook with each error, such as #REF!, as text. The reader would leave it empty."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {part.filename: archive.read(part) for part in archive.infolist()}
    mended = {name: _XLSX_ERROR.sub(rb'\1"str"', xml) for name, xml in parts.items()}
    if "content.xml" in parts:
        mended["content.xml"] = _ODS_ERROR.sub(b'office:value-type="string"', parts["content.xml"])
    if mended == parts:
        return data
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, xml in mended.items():
            archive.writestr(name, xml)
    return packed.getvalue()


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _check_size(data: bytes, file: str) -> None:
    """Measure before reading: the reader fills in every empty cell up to the farthest one."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.IMPORT_BYTES:
            raise LimitError(
                f"{file} unpacks past the limit of {limits.IMPORT_BYTES // 10**6} MB.", "Split it"
            )
        cells = 0
        for part in archive.infolist():
            # Reading also proves that the part is no longer than it claims.
            with archive.open(part) as packed:
                xml = packed.read(part.file_size + 1)
            cells += _ods_cells(xml) if part.filename == "content.xml" else _xlsx_cells(xml)
            if cells > limits.IMPORT_CELLS:
                raise LimitError(
                    f"{file} spreads over more than the limit of {limits.IMPORT_CELLS:,} cells.",
                    "Delete any stray cell far from the table",
                )


def _xlsx_cells(xml: bytes) -> int:
    rows = max((int(match[1]) for match in _XLSX_ROW.finditer(xml)), default=0)
    letters = {b"A"}
    for match in _XLSX_CELL.finditer(xml):
        letters.add(match[1].upper())
        rows = max(rows, int(match[2]))
    # Column letters count in base 26, with A as 1.
    return rows * max(sum((c - 64) * 26**n for n, c in enumerate(word[::-1])) for word in letters)


def _ods_cells(xml: bytes) -> int:
    """Each run of spaces is unpacked too, so it counts toward the same limit."""
    done = sum(map(int, _ODS_SPACES.findall(xml)))
    row = column = rows = columns = 0
    for match in _ODS_TAG.finditer(xml):
        attributes = match[2] or b""
        repeat = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
        if match[1] == b"table":
            done += rows * columns
            row = column = rows = columns = 0
        elif match[1] == b"table-row":
            row, column = row + repeat, 0
        else:
            column += repeat
            if b"value" in attributes or not attributes.endswith(b"/"):
                rows, columns = row, max(columns, column)
    return done + rows * columns
