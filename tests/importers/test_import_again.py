"""Play outranks files: importing into a campaign that has been played."""

import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parley import campaign as play
from parley.campaign import Campaign, Import, export
from parley.importers import read_bytes
from parley.world.cast.retiring import Retire
from parley.world.characters import Character
from parley.world.groups import Group
from tests.helpers.importing import changes, levels, said, stats, take
from tests.helpers.paths import FORMATS
from tests.helpers.sampling import cases
from tests.helpers.states import attempt, borrowed, refused, standing, state_of

SHEET = """Name,Level,Wis mod,Toward Mira,Notes
Rook,3,1,indifferent,smuggler
Ilse,5,2,enemy (-2: spared),warden
Pell,1,0,,clerk
"""
GUARD = "Guard\nMedium humanoid\nHit Points 11 (2d8+2)\nStr 13 Dex 12 Con 12 Int 10 Wis 11 Cha 10\n"


@pytest.fixture
def table():
    with Campaign.in_memory() as campaign:
        campaign.play(play.Add("Mira", hero=True, diplomacy=5))
        yield campaign


def groups(campaign):
    return {group.name: set(group.members) for group in campaign.groups()}


def edited(text, name, **cells):
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))
    out = io.StringIO()
    writer = csv.DictWriter(out, rows[0])
    writer.writeheader()
    writer.writerows(row | cells if row["Name"] == name else row for row in rows)
    return out.getvalue()


def test_only_what_changed_in_the_file_changes(table):
    take(table, SHEET)
    table.play(play.Relate("Mira", "Rook", "ally"))
    table.play(play.Edit("Ilse", note="warden; owes us", level=6))
    table.play(play.Remove("Pell"))
    table.play(play.Edit("Mira", rename="Myra"))
    report = take(table, SHEET.replace("Rook,3", "Rook,4"))
    assert changes(report.changes) == [("Rook", "level", "3", "4")]
    assert (report.added, report.kept, report.removed) == ((), (), ("Pell",))
    assert "Rook: level 3 → 4" in said(report)
    assert standing(table, "Myra", "Rook").relationship == "ally"
    assert (table.card("Ilse").note, table.card("Ilse").level) == ("warden; owes us", 6)
    assert set(stats(table)) == {"Myra", "Rook", "Ilse"}


@pytest.mark.parametrize("heading", ["Toward Mira", "Toward Myra"])
def test_a_column_follows_its_renamed_hero(table, heading):
    take(table, SHEET)
    table.play(play.Edit("Mira", rename="Myra"))
    report = take(table, SHEET.replace("enemy", "nemesis").replace("Toward Mira", heading))
    assert changes(report.changes) == [("Ilse", "toward Myra", "enemy", "nemesis")]
    assert report.added == ()


def test_where_both_changed_a_stat_follows_the_file_and_the_rest_stays(table):
    take(table, SHEET)
    table.play(play.Relate("Mira", "Rook", "ally"))
    table.play(play.Edit("Rook", level=9, note="our friend"))
    corrected = SHEET.replace("3,1,indifferent,smuggler", "4,1,enemy,pirate")
    report = take(table, corrected)
    assert changes(report.changes) == [("Rook", "level", "9", "4")] and report.changes[0].overrode
    assert changes(report.kept) == [
        ("Rook", "note", "our friend", "pirate"),
        ("Rook", "toward Mira", "ally", "enemy"),
    ]
    assert "toward Mira stays ally" in said(report)
    assert take(table, corrected).kept == ()


def test_an_empty_cell_erases_nothing(table):
    take(table, SHEET)
    before = stats(table)
    assert take(table, SHEET.replace("5,2,enemy (-2: spared),warden", ",2,,")).updated == ()
    assert (stats(table), table.card("Ilse").note) == (before, "warden")
    assert standing(table, "Mira", "Ilse").inclination == -2


def test_a_stat_block_that_drops_a_skill_untrains_it(table):
    take(table, GUARD + "Skills Insight +4\n", "guard.txt")
    assert changes(take(table, GUARD, "guard.txt").changes) == [
        ("Guard", "Sense Motive", "+4", "none")
    ]


