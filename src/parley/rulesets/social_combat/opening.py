"""What every start of a clock has: a goal, a size, a window and a social defense."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.reports import Line, sum_line
from parley.engine.requests import Faces
from parley.errors import BadInputError
from parley.rulesets.social_combat.approaches import approach_of
from parley.rulesets.social_combat.choosing import HeroAndOpponent
from parley.rulesets.social_combat.dice import dice_lines
from parley.rulesets.social_combat.rows import SavedClock
from parley.social_combat import Attribute, Clock
from parley.social_combat.clocks import roll_size
from parley.social_combat.defense import roll_defense
from parley.table import Dice, HouseRules, Span, limits
from parley.table.terms import Term
from parley.world.characters import Character


class Defender(Struct, frozen=True):
    """A character's defense as the GM asks for it: `typed`, or else rolled on an attribute."""

    character: Character
    typed: int | None
    attribute: str | None
    modifiers: tuple[str, ...] = ()


class Matchup(Struct, frozen=True):
    """A side (None for the party), its opponent, and that opponent's defense."""

    side: int | None
    opponent: int
    defense: int


class Opening(HeroAndOpponent, frozen=True, kw_only=True):
    """The defense is rolled on the opponent's `attribute` (by default its highest) unless typed.

    `successes` is a number or dice such as `1d6`. `progress` carries over the hero's paper clock.
    """

    goal: str = ""
    attribute: str | None = None
    successes: int | str = 4
    window: str = "scene"
    defense: int | None = None
    influence: bool = True
    modifiers: tuple[str, ...] = ()
    progress: int = 0
    limit: int | None = None
    roll: Faces = None
    seed: int | None = None

    def defender(self, npc: Character) -> Defender:
        return Defender(npc, self.defense, self.attribute, self.modifiers)

    def defense_of(
        self, defender: Defender, label: str, dice: Dice, house: HouseRules
    ) -> tuple[int, list[Line]]:
        has = defender.character.attributes
        highest = max(has, key=has.__getitem__, default=Attribute.MIGHTY)
        attribute = Attribute(defender.attribute or highest)
        if defender.typed is not None:
            if defender.modifiers:
                raise BadInputError(
                    "A typed defense takes no modifiers.",
                    "Add them into the number, or let Parley roll the defense",
                )
            unused = f", as typed: {attribute.title()} is not rolled" if defender.attribute else ""
            defense = limits.within(defender.typed, "The defense")
            return defense, [Line(label, f"{defense}{unused}")]
        modifiers = tuple(map(Term.parse, defender.modifiers))
        approach = replace(approach_of(defender.character, attribute), modifiers=modifiers)
        rolled = roll_defense(approach, dice, self.influence, house)
        return rolled.value, [*dice_lines(rolled.throw), sum_line(label, rolled.terms)]

    def new_clocks(self, matchups: Sequence[Matchup], dice: Dice) -> list[SavedClock]:
        """One for each side, all of one size and window. The first is the hero's."""
        goal = limits.short(self.goal, "A goal", limits.NAME)
        size, window = roll_size(self.successes, dice), Span.parse(self.window)
        return [
            SavedClock(
                hero=each.side,
                npc=each.opponent,
                defense=each.defense,
                clock=Clock(size, 0 if place else self.progress, window, limit=self.limit),
                goal=goal,
            )
            for place, each in enumerate(matchups)
        ]


def window_line(clock: Clock) -> Line:
    return Line("Window", f"one try every {str(clock.window).removeprefix('1 ')}")
