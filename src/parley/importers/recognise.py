"""Knowing a file by its content, and handing it to the right reader."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from os import PathLike, fsencode
from pathlib import Path, PurePath, PurePosixPath

from charset_normalizer import from_bytes
from msgspec.structs import replace

from parley.errors import BadInputError, LimitError, Remedy
from parley.importers import columns, csv_text, labelled, spreadsheet
from parley.importers.drafts import reading, skip
from parley.importers.earlier_files import EarlierFiles
from parley.importers.portraits import is_picture, portrait_finder
from parley.importers.sheet_rows import Row
from parley.lazy import lazy_imports
from parley.storage.faults import explained
from parley.table import limits
from parley.table.cell_lists import FORMULA
from parley.world.importing.marks import HEADING
from parley.world.importing.readings import NOTES, PASTED, SHEET, Reading, Skip
from parley.world.sources import Choices

# Each reader is loaded only for its own files, so that a sheet does not wait for the others.
with lazy_imports(globals()):
    from parley.importers import fantasy_grounds, json_files, workbook, yaml_text
    from parley.importers.notes import drafting

_IN_FOLDERS = {".csv", ".tsv", ".xlsx", ".ods", ".json", ".jsonl", ".db", ".md", ".txt", ".xml"}
_YAML = (".yml", ".yaml")
_NO_FORMAT = "It has no name as a heading or in a list, and no table with a column for the name."
_NO_NAMES = "It has no column of names. Put “Name” above them, and a character in each row."
_WHOLE = "the whole file"
_OTHER_PROGRAMS = {".toml", ".ini", ".pcg", ".gcs", ".tex", ".js", ".ts", ".py", ".lua", ".org"}
_SIGNS = {
    "a web page": r"\s*<(?:!doctype|html)",
    "XML from another program": r"\s*<(\w+)[^<>]*>\s*<(?!t[rdhb]|div|h\d|p\b|b\b|img|span|/)\w+",
    "rich text": r"\{\\rtf",
    "LaTeX": r"\s*\\(?:documentclass|begin)",
    "an Org mode file": r"(?:.*\n){0,9}#\+(?:title|startup):",
    "a PCGen character": r"PCGVERSION:",
}
# A table's rule, a heading or a statblock.
_MARKDOWN = re.compile(r"^[> ]*(?:\|? ?:?-+:? ?\|[-:| ]*$|#{2,6} |```statblock)", re.MULTILINE)
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_FIRST_LINE = 20_000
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
    # With no sample to guess from, it takes the first encoding in which the bytes are valid.
    best = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if best is None:
        raise BadInputError(
            f"{file} is not text in UTF-8, UTF-16 or Windows-1252.",
            "Name its encoding",
            remedy=Remedy(asks=("encoding",)),
        )
    return str(best).removeprefix("\ufeff"), best.encoding.replace("_", "-")


def read_bytes(
    data: bytes,
    file: str = PASTED,
    choices: Choices = _USUAL,
    *,
    earlier: EarlierFiles | None = None,
) -> Reading:
    """The characters in one file's content. With `earlier`, it is read as it was the last time."""
    return portrait_finder({})(read_in(data, file, "", "", choices, earlier))


def read_in(
    data: bytes, file: str, within: str, folder: str, choices: Choices, earlier: EarlierFiles | None
) -> Reading:
    """`within` names the folder that is being imported, if any. There a bad file is only a skip."""
    # A folder called NPCs says what its notes are.
    reader = partial(_by_content, data, file, within)
    try:
        read = earlier.read(reader, file, folder, choices) if earlier else reader(choices)
    except BadInputError as error:
        if not within:
            raise
        reason = re.sub(f"^{re.escape(file)}", "It", error.message)
        return Reading(file, "not read", skipped=(Skip(_WHOLE, reason),))
    return replace(read, folder=folder, within=within)