def test_ids_can_be_added_and_a_number_never_outranks_a_name(table):
    take(table, "Name,Level\nIlse,5\nRook,3\n", "npcs.csv")
    assert take(table, "ID,Name,Level\n1,Ilse,5\n2,Rook,3\n", "npcs.csv").added == ()
    report = take(table, "ID,Name,Level\n1,Nan,5\n2,Rook,3\n", "npcs.csv")
    assert report.added == ("Nan",) and "Unlisted: Ilse" in said(report)
    assert levels(table) == {"Ilse": 5, "Rook": 3, "Nan": 5}


def test_namesakes_stay_apart_until_merged(table):
    table.play(play.Add("Guard", level=7, wisdom=3, note="mine"))
    paste = (read_bytes(GUARD.encode()),)
    report = table.play(Import(paste))
    assert (report.namesakes, report.mergeable) == ({"Guard (2)": "Guard"}, ("Guard",))
    assert table.play(Import(paste, list="Guard")).unchanged == ("Guard (2)",)
    assert table.play(Import(paste, merge=True)).merged == ("Guard",)
    assert (levels(table), table.card("Guard").note) == ({"Guard": 2}, "mine")
    assert table.play(Import(paste, likely=True)).unchanged == ("Guard",)


def test_a_namesake_that_has_been_played_is_not_merged_away(table):
    table.play(play.Add("Guard", level=7, wisdom=3))
    paste = (read_bytes(GUARD.encode()),)
    table.play(Import(paste))
    table.play(play.Relate("Mira", "Guard (2)", "ally"))
    assert "stays apart" in said(table.play(Import(paste, merge=True)))
    assert levels(table) == {"Guard": 7, "Guard (2)": 2}


def test_merging_one_row_and_never_two_rows_of_one_import(table):
    take(table, "Name,Level\nInnkeeper,1\nSmith,1\n", "north.csv")
    south = (read_bytes(b"Name,Level\nInnkeeper,2\nInnkeeper,3\nSmith,4\n", "south.csv"),)
    with refused(table, "not_found", "No row"):
        table.play(Import(south, merge_only=("Baker",)))
    table.play(Import(south, merge_only=("innkeeper",)))
    assert levels(table) == {"Innkeeper": 2, "Innkeeper (2)": 3, "Smith": 1, "Smith (2)": 4}
    assert take(table, "Name,Level\nInnkeeper,1\nSmith,1\n", "north.csv").updated == ()


def test_foundry_exports_are_known_by_the_id_in_their_names(table):
    def exported(mark, name="Guard", cr=1, **answers):
        system = {"abilities": {"wis": {"value": 10}, "cha": {"value": 10}}, "details": {"cr": cr}}
        actor = {"name": name, "type": "npc", "system": system, "_stats": {"systemId": "dnd5e"}}
        return take(
            table, json.dumps(actor), f"fvtt-Actor-{name.lower()}-{mark * 16}.json", **answers
        )

    assert exported("a").added + exported("b").added == ("Guard", "Guard (2)")
    assert exported("a", "Bram", 3, likely=True).updated == ("Bram",)
    assert levels(table) == {"Bram": 3, "Guard (2)": 1}


def test_two_editions_of_one_monster(table):
    for year, dice in ((2014, "2d8"), (2024, "3d8"), (2014, "2d8")):
        monster = {"index": "guard", "name": "Guard", "hit_dice": dice, "wisdom": 11}
        take(table, json.dumps([monster | {"url": f"/api/{year}/monsters/guard"}]), "Monsters.json")
    assert levels(table) == {"Guard": 2, "Guard (2)": 3}


def test_a_list_without_stats_goes_in_play_whole(table):
    text = b"Name,Role,Faction,Attitude\nMaud,ferrywoman,none,Dead\nRusk,captain,Watch,friendly\n"
    report = table.play(Import((read_bytes(text, "list.csv"),), in_play=None))
    assert [each.name for each in table.characters(met=True)] == ["Mira", "Maud", "Rusk"]
    assert table.card("Maud").note == "Role: ferrywoman\nAttitude: Dead"
    assert (table.card("Rusk").attitude, groups(table)) == ("ally", {"Watch": {"Rusk"}})
    assert report.missing == dict.fromkeys(["Maud", "Rusk"], ("level", "Wisdom"))
    assert "“Dead” is no relationship" in said(report) and "no level or Wisdom" in said(report)


