"""Campaigns keep opening. The files in formats/ are what was released, and never change."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from parley import campaign as play
from parley.campaign import Campaign, export, file, plain
from parley.errors import FileError
from tests.states import state_of

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture
def first():
    with closing(sqlite3.connect("first.parley")) as raw:
        raw.executescript((FORMATS / "1.sql").read_text(encoding="utf-8"))
    return Path("first.parley")


def contents(campaign):
    """Every field of every row, those that the file leaves at their defaults too."""

    def spelt_out(value):
        if isinstance(value, msgspec.Struct):
            return {key: spelt_out(each) for key, each in msgspec.structs.asdict(value).items()}
        return [spelt_out(each) for each in value] if isinstance(value, tuple | list) else value

    rows = {table: spelt_out(rows) for table, rows in state_of(campaign).items()}
    return json.loads(json.dumps(rows | {"players": plain(campaign.player_view())}))


def only(found, like):
    """`found` without the keys that a later release has added."""
    if isinstance(like, dict) and isinstance(found, dict):
        return {key: only(found[key], like[key]) for key in like}
    if isinstance(like, list) and isinstance(found, list):
        return [only(*pair) for pair in zip(found, like, strict=True)]
    return found


def test_format_1_opens_whole(first):
    wanted = json.loads((FORMATS / "1.json").read_text(encoding="utf-8"))
    with closing(sqlite3.connect(first)) as raw:
        query = "SELECT kind, state != 'live', scene, seconds, report FROM journal ORDER BY id"
        journal = [(*row, json.loads(report)) for *row, report in raw.execute(query)]
    with Campaign.open(first) as campaign:
        assert campaign.check()["journal"] == len(journal)
        assert only(contents(campaign), wanted) == wanted
        log = campaign.log(undone=True)
        assert [(e.kind, e.undone, e.scene, e.seconds, e.report) for e in log] == journal
        assert campaign.card("Voss").history[-1].summary.endswith("He flinched")
        assert campaign.once("a-key", "mark", str) == '{"summary":"kept"}'
        live = len(campaign.log())
        for _ in range(live):
            campaign.undo()
        assert state_of(campaign) == state_of(Campaign.in_memory("Every Feature"))
        for _ in range(live):
            campaign.redo()
        with export.restore(export.archive(campaign), "again.parley") as restored:
            assert only(contents(restored), wanted) == wanted
        campaign.redo()
        assert campaign.card("Ilse").wisdom == 2
        assert campaign.play(play.CounterOffer("decline", "Voss")).entry == len(journal) + 1


def test_a_new_campaign_has_the_schema_of_a_migrated_one(first):
    def schema(campaign):
        with campaign:
            query = "SELECT name, sql FROM sqlite_schema"
            return campaign.read(lambda store: dict(store.sql.execute(query)))

    assert schema(Campaign.open(first)) == schema(Campaign.in_memory())


def test_a_newer_format_is_refused_untouched(first, cli):
    with closing(sqlite3.connect(first)) as raw:
        raw.execute(f"PRAGMA user_version = {file.FORMAT + 1}")
    before = first.read_bytes()
    assert "newer Parley" in cli.error("scene")
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


@pytest.mark.parametrize("last", ["DROP TABLE spare", "DROP TABLE no_such_table"])
def test_a_migration_backs_up_and_is_all_or_nothing(book, monkeypatch, last):
    old, before = file.FORMAT, export.archive(book)
    retitle = "UPDATE settings SET body = json_set(body, '$.title', 'Migrated')"
    with monkeypatch.context() as later:
        later.setattr(file, "FORMAT", old + 2)
        later.setattr(
            file, "MIGRATIONS", {old: ("CREATE TABLE spare (n)", retitle), old + 1: (last,)}
        )
        if "no_such" in last:
            with pytest.raises(FileError):
                Campaign.open("table.parley")
        else:
            for _ in range(2):
                with Campaign.open("table.parley") as migrated:
                    assert migrated.status().title == "Migrated"
    assert (export.archive(book) == before) == ("no_such" in last)
    [backup] = Path().glob("*.bak")
    with Campaign.open(backup) as saved:
        assert export.archive(saved) == before
