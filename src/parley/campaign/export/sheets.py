"""The cast and the relationship grid as CSV, in the shape that the importer reads."""

import csv
import io
import re
from collections.abc import Iterable

from parley.campaign.campaign import Campaign
from parley.views.standings import StandingCard, grid
from parley.world.characters import STAT_NAMES, cast_of, party_of

# Text that a spreadsheet would run as a formula, after any apostrophes that already guard it.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
TOWARD = "Toward "


def cast_csv(campaign: Campaign) -> str:
    """Every character, with stats as stored: an untrained skill is an empty cell."""
    stats = [f"{n} mod" if n in ("Wisdom", "Charisma") else n.title() for n in STAT_NAMES.values()]
    header = ["Name", "Hero", *stats, "Attitude", "Skills", "Advantage", "Disadvantage", "Notes"]
    rows = [
        [
            each.name,
            "yes" if each.hero else "no",
            *(getattr(each, stat) for stat in STAT_NAMES),
            each.attitude,
            *("; ".join(words) for words in (each.skills, each.advantage, each.disadvantage)),
            each.note,
        ]
        for each in campaign.read(lambda store: cast_of(store, "", met=False, limit=None))
    ]
    return _csv([header, *rows])


def grid_csv(campaign: Campaign) -> str:
    """A row for each NPC who has been met and a column for each hero: `enemy (-2: spared)`."""
    heroes, cards = campaign.read(lambda store: (party_of(store), grid(store)))
    rows = [[row[0].npc, *map(_cell, row)] for row in cards]
    return _csv([["Name", *(TOWARD + hero.name for hero in heroes)], *rows])


def _cell(card: StandingCard) -> str:
    reason = f": {card.reason}" if card.reason else ""
    return card.relationship + (f" ({card.inclination:+d}{reason})" if card.inclination else "")


def _csv(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    # Excel reads UTF-8 only after a byte-order mark.
    return "\ufeff" + out.getvalue()