def test_a_long_list_goes_to_the_bestiary_unless_asked(table):
    rats = (read_bytes(b"Name,Level\n" + b"Rat,1\n" * 101, "rats.csv"),)
    table.play(Import(rats, in_play=None))
    assert len(table.characters(met=True)) == 1
    assert len(table.play(Import(rats, in_play=True)).updated) == 101
    assert len(table.characters(met=True)) == 102


def test_words_follow_the_tables_own_ladder(table):
    table.play(play.SetHouseRules({"ladder": "sworn -9, warm -3, stranger 0, cold +6"}))
    report = take(table, "Name,Attitude,Toward Mira\nAsh,friendly,Sworn\nElm,,nemesis\n")
    assert (table.card("Ash").attitude, table.card("Elm").attitude) == ("warm", "stranger")
    assert standing(table, "Mira", "Ash").relationship == "sworn"
    assert report.added == ("Ash", "Elm") and "“nemesis”" in report.warnings[0]


def test_membership_changes_only_as_the_file_does(table):
    sheet = 'Name,Level,Faction\nAsh,1,"Watch, Temple"\nElm,1,Watch\nOak,1,Temple\n'
    take(table, sheet)
    assert groups(table) == {"Watch": {"Ash", "Elm"}, "Temple": {"Ash", "Oak"}}
    table.play(play.SaveGroup("Watch", ("Ash", "Oak"), "consensus"))
    assert take(table, sheet.replace("1,Temple", "1,")).updated == ()
    report = take(table, sheet.replace("Watch, Temple", "Watch; Cult"))
    assert changes(report.changes) == [("Ash", "groups", "Watch, Temple", "Watch, Cult")]
    assert groups(table) == {"Watch": {"Ash", "Oak"}, "Temple": {"Oak"}, "Cult": {"Ash"}}


def test_an_export_after_a_rename_and_a_new_namesake(table):
    take(table, GUARD, "guard.txt")
    early = export.cast_csv(table)
    table.play(play.Edit("Guard", rename="Bram", note="one\r\ntwo"))
    table.play(play.Add("Guard", level=9, wisdom=0))
    for text in (early, export.cast_csv(table)):
        assert "nothing changed" in take(table, text).summary
    report = take(table, edited(early, "Guard", Level="3", Groups="Watch"))
    assert [change[:2] for change in changes(report.changes)] == [
        ("Bram", "level"),
        ("Bram", "groups"),
    ]
    assert levels(table) == {"Bram": 3, "Guard": 9}


def test_an_edit_to_an_export_is_taken_once(table):
    table.play(play.Add("Rook", level=3, wisdom=0))
    text = edited(export.cast_csv(table), "Rook", Level="4")
    assert take(table, text).updated == ("Rook",)
    table.play(play.Edit("Rook", level=5))
    assert take(table, text).updated == ()
    assert take(table, edited(export.cast_csv(table), "Rook", Name="Rooke")).updated == ("Rooke",)


def test_a_grid_pins_only_the_cell_that_was_edited(table):
    for name in ("Ash", "Elm"):
        table.play(play.Add(name, level=1, wisdom=0))
    take(table, edited(export.grid_csv(table), "Elm", **{"Toward Mira": "ally"}), "grid.csv")
    for name in ("Ash", "Elm"):
        table.play(play.Edit(name, attitude="enemy"))
    assert [standing(table, "Mira", n).relationship for n in ("Ash", "Elm")] == ["enemy", "ally"]


def test_another_campaigns_export_does_not_take_over_a_namesake(table):
    table.play(play.Add("Guard", level=7, wisdom=0))
    with Campaign.in_memory() as other:
        other.play(play.Add("Guard", level=1, wisdom=0))
        assert take(table, export.cast_csv(other)).added == ("Guard (2)",)


def test_the_released_campaign_knows_its_namesakes_again():
    with closing(sqlite3.connect("first.parley")) as raw:
        raw.executescript((FORMATS / "1.sql").read_text("utf-8"))
    sheet = "ID,Name,Level,Wis mod,Cha mod\n1,Rook,2,0,-1\n2,Rook,0,1,0\n3,Ilse,3,0,0\n"
    with Campaign.open("first.parley") as campaign:
        report = take(campaign, sheet)
        assert (report.added, changes(report.changes)) == ((), [("Ilse", "level", "2", "3")])


