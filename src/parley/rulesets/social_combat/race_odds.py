"""Each side's chance to win a race."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.answers import Answer, BarChart, Curves, Grid
from parley.engine.requests import HouseChanges
from parley.errors import BadInputError, NotFoundError, Remedy, enforce
from parley.odds import (
    Contender,
    RaceOdds,
    chance_words,
    check_chance,
    most_race_windows,
    race_odds,
)
from parley.rulesets.social_combat.approaches import (
    Way,
    approach_of,
    best_attribute,
    horizon_of,
    usual_way,
)
from parley.rulesets.social_combat.choosing import Effort
from parley.rulesets.social_combat.clocks import SavedClock, in_play, side_name, sides_of, title_of
from parley.social_combat import Approach, Attribute, Clock, ClockState
from parley.social_combat.races import check_race, windows_to_wait
from parley.storage.store import Store
from parley.table import HouseRules, limits
from parley.table.terms import signed
from parley.table.words import counted, listed
from parley.world.checks import helpers_named, self_aid_prohibitions


class RaceFacts(TypedDict):
    wins: list[Fraction]
    undecided: Fraction
    sides: list[str]
    checks: list[Fraction]
    windows: int


class Runner(Struct, frozen=True):
    """One side: its name, the approach that the odds assume, and how it stands."""

    name: str
    approach: str
    defense: int
    contender: Contender


def runners_of(
    store: Store, sides: Sequence[SavedClock], house: HouseRules, ways: dict[int, Way]
) -> list[Runner]:
    """`ways` has, by the id of its clock, any side's that is not its usual one."""
    runners, now = [], store.settings.now
    clocks = [in_play(store, side) for side in sides]
    for side, clock, wait in zip(sides, clocks, windows_to_wait(clocks, now), strict=True):
        way = ways.get(side.id)
        if way is None and clock.state is ClockState.RUNNING:
            way = usual_way(store, side, house)
        chance = way.chance if way else Fraction()
        contender = replace(Contender.of(clock, chance, now), has_tried=False, sits_out=wait)
        approach = way.label if way else str(clock.state).replace("-", " ")
        runners.append(Runner(side_name(store, side), approach, side.defense, contender))
    return runners


def race_outlook(runners: Sequence[Runner], windows: int | None) -> tuple[RaceOdds, int]:
    """The odds and their horizon, which by default is as long as a table would plausibly play."""
    contenders = [runner.contender for runner in runners]
    if windows is None:
        windows = min(horizon_of(Clock(contenders[0].size)), most_race_windows(contenders))
    return race_odds(contenders, windows), windows


class OddsOfRace(Effort, frozen=True, kw_only=True):
    """Each side's chance to be the first to fill its clock, within so many `windows`.

    Name one clock of a running race. Every side is taken to try on its best attribute, except that
    the side named uses any approach given here. Or give bare numbers: `bonuses` in the order that
    the sides try, `successes`, and in `defenses` one for all the sides or one for each.
    """

    kind: ClassVar[str] = "odds/race"
    facts: ClassVar[Any] = RaceFacts
    bonuses: tuple[int, ...] = ()
    defenses: tuple[int, ...] = ()
    successes: int | None = None
    windows: int | None = None
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        figures: list[BarChart | Grid | Curves] = []
        if self.names_a_clock:
            row = self._running_race(store)
            way = self._way(store, row, house)
            runners = runners_of(store, sides_of(store, row), house, {row.id: way} if way else {})
            if way:
                figures.append(
                    BarChart("This try", {"success": way.chance, "failure": 1 - way.chance})
                )
        else:
            runners = self._bare_runners(house)
        odds, windows = race_outlook(runners, self.windows)
        wins = list(zip(runners, odds.wins, strict=True))
        rows = [
            [r.name, r.approach, str(r.defense), chance_words(r.contender.check), chance_words(p)]
            for r, p in wins
        ]
        curves = {r.name: curve for r, curve in zip(runners, odds.curves, strict=True)}
        figures += [
            Grid("The sides, in order", ["Side", "Tries on", "Defense", "One try", "Wins"], rows),
            Curves("Won by each window", "windows", curves),
        ]
        chances = listed(f"{runner.name} {chance_words(p)}" for runner, p in wins)
        return Answer(
            f"To win within {counted(windows, 'window')}: {chances};"
            f" undecided {chance_words(odds.undecided)}.",
            {
                "wins": list(odds.wins),
                "undecided": odds.undecided,
                "sides": [runner.name for runner in runners],
                "checks": [runner.contender.check for runner in runners],
                "windows": windows,
            },
            figures=tuple(figures),
        )

    def _running_race(self, store: Store) -> SavedClock:
        if self.bonuses or self.defenses or self.successes is not None:
            raise BadInputError(
                "A running race has its own bonuses, defenses and size.",
                "Name a race or give bare numbers, but not both",
            )
        row = self.chosen_clock(store)
        if row.race is None:
            raise NotFoundError(
                f"That clock has no rival: {title_of(store, row)}.",
                "Ask for its own odds",
                remedy=Remedy("odds/clock", {"clock": row.id}),
            )
        return row

    def _way(self, store: Store, row: SavedClock, house: HouseRules) -> Way | None:
        """The named side's approach, if the question gives any part of one."""
        if not self.has_approach:
            return None
        roller, helpers = self.point_person(store, row), helpers_named(store, self.aid)
        barred = [*self.skill_prohibitions(roller), *self_aid_prohibitions(roller, helpers)]
        enforce(barred, force=False)
        attribute = Attribute(self.attribute or best_attribute(roller, row.defense, house))
        approach = self.approach(
            store, approach_of(roller, attribute, self.skill_of(roller)), helpers
        )
        return Way(roller.name, approach, check_chance(approach, row.defense, house))

    def _bare_runners(self, house: HouseRules) -> list[Runner]:
        if not (self.bonuses and self.defenses) or self.successes is None:
            raise BadInputError(
                "The odds of a race need a running race, or its numbers.",
                "Name a side and its opponent, or give two bonuses, a defense and the successes",
            )
        if self.has_approach:
            raise BadInputError("A bare bonus takes no approach.", "Add it into that side's bonus")
        sides = len(self.bonuses)
        check_race(sides)
        if len(self.defenses) not in (1, sides):
            raise BadInputError(
                f"There are {sides} sides and {len(self.defenses)} defenses.",
                "Give one defense for all, or one for each side",
            )
        defenses = self.defenses * (sides // len(self.defenses))
        runners = []
        for place, (bonus, defense) in enumerate(zip(self.bonuses, defenses, strict=True), 1):
            chance = check_chance(Approach(bonus), limits.within(defense, "The defense"), house)
            contender = Contender(chance, self.successes)
            runners.append(Runner(f"Side {place}", signed(bonus), defense, contender))
        return runners
