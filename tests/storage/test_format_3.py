"""Format 3 keeps opening. Its files in formats/ have a row in every table, and never change."""

import json

import pytest

from parley.campaign import Campaign
from tests.helpers.states import state_of
from tests.storage.test_format import contents, only
from tests.storage.test_format_2 import from_its_export, from_its_file, saved


@pytest.mark.parametrize("opened", [from_its_file, from_its_export])
def test_format_3_opens_whole(opened):
    wanted, journal = json.loads(saved("3.json")), json.loads(saved("3-export.json"))["journal"]
    assert all(wanted.values())
    with opened(3) as campaign:
        assert campaign.check()["journal"] == len(journal)
        assert only(contents(campaign), wanted) == wanted
        assert "Mended the weir" in campaign.log(search="mended weir")[-1].summary
        live = len(campaign.log())
        for _ in range(live):
            campaign.undo()
        # A picture is kept for good, so that it need not be in the journal.
        assert state_of(campaign) | {"pictures": []} == state_of(Campaign.in_memory())
        for _ in range(live):
            campaign.redo()
        assert only(contents(campaign), wanted) == wanted
        assert "The last word" in campaign.redo().summary