def test_an_export_without_its_marks(table):
    take(table, GUARD, "cast.csv")
    table.play(play.Edit("Guard", rename="Bram"))
    table.play(play.Add("Guard", level=9, wisdom=0))
    text = "\n".join(line.rsplit(",", 2)[0] for line in export.cast_csv(table).splitlines())
    assert "nothing changed" in take(table, text).summary
    assert take(table, edited(text, "Bram", Level="3")).updated == ("Bram",)
    assert take(table, text).updated == ("Bram",)
    assert levels(table) == {"Bram": 2, "Guard": 9}


def test_an_unedited_export_without_its_marks_takes_nothing_back(table):
    take(table, GUARD, "guard.txt")
    text = "\n".join(line.rsplit(",", 2)[0] for line in export.cast_csv(table).splitlines())
    table.play(play.Edit("Guard", level=7))
    assert "nothing changed" in take(table, text).summary


def test_the_dead_stay_dead(table):
    take(table, SHEET)
    table.play(Retire("Rook"))
    report = take(table, SHEET.replace("3,1,indifferent", "4,1,ally"))
    assert report.added == () and table.card("Rook").retired


OTHER_LADDER = {"ladder": "sworn -9, warm -3, stranger 0, cold +6"}


def test_a_change_of_ladder_is_no_change_in_the_file(table):
    sheet = "Name,Attitude,Notes\nRook,ally,smuggler\nIlse,enemy,\n"
    take(table, sheet, "pasted text")
    table.play(play.SetHouseRules(OTHER_LADDER))
    assert "nothing changed, 2 unchanged" in take(table, sheet, "pasted text", likely=True).summary


def test_a_word_is_taken_in_once_the_ladder_has_it(table):
    sheet = "Name,Attitude,Toward Mira,Notes\nRook,warm,cold,smuggler\n"
    take(table, sheet)
    assert "nothing changed" in take(table, sheet).summary
    assert table.card("Rook").note == "smuggler\nAttitude: warm"
    table.play(play.SetHouseRules(OTHER_LADDER))
    take(table, sheet)
    assert (table.card("Rook").attitude, table.card("Rook").note) == ("warm", "smuggler")
    assert standing(table, "Mira", "Rook").relationship == "cold"


def test_an_empty_cell_keeps_its_line_in_the_note(table):
    take(table, "Name,Notes,Role\nRook,a spy,cook\nIlse,,warden\n")
    assert "nothing changed" in take(table, "Name,Notes,Role\nRook,,cook\nIlse,,warden\n").summary
    take(table, "Name,Notes,Role,Job\nRook,,steward,\nIlse,,,warden\n")
    assert table.card("Rook").note == "a spy\nRole: steward"
    assert table.card("Ilse").note == "Job: warden"


@pytest.mark.parametrize(
    ("action", "stays"),
    [
        (play.Edit("Rook", attitude="ally"), "ally"),
        (play.Relate("Mira", "Rook", successes=2), "indifferent"),
    ],
)
def test_a_typed_attitude_and_befriending_so_far_outrank_the_file(table, action, stays):
    take(table, SHEET)
    table.play(action)
    before = standing(table, "Mira", "Rook")
    report = take(table, SHEET.replace("indifferent", "enemy"))
    assert changes(report.kept) == [("Rook", "toward Mira", stays, "enemy")]
    assert standing(table, "Mira", "Rook") == before


def test_a_merge_keeps_a_relationship_that_comes_from_a_typed_attitude(table):
    table.play(play.Add("Rook", attitude="enemy"))
    table.play(Import((read_bytes(SHEET.encode(), "cast.csv"),), merge=True))
    assert standing(table, "Mira", "Rook").relationship == "enemy"


def test_a_new_attitude_does_not_move_a_hero_who_has_a_cell(table):
    take(table, "Name,Attitude,Toward Mira\nRook,enemy,enemy\n")
    take(table, "Name,Attitude,Toward Mira\nRook,ally,enemy\n")
    assert standing(table, "Mira", "Rook").relationship == "enemy"


