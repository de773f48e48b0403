"""Markdown: a recap of some scenes, and an Obsidian note for each character."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby

from parley.campaign import gm_view, journal
from parley.campaign.campaign import Campaign
from parley.campaign.player_view import SeenRoll, player_view
from parley.campaign.store import Store
from parley.table.words import fold, listed, one_line

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&!]|%(?=%)|=(?==)|^[-+]|(?<=^\d)\.")
# What Windows forbids in a file name, and what would end an Obsidian link.
_UNSAFE = re.compile(r'[<>:"/\\|?*#^\[\]%`$]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)", re.IGNORECASE)
_NAME_BYTES = 120


def _text(text: str) -> str:
    """Users' text, as Markdown that shows it and does nothing else."""
    return _MARKUP.sub(lambda mark: "\\" + mark[0], one_line(text))


def recap(
    campaign: Campaign, first: int = 1, last: int | None = None, *, players: bool = False
) -> str:
    """What happened from the `first` scene to the `last`; for `players`, only what they saw."""
    if players:
        view = campaign.read(lambda store: player_view(store, rolls=None))
        title, items = view.title, [(roll.scene, _seen(roll)) for roll in view.rolls]
    else:
        title, entries = campaign.read(lambda store: (store.settings.title, journal.entries(store)))
        items = [(entry.scene, "\n".join(_entry(entry))) for entry in entries]
    chosen = [item for item in items if item[0] >= first and (last is None or item[0] <= last)]
    parts = [f"# {_text(title)}"]
    for scene, told in groupby(chosen, key=lambda item: item[0]):
        parts += [f"## Scene {scene}", "\n".join(text for _, text in told)]
    return "\n\n".join(parts if chosen else [*parts, "Nothing happened in these scenes."]) + "\n"


def _seen(roll: SeenRoll) -> str:
    whom = f" with {listed(roll.npcs)}" if roll.npcs else ""
    details = "; ".join(filter(None, [roll.dice, roll.stakes, roll.outcome]))
    return "- " + _text(f"{roll.hero}, {roll.what.lower()}{whom}: {details}")


def _entry(entry: journal.Entry) -> Iterator[str]:
    yield f"- {_text(entry.summary)}{' (forced)' if entry.forced else ''}"
    for line in entry.lines:
        yield f"  - {_text(line.label)}: {_text(line.text)}"


def obsidian_notes(campaign: Campaign, *, everyone: bool = False) -> dict[str, str]:
    """Linked notes by file name: for heroes and the NPCs who have been met, or for `everyone`."""

    def cards(store: Store) -> list[gm_view.Card]:
        cast = gm_view.cast(store, "", met=not everyone, limit=None)
        return [gm_view.card(store, character, history=None) for character in cast]

    found = campaign.read(cards)
    stems = file_stems(card.name for card in found)
    return {f"{stems[card.name]}.md": "\n\n".join(_note(card, stems)) + "\n" for card in found}


def file_stems(names: Iterable[str]) -> dict[str, str]:
    """Names that are safe, and distinct, on any file system."""
    stems, taken = {}, set()
    for name in names:
        safe = _UNSAFE.sub("_", one_line(name)).encode()[:_NAME_BYTES].decode(errors="ignore")
        safe = safe.strip(". ") or "_"
        safe = f"_{safe}" if _RESERVED.match(safe) else safe
        tries = (f"{safe} {n}" if n > 1 else safe for n in count(1))
        stems[name] = next(stem for stem in tries if fold(stem) not in taken)
        taken.add(fold(stems[name]))
    return stems


def _note(card: gm_view.Card, stems: dict[str, str]) -> Iterator[str]:
    yield f"---\ntags: [parley/{'hero' if card.hero else 'npc'}]\n---"
    yield f"# {_text(card.name)}"
    yield "\n".join(f"- **{line.label}:** {_text(line.text)}" for line in card.lines)
    if card.note:
        yield "\n".join(f"> {_text(line)}" for line in card.note.splitlines())
    sections = {
        "Standing": [
            _standing(each, each.npc if card.hero else each.hero, stems) for each in card.standings
        ],
        "Clocks": [_text(f"{c.title}: {c.progress} of {c.size}, {c.when}") for c in card.clocks],
        "History": [f"Scene {entry.scene}: {_text(entry.summary)}" for entry in card.history],
    }
    for title, items in sections.items():
        if items:
            yield f"## {title}\n\n" + "\n".join(f"- {item}" for item in items)


def _standing(card: gm_view.StandingCard, other: str, stems: dict[str, str]) -> str:
    link = f"[[{stems[other]}]]" if other in stems else _text(other)
    leaning = (
        f", inclination {card.inclination:+d} {_text(card.reason)}" if card.inclination else ""
    )
    return f"{link}: {card.relationship}{leaning}".rstrip()
