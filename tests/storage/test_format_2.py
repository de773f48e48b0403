"""Format 2 keeps opening. Its files in formats/ have a row in every table, and never change."""

import json
import shutil

import pytest

from parley.campaign import Campaign, export
from tests.helpers.paths import FORMATS
from tests.helpers.states import state_of
from tests.storage.test_format import assert_as_it_was


def saved(name):
    return (FORMATS / name).read_text(encoding="utf-8")


def from_its_file(number):
    return Campaign.open(shutil.copyfile(FORMATS / f"{number}.sqlite", "saved.parley"))


def from_its_export(number):
    return export.restore(saved(f"{number}-export.json"), "saved.parley")


@pytest.mark.parametrize("opened", [from_its_file, from_its_export])
def test_format_2_opens_whole(opened):
    wanted, journal = json.loads(saved("2.json")), json.loads(saved("2-export.json"))["journal"]
    assert all(wanted.values())
    with opened(2) as campaign:
        assert campaign.check()["journal"] == len(journal)
        assert_as_it_was(campaign, wanted)
        assert [(e.kind, e.actor, e.at, e.report) for e in campaign.log(undone=True)] == [
            (e["kind"], e["actor"], e["at"], e["report"]) for e in journal
        ]
        assert "Mended the weir" in campaign.log(search="mended weir")[-1].summary
        live = len(campaign.log())
        for _ in range(live):
            campaign.undo()
        assert state_of(campaign) == state_of(Campaign.in_memory("Every Feature"))
        for _ in range(live):
            campaign.redo()
        assert_as_it_was(campaign, wanted)
        assert "The last word" in campaign.redo().summary


def test_format_2_remembers_its_responses():
    with from_its_file(2) as campaign:
        assert campaign.once("a-key", "mark", str) == '{"summary":"kept"}'