@pytest.mark.parametrize("ids", [("A", "B", "C"), ("i", "ii", "iii"), ("npc-1", "npc-2", "npc-3")])
def test_an_id_that_only_counts_never_outranks_a_name(table, ids):
    def listing(*names):
        rows = zip(ids, names, strict=True)
        return json.dumps([{"id": n, "name": who, "source": "mine", "wis": 12} for n, who in rows])

    take(table, listing("Ilse", "Rook", "Pell"), "npcs.json")
    report = take(table, listing("Newt", "Rook", "Pell"), "npcs.json")
    assert (report.added, report.updated) == (("Newt",), ())


def test_a_list_is_known_with_a_new_column_and_other_rows(table):
    take(table, "Name,Role\nRook,cook\nPell,clerk\nIlse,warden\n")
    report = take(table, "Name,Role,Place\nRook,cook,inn\nPell,clerk,hall\nZed,mage,tower\n")
    assert report.added == ("Zed",)


def test_the_report_says_what_follows_from_a_change_of_faction(table):
    sheet = "Name,Level,Wis mod,Faction\nRook,1,0,Guild\nIlse,1,0,Watch\nPell,1,0,Watch\n"
    take(table, sheet)
    table.play(play.SaveGroup("Watch", ("Ilse", "Pell"), "led", "Ilse"))
    table.play(play.Deed("Found the salt", pleases=("Guild",)))
    report = said(take(table, sheet.replace("Ilse,1,0,Watch", "Ilse,1,0,Guild")))
    assert "Watch has lost its leader" in report and "Found the salt" in report


def test_an_old_grid_without_marks_takes_nothing_back(table):
    table.play(play.Add("Rook"))
    table.play(play.Relate("Mira", "Rook", inclination=-2, reason="spared"))
    grid = "\n".join(line.rsplit(",", 1)[0] for line in export.grid_csv(table).splitlines())
    table.play(play.Relate("Mira", "Rook", inclination=0))
    table.play(play.Edit("Rook", attitude="ally"))
    assert "nothing changed" in take(table, grid).summary


def test_an_edited_export_leaves_a_group_that_has_been_renamed_since(table):
    take(table, "Name,Role,Faction\nIlse,warden,Watch; Guild\nPell,clerk,Watch\n")
    cast = export.cast_csv(table)
    table.play(play.RenameGroup("Watch", "Wardens"))
    take(table, edited(cast, "Ilse", Groups="Guild"))
    assert groups(table) == {"Wardens": {"Pell"}, "Guild": {"Ilse"}}


@pytest.mark.parametrize(
    "names",
    [["A; B"], ["A; B", "C, D"], ["C, D"], ['"A', 'B"'], ['"Red" Hand'], ['"A"', 'The "B"; C']],
)
def test_groups_and_skills_with_punctuation_survive_an_export(table, names):
    table.play(play.Add("Rook", level=1, wisdom=0, skills=names))
    for name in names:
        table.play(play.AddGroup(name, members=["Rook"]))
    cast = export.cast_csv(table)
    assert "nothing changed" in take(table, cast).summary
    with Campaign.in_memory() as new:
        take(new, cast)
        assert groups(new) == {name: {"Rook"} for name in names}
        assert new.read(lambda store: store.first(Character, key="rook")).skills == tuple(names)


def test_quotation_marks_that_guard_nothing_stay_in_a_groups_name(table):
    take(table, 'Name\tRole\tFaction\nIlse\twarden\tWatch; "The Hand"; "Red" Guild; "A; B"\n')
    assert set(groups(table)) == {"Watch", '"The Hand"', '"Red" Guild', "A; B"}


def test_an_edited_grid_yields_to_an_attitude_typed_since(table):
    take(table, SHEET)
    grid = edited(export.grid_csv(table), "Rook", **{"Toward Mira": "enemy"})
    table.play(play.Edit("Rook", attitude="ally"))
    assert changes(take(table, grid).kept) == [("Rook", "toward Mira", "ally", "enemy")]


def test_a_merge_says_what_it_leaves_open(table):
    table.play(play.Add("Guard", level=7, wisdom=3))
    paste = (read_bytes(GUARD.encode()),)
    table.play(Import(paste))
    table.play(play.MakeCall("bargain", {"npc": "Guard (2)", "about": "toll"}, prepared=True))
    assert "Check: left waiting: 1" in said(table.play(Import(paste, merge=True)))


