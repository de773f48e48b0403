"""Knowing a file by its content, and handing it to the right reader."""

import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path, PurePath

from charset_normalizer import from_bytes

from parley.campaign.actions.importing import SHEET, Reading, Skip
from parley.campaign.faults import explained
from parley.errors import BadInputError, LimitError, Remedy
from parley.importers import columns, json_files, obsidian, pasted, spreadsheet, workbook
from parley.importers.choices import Choices
from parley.importers.drafts import reading, skip
from parley.table import limits

_IN_FOLDERS = {".csv", ".tsv", ".xlsx", ".ods", ".json", ".jsonl", ".db", ".md", ".txt"}
_NO_FORMAT = (
    "It holds no stat block, and no table whose header has Name and a column such as Level."
)
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_USUAL = Choices()


def check_size(size: int, what: str) -> None:
    if size > limits.IMPORT_BYTES:
        raise LimitError(
            f"{what} is past the limit of {limits.IMPORT_BYTES // 10**6} MB for an import.",
            "Split it",
        )


def decode(data: bytes, file: str, encoding: str | None = None) -> tuple[str, str]:
    """The text of a file, and its encoding."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        except (LookupError, ValueError):
            raise BadInputError(
                f"{file} cannot be read as {encoding}.", "Try utf-8, utf-16 or cp1252"
            ) from None
    # Given a longer sample, it takes a rare name in valid UTF-8 for a sign of cp1252.
    best = from_bytes(data, steps=1, chunk_size=1, cp_isolation=_ENCODINGS).best()
    if best is None:
        raise BadInputError(
            f"{file} is not text in UTF-8, UTF-16 or Windows-1252.",
            "Name its encoding",
            remedy=Remedy(asks=("encoding",)),
        )
    return str(best).removeprefix("\ufeff"), best.encoding.replace("_", "-")


def read_bytes(data: bytes, file: str = "pasted text", choices: Choices = _USUAL) -> Reading:
    """The characters in one file's content; `file` is only its name in the report."""
    check_size(len(data), file)
    mapping = columns.mapped(choices.columns)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, file, choices, mapping)
    if data.startswith(
        (b"SQLite format", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
    ):
        raise BadInputError(
            f"{file} is not a kind of file that Parley imports.",
            "Save it as CSV or xlsx, or paste its text",
        )
    text, encoding = decode(data, file, choices.encoding)
    text = _unfenced(text.replace("\r\n", "\n").replace("\r", "\n"))
    if re.match(r'\s*(?:\{\s*["}]|\[\s*(?:[{"\]\d]|\[\s*[\[\]{"\d]))', text):
        entries = json_files.entries_of(text, file)
        return reading(
            file, json_files.format_of(entries), json_files.places(entries), choices, [encoding]
        )
    if "statblock" in text.lower() and obsidian.FENCE.search(text):
        return reading(file, "Fantasy Statblocks", obsidian.places(text), choices, [encoding])
    if rows := spreadsheet.csv_rows(text, mapping):
        notes = [encoding, *spreadsheet.unread_columns(rows, mapping)]
        return reading(file, SHEET, spreadsheet.places(rows, mapping), choices, notes)
    nothing = skip(file, _NO_FORMAT if text.strip() else "It is empty.")
    blocks = list(pasted.places(text)) or [nothing]
    return reading(file, "stat blocks", blocks, choices, [encoding])


def _unfenced(text: str) -> str:
    """Text copied from a chat or a wiki may come inside one code fence."""
    opening = re.match(r"(\s*)```(?:json|csv|tsv|text|markdown|md)? *(?=\n)", text)
    if not opening or text.count("```") != 2:
        return text
    return opening[1] + text[opening.end() :].replace("```", "")


def _workbook(data: bytes, file: str, choices: Choices, mapping: dict[str, str]) -> Reading:
    sheets, places, notes = workbook.sheets_of(data, file), [], []
    for name, rows in sheets.items():
        found = list(spreadsheet.places(rows, mapping, f"{name}, " if len(sheets) > 1 else ""))
        places += found or ([skip(f"sheet {name}", _NO_FORMAT)] if rows else [])
        notes += spreadsheet.unread_columns(rows, mapping)
    return reading(file, SHEET, places, choices, dict.fromkeys(notes))


def read_paths(
    paths: Iterable[str | PathLike[str]], choices: Choices = _USUAL
) -> Iterator[Reading]:
    """Read files, and folders of them. A file in a folder that cannot be read is a skip."""
    files, size = [], 0
    for path in map(Path, paths):
        with explained(str(path)):
            for file in _files_in(path) if path.is_dir() else [path]:
                size += file.stat().st_size
                check_size(size, str(path))
                files.append((file, file.relative_to(path).as_posix() if file != path else ""))
    for file, inner in files:
        # A name that the system could not decode must still be storable.
        name = (inner or file.name).encode(errors="replace").decode()
        with explained(str(file)), file.open("rb") as stream:
            data = stream.read(limits.IMPORT_BYTES + 1)
        yield (read_in_folder if inner else read_bytes)(data, name, choices)


def read_in_folder(data: bytes, file: str, choices: Choices) -> Reading:
    try:
        return read_bytes(data, file, choices)
    except BadInputError as error:
        return Reading(file, "not read", skipped=(Skip("the whole file", error.message),))


def is_worth_reading(inner: PurePath) -> bool:
    """Whether a file, by its path inside a folder, could hold characters."""
    hidden = any(part.startswith(".") for part in inner.parts)
    return inner.suffix.lower() in _IN_FOLDERS and not hidden


def _files_in(folder: Path) -> list[Path]:
    found = (file for file in folder.rglob("*") if is_worth_reading(file.relative_to(folder)))
    return sorted(file for file in found if file.is_file())
