"""The cast and the relationship grid as CSV, in the shape that the importer reads."""

import csv
import io
import re
from collections.abc import Iterable

from parley.campaign.campaign import Campaign
from parley.storage.store import Store
from parley.table.cell_lists import list_cell
from parley.views.standings import StandingCard, grid
from parley.world.characters import STAT_NAMES, Character, cast_of, party_of
from parley.world.groups import groups_by_member
from parley.world.importing import marks
from parley.world.importing.claims import GROUPS, Claims, claims_toward, held_by
from parley.world.importing.readings import Toward

# Text that a spreadsheet would run as a formula, after any apostrophes that already guard it.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


def cast_csv(campaign: Campaign) -> str:
    """Every character, with stats as stored: an untrained skill is an empty cell."""
    stats = [f"{n} mod" if n in ("Wisdom", "Charisma") else n.title() for n in STAT_NAMES.values()]
    lists = ["Skills", "Advantage", "Disadvantage"]
    header = ["Name", "Hero", *stats, "Attitude", *lists, "Notes", "Groups", marks.HEADING]
    return _csv([header, *campaign.read(_cast_rows)])


def _cast_rows(store: Store) -> list[list[object]]:
    groups = groups_by_member(store)
    return [
        [
            each.name,
            "yes" if each.hero else "no",
            *(getattr(each, stat) for stat in STAT_NAMES),
            each.attitude,
            *map(list_cell, (each.skills, each.advantage, each.disadvantage)),
            each.note,
            list_cell(its := [group.name for group in groups.get(each.id, ())]),
            marks.mark_of(each, held_by(each) | ({GROUPS: its} if its else {})),
        ]
        for each in cast_of(store, "", met=False, limit=None)
    ]


def grid_csv(campaign: Campaign) -> str:
    """A row for each NPC who has been met and a column for each hero: `enemy (-2: spared)`."""
    return _csv(campaign.read(_grid_rows))


def _grid_rows(store: Store) -> list[list[str]]:
    rows = [["Name", *(f"Toward {hero.name}" for hero in party_of(store)), marks.HEADING]]
    npcs = {npc.name: npc for npc in store.find(Character, removed=False, met=True)}
    for cards in grid(store):
        claims: Claims = {}
        for card in cards:
            reason = card.reason if card.inclination else ""
            claims |= claims_toward(Toward(card.hero, card.relationship, card.inclination, reason))
        rows.append([cards[0].npc, *map(_cell, cards), marks.mark_of(npcs[cards[0].npc], claims)])
    return rows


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