@pytest.mark.parametrize("other", ["", "Ilse,3,Watch\n"])
def test_a_merged_namesake_takes_its_doubles_place_in_a_group(table, other):
    table.play(play.Add("Guard", level=7, wisdom=3))
    sheet = (read_bytes(f"Name,Level,Faction\nGuard,1,Watch\n{other}".encode(), "cast.csv"),)
    table.play(Import(sheet))
    table.play(Import(sheet, merge=True))
    assert groups(table) == {"Watch": set(levels(table))}
    assert len(table.read(lambda store: store.first(Group)).members) == len(levels(table))


def test_an_edited_grid_yields_to_befriending_since(table):
    table.play(play.Add("Rook"))
    grid = edited(export.grid_csv(table), "Rook", **{"Toward Mira": "enemy"})
    table.play(play.Relate("Mira", "Rook", successes=3))
    before = standing(table, "Mira", "Rook")
    assert changes(take(table, grid).kept) == [("Rook", "toward Mira", "indifferent", "enemy")]
    assert standing(table, "Mira", "Rook") == before


@pytest.mark.parametrize(
    ("shown", "since", "cell"),
    [
        ([], [True, False], "indifferent (+2: owes money)"),
        ([True], [False, True], "indifferent (+2: owes money)"),
        ([True, True, False], [], "indifferent"),
    ],
)
def test_an_edited_grid_wipes_no_reason_that_it_did_not_show(table, shown, since, cell):
    table.play(play.Add("Rook"))
    for in_favor in shown:
        table.play(play.AddReason("Mira", "Rook", "a favour" if in_favor else "a slight", in_favor))
    grid = edited(export.grid_csv(table), "Rook", **{"Toward Mira": cell})
    for in_favor in since:
        table.play(play.AddReason("Mira", "Rook", "a favour" if in_favor else "a slight", in_favor))
    before = standing(table, "Mira", "Rook")
    assert [each.field for each in take(table, grid).kept] == ["liking for Mira"]
    assert standing(table, "Mira", "Rook") == before


def test_an_edited_grid_replaces_the_reasons_that_it_showed(table):
    table.play(play.Add("Rook"))
    for text in ("saved his son", "paid his debt"):
        table.play(play.AddReason("Mira", "Rook", text))
    take(table, edited(export.grid_csv(table), "Rook", **{"Toward Mira": "enemy (+2: lied)"}))
    assert standing(table, "Mira", "Rook").reason == "lied"


@pytest.mark.parametrize(
    ("exported", "cells"),
    [
        (export.cast_csv, {"Level": "13"}),
        (export.cast_csv, {"Name": "Rooke"}),
        (export.cast_csv, {"Notes": "pirate", "Groups": "Watch; Guild"}),
        (export.grid_csv, {"Toward Mira": "nemesis (+2: lied)"}),
    ],
)
def test_an_edit_to_an_export_can_be_taken_back_in_the_same_file(table, exported, cells):
    def cells_now():
        return [line.rpartition(",")[0] for line in exported(table).splitlines()]

    take(table, "Name,Level,Notes,Faction,Toward Mira\nRook,3,spy,Watch,ally\n", "npcs.csv")
    text, before = exported(table), cells_now()
    take(table, edited(text, "Rook", **cells))
    assert cells_now() != before
    assert "nothing changed" in take(table, text, "unedited.csv").summary
    assert take(table, text).updated == ("Rook",)
    assert cells_now() == before


def test_taking_an_edit_back_spares_what_has_changed_since(table):
    table.play(play.Add("Rook", level=3, wisdom=0))
    text = export.cast_csv(table)
    take(table, edited(text, "Rook", Level="5", **{"Wisdom mod": "2"}))
    table.play(play.Edit("Rook", level=8))
    report = take(table, text)
    assert changes(report.changes) == [("Rook", "Wisdom", "+2", "+0")]
    assert changes(report.kept) == [("Rook", "level", "8", "3")]
    table.play(play.Edit("Rook", level=5))
    assert "nothing changed" in take(table, text).summary


