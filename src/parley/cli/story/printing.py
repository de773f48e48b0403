"""Promises and lies, laid out for a terminal."""

from collections.abc import Sequence

from parley.cli.printing import heading
from parley.cli.terminal import labelled
from parley.world.story.cards import LieCard, PromiseCard


def print_promises(cards: Sequence[PromiseCard], title: str = "Promises") -> None:
    if cards:
        heading(title)
        labelled(
            (str(card.number), "; ".join(filter(None, [card.words, card.seen_words])))
            for card in cards
        )


def print_lies(cards: Sequence[LieCard]) -> None:
    if cards:
        heading("Lies")
        labelled(
            (str(card.number), f"{card.words} (told on {card.told}; {card.state})")
            for card in cards
        )