def _by_content(data: bytes, file: str, within: str, choices: Choices) -> Reading:
    check_size(len(data), file)
    mapping = columns.mapped(choices.columns)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, file, replace(choices, encoding=None), mapping)
    if data.startswith(
        (b"SQLite format", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
    ):
        raise BadInputError(
            f"{file} is not a kind of file that Parley imports.",
            "Save it as CSV or xlsx, or paste its text",
        )
    text, encoding = decode(data, file, choices.encoding)
    text = _unfenced(text.replace("\r\n", "\n").replace("\r", "\n"))
    read = _text(text, file, within, choices, mapping)
    return replace(read, notes=(encoding, *read.notes))


def _text(text: str, file: str, within: str, choices: Choices, mapping: dict[str, str]) -> Reading:
    if (entries := _entries(text, file)) is not None:
        places = json_files.places(entries, file, choices)
        return reading(file, json_files.format_of(entries), places, choices)
    if re.match(r"\s*<(?:\?xml|root\b)", text) or file.lower().endswith(".xml"):
        found = fantasy_grounds.places(text, file) or [skip(_WHOLE, "It holds no character.")]
        return reading(file, "Fantasy Grounds", found, choices)
    if kind := _unknown_kind(text, file):
        raise BadInputError(
            f"{file} is {kind}, which Parley does not read.", "Save it as CSV, or paste its text"
        )
    properties, body = yaml_text.front_matter(text) if re.match(r"\s*---", text) else ({}, text)
    if HEADING in properties:
        # The properties of a note that Parley exported are its row of the cast.
        row = [
            "\n".join(labelled.words(value)) for key, value in properties.items() if key != "tags"
        ]
        row = [f"'{cell}" if FORMULA.match(cell) and cell[0] == "'" else cell for cell in row]
        rows: Sequence[Row] = [[key for key in properties if key != "tags"], row]
        return replace(reading(file, SHEET, spreadsheet.places(rows, {}), choices), export="cast")
    is_export = HEADING in text[:_FIRST_LINE].partition("\n")[0]
    is_markdown = not is_export and (properties or _MARKDOWN.search(body[:_FIRST_LINE]))
    if cells := None if is_markdown else csv_text.csv_rows(body, mapping):
        rows = spreadsheet.upright(cells, mapping)
        notes = spreadsheet.other_columns(rows, mapping)
        read = reading(file, SHEET, spreadsheet.places(rows, mapping), choices, notes)
        return replace(read, export=spreadsheet.export_of(rows, mapping))
    is_a_sheet = not is_markdown and file.lower().endswith((".csv", ".tsv"))
    if is_a_sheet and (delimiter := csv_text.delimiter_of(body)):
        found = spreadsheet.unheaded_places(csv_text.split(body, delimiter), mapping)
        return reading(file, SHEET, found or [skip(_WHOLE, _NO_NAMES)], choices)
    nothing = skip(_WHOLE, _NO_FORMAT if text.strip() else "It is empty.")
    found = drafting.places(body, properties, PurePosixPath(within, file), mapping) or [nothing]
    return reading(file, NOTES, found, choices)


def _unknown_kind(text: str, file: str) -> str:
    """What a file is, if it has a structure of its own that would be misread as prose."""
    suffix = PurePath(file).suffix.lower()
    if suffix in _OTHER_PROGRAMS:
        return f"a {suffix} file"
    return next((kind for kind, sign in _SIGNS.items() if re.match(sign, text, re.IGNORECASE)), "")


def _entries(text: str, file: str) -> list[object] | None:
    """What a JSON or YAML document holds; None for any other text."""
    if re.match(r'\s*(?:\{\s*["}]|\[\s*(?!\d+[:/])(?:[{"\]\d]|\[\s*[\[\]{"\d]))', text) or (
        file.lower().endswith(".json") and text.strip()
    ):
        return json_files.entries_of(text, file)
    is_foundry = re.match(r"(?:---\n)?\w+:", text) and re.search(r"^system:\n ", text, re.MULTILINE)
    if (file.lower().endswith(_YAML) and text.strip()) or (is_foundry and "\n---" not in text):
        return json_files.unwrapped([yaml_text.load(text, yaml_text.MOST_IN_A_FILE)], file)
    return None


def _unfenced(text: str) -> str:
    """Text copied from a chat or a wiki may come inside one code fence."""
    opening = re.match(r"(\s*)```(?:json|ya?ml|csv|tsv|text|markdown|md)? *(?=\n)", text)
    if not opening or text.count("```") != 2:
        return text
    return opening[1] + text[opening.end() :].replace("```", "")


def _workbook(data: bytes, file: str, choices: Choices, mapping: dict[str, str]) -> Reading:
    sheets, hidden = workbook.sheets_of(data, file)
    places = [skip(f"sheet {name}", "It is hidden.") for name in hidden]
    notes, export = [], ""
    tables = {name: spreadsheet.upright(cells, mapping) for name, cells in sheets.items()}
    of_people = {name for name, rows in tables.items() if spreadsheet.is_of_people(rows, mapping)}
    is_headed = any(spreadsheet.find_header(rows, mapping) for rows in tables.values())
    read = spreadsheet.places if is_headed else spreadsheet.unheaded_places
    for name, rows in tables.items():
        sheet = f"{name}, " if len(sheets) > 1 else ""
        found = list(read(rows, mapping, sheet))
        if found and of_people and name not in of_people:
            found = drafting.beside_people(name, found)
        places += found or ([skip(f"sheet {name}", _NO_NAMES)] if rows else [])
        notes += spreadsheet.other_columns(rows, mapping)
        export = export or spreadsheet.export_of(rows, mapping)
    return replace(reading(file, SHEET, places, choices, dict.fromkeys(notes)), export=export)


def read_paths(
    paths: Iterable[str | PathLike[str]],
    choices: Choices = _USUAL,
    *,
    earlier: EarlierFiles | None = None,
) -> Iterator[Reading]:
    """Read files, and folders of them. A file in a folder that cannot be read is a skip."""
    files, pictures, size = [], {}, 0
    for path in map(Path, paths):
        with explained(str(path)):
            for file in _files_in(path) if path.is_dir() else [path]:
                if is_picture(file.name):
                    pictures[file.as_posix()] = partial(_bytes_of, file, limits.PICTURE_BYTES)
                    continue
                size += file.stat().st_size
                check_size(size, str(path))
                files.append((file, path))
    with_portraits = portrait_finder(pictures)
    for file, path in files:
        inner = file.relative_to(path).as_posix() if file != path else ""
        # A name that the system could not decode must still be storable.
        name, within = (
            each.encode(errors="replace").decode()
            for each in (inner or file.name, path.resolve().name or "folder")
        )
        data = _bytes_of(file, limits.IMPORT_BYTES)
        # Only a digest, so that a campaign which is passed on does not say where its files were.
        folder = f"{zlib.crc32(fsencode(file.absolute().parent.resolve())):08x}"
        yield with_portraits(read_in(data, name, within if inner else "", folder, choices, earlier))
    if pictures and not files:
        raise BadInputError("There are only pictures here.", "Add the file that names them")


def _bytes_of(file: Path, limit: int) -> bytes:
    """No more than it takes to see that the file is past the limit."""
    with explained(str(file)), file.open("rb") as stream:
        return stream.read(limit + 1)


def is_worth_reading(inner: PurePath) -> bool:
    """Whether a file, by its path inside a folder, could hold characters or a portrait."""
    hidden = any(part.startswith(".") for part in inner.parts)
    return (inner.suffix.lower() in {*_IN_FOLDERS, *_YAML} or is_picture(inner.name)) and not hidden


def _files_in(folder: Path) -> list[Path]:
    found = (file for file in folder.rglob("*") if is_worth_reading(file.relative_to(folder)))
    return sorted(file for file in found if file.is_file())