def test_taking_an_edit_back_spares_an_attitude_typed_since(table):
    table.play(play.Add("Rook", attitude="ally"))
    grid = export.grid_csv(table)
    table.play(play.Edit("Rook", attitude="enemy"))
    take(table, edited(grid, "Rook", **{"Toward Mira": "nemesis"}))
    table.play(play.Edit("Rook", attitude="indifferent"))
    assert "nothing changed" in take(table, grid).summary


def test_a_new_export_does_not_take_back_an_edit_to_an_old_one(table):
    table.play(play.Add("Rook", level=3, wisdom=0))
    take(table, edited(export.cast_csv(table), "Rook", Level="13"))
    table.play(play.Edit("Rook", level=3))
    fresh = export.cast_csv(table)
    table.play(play.Edit("Rook", level=5))
    assert "nothing changed" in take(table, fresh).summary


people = st.sampled_from(["Ash", "Elm", "Guard", "Total", "=Oak", "Name", "**Yew**"])
heroes = st.sampled_from(["Mira", "Myra", "Tobin"])
rungs = st.sampled_from(["ally", "enemy", "indifferent"])
words = st.sampled_from(["", "none", "a, b", "one\r\ntwo", "#REF!", "'=1", "Bluff +2"]) | st.text(
    max_size=5
)
PLAY = st.lists(
    st.one_of(
        st.builds(play.Add, people, level=st.integers(0, 3), wisdom=st.integers(-9, 9), note=words),
        st.builds(play.Add, heroes, hero=st.just(True), diplomacy=st.just(3)),
        st.builds(play.Edit, people, rename=people),
        st.builds(play.Edit, heroes, rename=heroes),
        st.builds(play.Edit, people, attitude=rungs, note=words, skills=st.tuples(words)),
        st.builds(Retire, people | heroes),
        st.builds(play.Remove, people | heroes),
        st.builds(play.Relate, heroes, people, rungs, st.sampled_from([None, -2, 0, 2]), words),
        st.builds(play.Befriend, heroes, people, seed=st.integers(0, 99), force=st.just(True)),
        st.builds(play.SaveGroup, words, st.tuples(people), st.just("consensus")),
        st.builds(play.SetHouseRules, st.sampled_from([{"ladder": "nine"}, {"ladder": "five"}])),
    ),
    max_size=12,
)


@settings(max_examples=cases(200))
@given(PLAY, PLAY)
def test_an_unedited_export_changes_nothing_after_any_play(before, after):
    with borrowed() as campaign:
        take(campaign, "Name,Level,Wis mod,Toward Mira,Group\nAsh,1,0,ally,Watch\nGuard,2,1,,\n")
        exports = []
        for actions in (before, after):
            for action in actions:
                attempt(campaign, action)
            exports += [export.cast_csv(campaign), export.grid_csv(campaign)]
        state = state_of(campaign)
        for text in exports:
            report = take(campaign, text)
            assert "nothing changed" in report.summary
            assert (report.skipped, report.kept, report.warnings) == ((), (), ())
        assert state_of(campaign) == state


@settings(max_examples=cases(150))
@given(
    st.lists(st.sampled_from(["Guard", "Ilse", "Rook", "Nan"]), min_size=1, max_size=6), st.data()
)
def test_relationships_stay_with_their_people(names, data):
    def sheet(rows):
        numbers = data.draw(st.permutations(range(1, len(rows) + 1)))
        lines = [f"{n},{name},{level}" for n, (name, level) in zip(numbers, rows, strict=True)]
        return "\n".join(["ID,Name,Level", *lines])

    rows = [(name, level) for level, name in enumerate(names)]
    with borrowed() as campaign:
        campaign.play(play.Add("Mira", hero=True))
        for level, name in enumerate(take(campaign, sheet(rows)).added):
            campaign.play(play.Relate("Mira", name, "ally", -2, f"level {level}"))
        known = levels(campaign)
        newcomers = data.draw(st.lists(st.sampled_from(["Guard", "Ilse", "Pell"]), max_size=4))
        rows += [(name, 50 + n) for n, name in enumerate(newcomers)]
        report = take(campaign, sheet(data.draw(st.permutations(rows))))
        assert (len(report.added), report.updated) == (len(newcomers), ())
        for name, level in levels(campaign).items():
            reason = f"level {level}" if name in known else ""
            assert (standing(campaign, "Mira", name).reason, level) == (
                reason,
                known.get(name, level),
            )
