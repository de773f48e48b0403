"""A clock or a race as the GM screen lays it out, and the choices for a try."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.follow_ups import Step
from parley.errors import MissingStatError
from parley.rulesets.social_combat.announced import unannounced_tries
from parley.rulesets.social_combat.approaches import approach_of, best_attribute
from parley.rulesets.social_combat.cards import ClockCard, clock_card
from parley.rulesets.social_combat.race_odds import race_outlook, runners_of
from parley.rulesets.social_combat.races import can_be_tried, is_npc_side, sides_of
from parley.rulesets.social_combat.rewards import reward_step
from parley.rulesets.social_combat.rows import SavedClock, Visibility
from parley.rulesets.social_combat.wording import race_title
from parley.social_combat import Attribute, Edge
from parley.storage.store import Store
from parley.world.characters import Character
from parley.world.sightings import entry_of_sighting


class AttributeChoice(Struct, frozen=True):
    """`edge` is any advantage or disadvantage that the character has on it for good."""

    attribute: Attribute
    value: int
    edge: str
    best: bool


class Roller(Struct, frozen=True):
    """Someone about to try a clock. `lacks` are the attributes that are not filled in."""

    id: int
    name: str
    choices: tuple[AttributeChoice, ...]
    lacks: tuple[Attribute, ...]
    skills: tuple[str, ...]


class Side(Struct, frozen=True):
    """One clock. `hero` is the id of the one hero who may try it, and `npc` an NPC who does.

    `withheld` are the sightings of the unannounced tries of a clock that players see in full, and
    `to_announce` is the journal entry of the first. `wins` is its chance in a race, on `approach`.
    """

    card: ClockCard
    playable: bool
    hero: int | None
    npc: Roller | None
    withheld: tuple[int, ...]
    to_announce: int | None
    reward: Step | None
    wins: Fraction | None = None
    approach: str = ""


class Board(Struct, frozen=True):
    """The sides in their order. While a race runs it has odds, unless an attribute is `missing`."""

    title: str
    sides: tuple[Side, ...]
    debate: bool
    windows: int = 0
    undecided: Fraction | None = None
    missing: str = ""

    def side(self, clock: int) -> Side:
        return next(side for side in self.sides if side.card.id == clock)


def roller_of(store: Store, character: Character, defense: int) -> Roller:
    best = best_attribute(character, defense, store.settings.house)
    choices = []
    for attribute, value in character.attributes.items():
        edge = approach_of(character, attribute).edge
        words = "" if edge is Edge.NONE else edge
        choices.append(AttributeChoice(attribute, value, words, attribute is best))
    lacks = tuple(each for each in Attribute if each not in character.attributes)
    return Roller(character.id, character.name, tuple(choices), lacks, character.skills)


def board_of(store: Store, row: SavedClock) -> Board:
    rows = sides_of(store, row)
    board = Board(race_title(store, rows), tuple(_side(store, each) for each in rows), row.debate)
    if row.race is None or not any(side.playable for side in board.sides):
        return board
    try:
        runners = runners_of(store, rows, store.settings.house, {})
    except MissingStatError as error:
        return replace(board, missing=error.message)
    odds, windows = race_outlook(runners, None)
    sides = tuple(
        replace(side, wins=wins, approach=runner.approach) if side.playable else side
        for side, runner, wins in zip(board.sides, runners, odds.wins, strict=True)
    )
    return replace(board, sides=sides, windows=windows, undecided=odds.undecided)


def _side(store: Store, row: SavedClock) -> Side:
    npc = store.get(Character, row.hero) if row.hero and is_npc_side(store, row) else None
    untold = unannounced_tries(store, row) if row.shown is Visibility.FULL else []
    return Side(
        card=clock_card(store, row),
        playable=can_be_tried(store, row),
        hero=None if npc else row.hero,
        npc=roller_of(store, npc, row.defense) if npc else None,
        withheld=tuple(each.id for each in untold),
        to_announce=entry_of_sighting(store, untold[0].id) if untold else None,
        reward=reward_step(store, row),
    )
