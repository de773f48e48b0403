"""Spreadsheets as people really keep them."""

import csv
import datetime
import io
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from parley import campaign as play
from parley.cli.suggestions import way_on
from parley.errors import ParleyError
from parley.importers.numbers import hit_dice
from tests.helpers.importing import imported, said, stats, take
from tests.helpers.sampling import cases
from tests.helpers.states import refused, standing

ROWS = [
    ["Name", "Level", "Wisdom", "Charisma", "Diplomacy", "Sense Motive"],
    ["Zoë, the Elder", 3, 14, 8, 2, ""],
    ["Brann", 1, 9, 12, "", 4],
]
PAIR = ["Bram", "Dora"]
CLEAN = {"Zoë, the Elder": (3, 2, -1, 2, -1, 2), "Brann": (1, -1, 1, 1, 1, 4)}


def delimited(rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def xlsx(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for n, rows in enumerate(sheets):
        sheet = book.create_sheet() if n else book.active
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def ods(rows):
    book, sheet, saved = OpenDocumentSpreadsheet(), Table(name="Cast"), io.BytesIO()
    # Calc ends each row and the table with a long run of empty cells.
    for row in [*rows, []]:
        sheet.addElement(line := TableRow(numberrowsrepeated=1 if row else 1_048_000))
        for value in row:
            kind = {"valuetype": "float", "value": value} if type(value) is int else {}
            line.addElement(cell := TableCell(**kind or {"valuetype": "string"}))
            cell.addElement(P(text=str(value)))
        line.addElement(TableCell(numbercolumnsrepeated=1000))
    book.spreadsheet.addElement(sheet)
    book.write(saved)
    return saved.getvalue()


FORMS = {
    "clean": delimited(),
    "semicolons": delimited(delimiter=";"),
    "tabs": delimited(delimiter="\t"),
    "pipes": delimited(delimiter="|"),
    "old Mac lines": delimited(lineterminator="\r"),
    "all quoted": delimited(quoting=csv.QUOTE_ALL),
    "byte-order mark": delimited().encode("utf-8-sig"),
    "Windows": delimited().encode("cp1252"),
    "UTF-16": delimited(delimiter="\t").encode("utf-16"),
    "xlsx": xlsx(ROWS),
    "xlsx with a cover sheet": xlsx([["Our campaign"]], [[], ["Cast"], *ROWS]),
    "ods": ods(ROWS),
    "in a code fence": f"```csv\n{delimited()}```\n",
    "a row of sums": delimited([*ROWS, ["Total", 4, 23, 20, 2, 4]]),
    "column order": delimited([row[::-1] for row in ROWS]),
    "title and gaps": delimited([["NPCs; act one"], [], ROWS[0], [""] * 6, *ROWS[1:], [], []]),
    "extra columns": delimited([["Hair", *row, ""] for row in ROWS]),
    "synonyms": delimited([["NPC", " LVL", "wis", "CHA ", "Persuasion", "insight"], *ROWS[1:]]),
    "Markdown": "| Name | HD | Wis | Cha | Diplomacy | Insight |\n|---|:-:|---|---|---|---|\n"
    "| Zoë, the Elder | 3 | 14 | 8 | 2 | |\n| Brann | 1 | 9 | 12 | | 4 |\n",
    "modifiers": "Name;Lvl;WIS mod;CHA mod;Diplomacy;Insight\n"
    "Zoë, the Elder;3rd;2.0;−1;+2;-\nBrann;1st;-1;1;;+4\n",
    "signs": "Name;Level;Wis;Cha;Diplomacy;Insight\nZoë, the Elder;3;+2;–1;2;\nBrann;1;−1;+1;;4\n",
    "both": "Name;Level;Wis;Cha;Diplomacy;Insight\n"
    "Zoë, the Elder;3;14 (+2);8 (−1);2;\nBrann;1;9(-1);12 (+1);;4\n",
    "one cell": "Name;HD;Abilities;Skills\n"
    "Zoë, the Elder;3d8+3;Str 9, Dex 9, Con -, Int 9, Wis 14, Cha 8;Diplomacy +2 (+6 at court)\n"
    "Brann;1d8;10 10 10 10 9 12;Climb +3, Sense Motive +4\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_messy_sheet_is_a_clean_one(form):
    assert imported(FORMS[form])[0] == CLEAN


@pytest.mark.parametrize(
    ("text", "count"),
    [("20d10+5d12+375", 25), ("3 HD; 2d8+1d10+3", 3), ("11d6+55 plus 15 false life", 11),
     ("6d10++6", 6), ("1/2 d8", 0), ("7", 7)],
)  # fmt: skip
def test_hit_dice(text, count):
    assert hit_dice(text) == count


@pytest.mark.parametrize("rating", ["1/4", "0.25", "¼", "4-Jan", datetime.date(2026, 1, 4)])
def test_a_quarter_rating_rounds_down_even_as_a_date(rating):
    found, report = imported(xlsx([["Name", "CR", "Wis"], ["Rat", rating, 10]]))
    assert (found["Rat"][0], report.level_from) == (0, {"CR": 1})
    assert bool(report.derived) == (rating not in ("1/4", "0.25", "¼"))


@settings(max_examples=cases(300))
@given(
    st.text(st.characters(categories=["Lo", "Ll"], max_codepoint=0xD7A3), min_size=1, max_size=6),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
@example("担固辽侩担", "utf-8")
def test_a_name_in_any_script_is_read_as_saved(name, encoding):
    assume(name not in ("total", "totals", "sum"))
    assert list(imported(f"Name,Level\n{name},3\n".encode(encoding))[0]) == [name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("opening", ['"Name"', "#,,\nName", "…\nName", "coding: cp1252\nName"])
def test_how_a_file_opens_does_not_change_its_encoding(opening, encoding):
    assert list(imported(f"{opening},Level\nZoë,3\n".encode(encoding))[0]) == ["Zoë"]


@pytest.mark.parametrize(
    "sheet",
    [
        "pc,lvl,wis\nDora,3,14\n",
        "Player,PC,Level,Wis\nSam,Dora,3,14\n",
        "Имя,Level,Stats: STR/DEX/CON/INT/WIS/CHA\nDora,3,9/9/9/9/14/9\n",
    ],
)
def test_other_headings_for_the_name_and_the_abilities(sheet):
    assert imported(sheet)[0]["Dora"][:2] == (3, 2)


@pytest.mark.parametrize(
    ("sheet", "numbers", "marked"),
    [
        ("Name,Saves STR/DEX/CON/INT/WIS/CHA\nDora,+1/+2/+3/+0/+5/+6\n", (None,) * 6, []),
        ("Name,Skills\nDora,Bluff - 5\n", (None, None, None, None, 5, None), ["bluff"]),
        ("Name,Stats,Täuschen\nDora,Str - 9 Wis - 14,4\n", (None, 2, None, None, 4, 2), []),
    ],
)
def test_lists_of_numbers_in_a_cell(sheet, numbers, marked):
    found, report = imported(sheet)
    assert (found["Dora"], [each.field for each in report.unsure]) == (numbers, marked)


def test_what_stands_under_name_on_a_form_is_marked():
    form = "Name,Playbook\nStress,3\n" + ",a tick\n" * 4
    assert [(it.name, it.field) for it in imported(form)[1].unsure] == [("Stress", "name")]


def test_a_word_document_is_refused_by_name():
    with ZipFile(saved := io.BytesIO(), "w") as document:
        document.writestr("word/document.xml", "<document/>")
    with pytest.raises(ParleyError, match="is a Word document"):
        imported(saved.getvalue(), file="npcs.docx")


def test_unclear_abilities_stop_and_name_the_flag():
    unclear = "Name,Level,Wis\nAsh,1,6\nElm,2,7\n"
    with pytest.raises(ParleyError) as refusal:
        imported(unclear)
    assert "`--abilities scores` or `--abilities modifiers`" in way_on(refusal.value)
    for kind, wisdom in (("scores", -2), ("modifiers", 6)):
        found, report = imported(unclear, abilities=kind)
        assert found["Ash"][1] == wisdom
        assert f"abilities are {kind}" in said(report)


def test_a_low_score_among_scores_is_a_score():
    assert imported("Name,Wis\nOoze,1\nSage,18\nGuard,11\n")[0]["Ooze"][1] == -5


def test_each_skip_has_its_row_and_reason_and_nothing_is_guessed():
    found, report = imported(
        "Name,Level,Wis mod\nAsh,high,1\n,2,1\nElm,2,\nOak,2,1,extra\nYew,999,0\nFir,2.5,0\n"
    )
    assert found == {"Elm": (2, None, None, None, None, None)}
    assert [skip.where for skip in report.skipped] == [f"row {n}" for n in (2, 3, 5, 6, 7)]
    assert "“high” cannot be read" in report.skipped[0].reason


def test_mapping_a_column():
    sheet = "Handle,Level,Savvy\nAsh,2,+3\n"
    assert imported(sheet, columns=("Handle=name", "savvy=wisdom"))[0]["Ash"][:2] == (2, 3)
    assert "kept in the note: Savvy" in said(imported(sheet, columns=("Handle=name",))[1])
    with pytest.raises(ParleyError, match="no column “guile”"):
        imported(sheet, columns=("Handle=name", "Guile=bluff"))


def test_the_other_columns(book):
    take(
        book,
        "Name,Hero,Attitude,Mighty,Deft,Smart,Skills,Notes\n"
        'Ash,yes,,2,3,4,"Lore, Influence",\nElm,no,Hostile,5,1,1,,"two\nlines"\n',
    )
    ash, elm = book.card("Ash"), book.card("Elm")
    assert (ash.hero, ash.smart, ash.skills) == (True, 4, ("Lore", "Influence"))
    assert (elm.hero, elm.attitude, elm.note) == (False, "enemy", "two\nlines")


def test_importing_again_updates_stats_and_keeps_the_rest(book):
    take(book, "Name,Level,Wis mod\nRook,3,1\nRook,5,0\n")
    book.play(play.Relate("Mira", "Rook (2)", "ally"))
    book.play(play.Edit("Rook (2)", rename="Old Rook"))
    report = take(book, "Name,Level,Wis mod\nRook,3,1\nRook,6,0\n")
    assert (report.added, report.updated, report.unchanged) == ((), ("Old Rook",), ("Rook",))
    assert stats(book)["Old Rook"][0] == 6
    assert standing(book, "Mira", "Old Rook").relationship == "ally"
    assert len(book.card("Old Rook").history) >= 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "It is empty"),
        ("Name,Level\n", "No character"),
        ("Dear diary, nothing happened.", "no name as a heading"),
        ('Name,Level,Wis\n"Ash,1,10\nElm,2,12\nOak,3,14\n', "Line 2.*never closed"),
        (xlsx(ROWS)[:900], "not a workbook"),
        (b"%PDF-1.7", "not a kind of file"),
    ],
    ids=range(6),
)
def test_finding_nobody_is_an_error(book, data, cause):
    with refused(book, "bad_input", cause):
        take(book, data)


@pytest.mark.parametrize(
    ("data", "levels"),
    [
        ("Wer,Stufe\nBram,5\nDora,3\n", [5, 3]),
        ("# Kept by Ada Orr, in May\nBram,5\nDora,3\n", [None, None]),
        ("Bram,Priya\n-,Tomasz\n-,Ingrid\nDora,Olle\n", [None, None]),
        ("1;elf;Bram\n2;elf;Dora\n", [None, None]),
        (xlsx([["Bram", 5], ["Dora", 3]]), [None, None]),
    ],
    ids=range(5),
)
def test_a_sheet_with_no_heading_for_the_name_comes_in_marked(data, levels):
    found, report = imported(data)
    assert [(name, row[0]) for name, row in found.items()] == [*zip(PAIR, levels, strict=True)]
    assert [(each.name, each.field) for each in report.unsure] == [(it, "name") for it in PAIR]


@pytest.mark.parametrize("text", ["Item,Cost\nRope,5\nLamp,3\n", "1,2\n3,4\n"])
def test_a_sheet_with_no_names_is_never_read_as_prose(book, text):
    with refused(book, "bad_input", "no column of names"):
        take(book, text)


def test_another_game_s_disadvantage_goes_into_the_note(book):
    take(book, "Name,Disadvantage\nDora,Owes the guild\n")
    assert book.card("Dora").note == "Disadvantage: Owes the guild"


def test_what_stands_in_for_a_cell_is_nobody():
    found, report = imported("Joueur,Nom du personnage,Niveau\nA,Nan,1 (?)\nB,(Nom),2\nC,nan,nan\n")
    assert {name: row[0] for name, row in found.items()} == {"Nan": 1}
    marks = [(each.name, each.field) for each in report.unsure]
    assert marks == [("Nan", "level"), ("(Nom)", "section")]


def test_a_sheet_of_things_beside_a_sheet_of_people_is_passed_over():
    people, gear = [["Nombre", "Nivel"], ["Dora", 3]], [["Name", "Weight"], ["Rope", 4]]
    found, report = imported(xlsx(people, gear))
    assert {name: row[0] for name, row in found.items()} == {"Dora": 3}
    assert [(each.name, each.field) for each in report.unsure] == [("Rope", "section")]


def test_a_zip_that_is_no_workbook_is_to_be_unpacked(book):
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("cast.csv", "Name\nDora\n")
    with refused(book, "bad_input", "zip of other files"):
        take(book, packed.getvalue(), "cast.zip")


def test_the_answers_to_a_questionnaire_name_the_characters():
    found, _ = imported("Time,What is your name?,What is your character’s name?\n9:30,Priya,Dora\n")
    assert list(found) == ["Dora"]
