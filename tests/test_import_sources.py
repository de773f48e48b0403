"""Which earlier file a file is, whose each row is, and how it is read the next time."""

import json

import pytest

from parley import campaign as play
from parley.campaign import Campaign
from tests.importing import said, take


@pytest.fixture
def table():
    with Campaign.in_memory() as campaign:
        campaign.play(play.Add("Mira", hero=True, diplomacy=5))
        yield campaign


@pytest.mark.parametrize("row", ["Rook,#REF!,10", "**Rook**,many,10", "Rook,2,10,extra"])
def test_a_skipped_row_has_not_left_the_file(table, row):
    take(table, "Name,Level,Wis\nIlse,3,14\nRook,2,10\n")
    report = take(table, f"Name,Level,Wis\nIlse,3,14\n{row}\nAbbot,9,18\n")
    assert len(report.skipped) == 1 and report.warnings == () and "Unlisted" not in said(report)


def test_a_skipped_entry_has_not_left_the_file(table):
    def listing(**wisdom):
        return json.dumps([{"name": name, "wis": score} for name, score in wisdom.items()])

    take(table, listing(Ilse=14, Rook=10, Pell=12), "npcs.json")
    report = take(table, listing(Ilse=14, Rook="wise"), "npcs.json")
    assert "Unlisted: Pell: no longer in the file" in said(report)


def test_a_skipped_row_without_a_name_could_be_anyone(table):
    take(table, "Name,Level,Wis\nIlse,3,14\nRook,2,10\n")
    report = take(table, "Name,Level,Wis\nIlse,3,14\n#REF!,2,10\nAbbot,9,18\n")
    assert "Rook: not among the rows that were read" in said(report) and report.warnings == ()
