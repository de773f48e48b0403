"""A recap of some scenes, as Markdown."""

from collections.abc import Iterator
from itertools import groupby

from parley.campaign.campaign import Campaign
from parley.campaign.export.markdown import escaped
from parley.engine.entries import Entry
from parley.table.words import listed
from parley.views.journal import entries
from parley.views.players import player_view
from parley.views.seen_rolls import SeenRoll


def recap(
    campaign: Campaign, first: int = 1, last: int | None = None, *, players: bool = False
) -> str:
    """What happened from the `first` scene to the `last`; for `players`, only what they saw."""
    if players:
        view = campaign.read(lambda store: player_view(store, rolls=None))
        title, items = view.title, [(roll.scene, _seen(roll)) for roll in view.rolls]
    else:
        title, found = campaign.read(lambda store: (store.settings.title, entries(store)))
        items = [(entry.scene, "\n".join(_entry(entry))) for entry in found]
    chosen = [item for item in items if item[0] >= first and (last is None or item[0] <= last)]
    parts = [f"# {escaped(title)}"]
    for scene, told in groupby(chosen, key=lambda item: item[0]):
        parts += [f"## Scene {scene}", "\n".join(text for _, text in told)]
    return "\n\n".join(parts if chosen else [*parts, "Nothing happened in these scenes."]) + "\n"


def _seen(roll: SeenRoll) -> str:
    whom = f" with {listed(roll.npcs)}" if roll.npcs else ""
    details = "; ".join(filter(None, [roll.dice, roll.stakes, roll.outcome]))
    return "- " + escaped(f"{roll.hero}, {roll.what.lower()}{whom}: {details}")


def _entry(entry: Entry) -> Iterator[str]:
    yield f"- {escaped(entry.summary)}{' (forced)' if entry.forced else ''}"
    for line in entry.lines:
        yield f"  - {escaped(line.label)}: {escaped(line.text)}"
