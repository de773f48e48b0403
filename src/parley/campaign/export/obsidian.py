"""An Obsidian note for each character."""

from collections.abc import Iterator

from parley.campaign.campaign import Campaign
from parley.campaign.export.file_names import file_stems
from parley.campaign.export.markdown import escaped
from parley.storage.store import Store
from parley.views.characters import Card, card
from parley.views.standings import StandingCard
from parley.world.characters import cast_of


def obsidian_notes(campaign: Campaign, *, everyone: bool = False) -> dict[str, str]:
    """Linked notes by file name: for heroes and the NPCs who have been met, or for `everyone`."""

    def cards(store: Store) -> list[Card]:
        cast = cast_of(store, "", met=not everyone, limit=None)
        return [card(store, character, history=None) for character in cast]

    found = campaign.read(cards)
    stems = file_stems(card.name for card in found)
    return {f"{stems[card.name]}.md": "\n\n".join(_note(card, stems)) + "\n" for card in found}


def _note(card: Card, stems: dict[str, str]) -> Iterator[str]:
    yield f"---\ntags: [parley/{'hero' if card.hero else 'npc'}]\n---"
    yield f"# {escaped(card.name)}"
    yield "\n".join(f"- **{line.label}:** {escaped(line.text)}" for line in card.lines)
    if card.note:
        yield "\n".join(f"> {escaped(line)}" for line in card.note.splitlines())
    sections = {
        "Standing": [
            _standing(each, each.npc if card.hero else each.hero, stems) for each in card.standings
        ],
        "Clocks": [escaped(f"{c.title}: {c.progress} of {c.size}, {c.when}") for c in card.clocks],
        "History": [f"Scene {entry.scene}: {escaped(entry.summary)}" for entry in card.history],
    }
    for title, items in sections.items():
        if items:
            yield f"## {title}\n\n" + "\n".join(f"- {item}" for item in items)


def _standing(card: StandingCard, other: str, stems: dict[str, str]) -> str:
    link = f"[[{stems[other]}]]" if other in stems else escaped(other)
    leaning = (
        f", inclination {card.inclination:+d} {escaped(card.reason)}" if card.inclination else ""
    )
    return f"{link}: {card.relationship}{leaning}".rstrip()
