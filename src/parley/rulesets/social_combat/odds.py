"""Odds and advice for clocks."""

from fractions import Fraction
from typing import Any, ClassVar, TypedDict

from msgspec import Struct
from msgspec.structs import asdict

from parley.engine.answers import Answer, BarChart, Curves, Grid, wanted_chance
from parley.engine.reports import Line
from parley.engine.requests import HouseChanges
from parley.errors import BadInputError, enforce
from parley.odds import chance_words, check_chance, clock_odds, largest_clock
from parley.odds.wording import amount, game_time
from parley.rulesets.social_combat.approaches import Way, approach_of, approaches, horizon_of
from parley.rulesets.social_combat.choosing import Effort
from parley.rulesets.social_combat.clocks import SavedClock
from parley.social_combat import Approach, Attribute, Clock
from parley.storage.store import Store
from parley.table import Span, Unit, limits
from parley.table.house import HouseRules
from parley.table.words import counted
from parley.world.checks import helpers_named, self_aid_prohibitions


class ClockFacts(TypedDict):
    check: Fraction
    won: Fraction
    mean_windows: Fraction | None
    median_windows: int | None
    curve: list[float]
    defense: int
    windows: int
    size: int
    progress: int


class RankedApproach(TypedDict):
    attribute: str
    skill: str
    check: Fraction


class ApproachFacts(TypedDict):
    defense: int
    approaches: list[RankedApproach]


class ClockSizeFacts(TypedDict):
    check: Fraction
    wanted: Fraction
    largest: int
    sizes: list[int]
    won: dict[int, Fraction]


class _Outlook(Struct, frozen=True):
    """The ways open to the hero, best first, and the clock if one is running."""

    ways: list[Way]
    defense: int
    row: SavedClock | None


class _ClockQuestion(Effort, frozen=True, kw_only=True):
    """`bonus` stands in for a hero, and `defense` for a running clock's.

    With no `attribute`, the hero's best approach is meant.
    """

    bonus: int | None = None
    defense: int | None = None
    house: HouseChanges = {}

    def outlook(self, store: Store, house: HouseRules) -> _Outlook:
        named = bool(self.npc) or self.clock is not None
        needed = named and (self.defense is None or len(self.candidates(store)) == 1)
        row = self.chosen_clock(store) if needed else None
        defense = row.defense if row and self.defense is None else self.defense
        if defense is None or not (named or self.hero or self.bonus is not None):
            raise BadInputError("Name a hero and an NPC, or give a bonus and a defense.")
        if self.defense is not None:
            limits.within(defense, "The defense")
        helpers, name = helpers_named(store, self.aid), "The hero"
        if self.bonus is not None:
            bases = [Approach(self.bonus, skill=self.skill)]
        else:
            hero = self.point_person(store, row)
            enforce(
                [*self.skill_prohibitions(hero), *self_aid_prohibitions(hero, helpers)], force=False
            )
            name, bases = hero.name, [] if self.attribute else approaches(hero)
            attribute = Attribute(self.attribute or Attribute.MIGHTY)
            bases = bases or [approach_of(hero, attribute, self.skill_of(hero))]
        efforts = [self.approach(store, base, helpers) for base in bases]
        ways = [Way(name, each, check_chance(each, defense, house)) for each in efforts]
        return _Outlook(sorted(ways, key=lambda way: -way.chance), defense, row)


class OddsOfClock(_ClockQuestion, frozen=True, kw_only=True):
    """The odds of one try, and of winning within so many `windows`."""

    kind: ClassVar[str] = "odds/clock"
    facts: ClassVar[Any] = ClockFacts
    successes: int | None = None
    progress: int | None = None
    windows: int | None = None
    window: str | None = None

    def answer(self, store: Store, house: HouseRules) -> Answer:
        outlook = self.outlook(store, house)
        way, clock = outlook.ways[0], self._clock(outlook.row)
        windows = horizon_of(clock) if self.windows is None else self.windows
        limits.within(windows, "The number of windows", 0, limits.HORIZON)
        if clock.limit is not None:
            windows = min(windows, max(0, clock.limit - clock.tries))
        odds = clock_odds(way.chance, clock.size, windows, clock.progress)
        within = f"within {counted(windows, 'window')}"
        lines = [
            Line("One try", f"{chance_words(way.chance)} against defense {outlook.defense}"),
            Line("On average", self._mean_words(odds.mean_windows, clock, outlook)),
        ]
        if self.bonus is None:
            lines.insert(0, Line("Approach", f"{way.hero} on {way.label}"))
        if outlook.row and outlook.row.race:
            lines.append(Line("Note", "a rival may win first, which these odds leave out"))
        if odds.median_windows is not None:
            lines.append(Line("Even odds", f"by window {odds.median_windows}"))
        facts = {
            "check": way.chance,
            **asdict(odds),
            "defense": outlook.defense,
            "windows": windows,
        }
        return Answer(
            f"A clock of {clock.size} is won {within}: {chance_words(odds.won)}.",
            facts | {"size": clock.size, "progress": clock.progress},
            tuple(lines),
            (
                BarChart("This try", {"success": way.chance, "failure": 1 - way.chance}),
                Curves("Won by each window", "windows", {"won": odds.curve}),
            ),
        )

    def _clock(self, row: SavedClock | None) -> Clock:
        if not row and self.successes is None:
            raise BadInputError("The clock has no size.", "Say how many successes it takes")
        real = row.clock if row else Clock(1)
        size = real.size if self.successes is None else self.successes
        progress = min(size, real.progress) if self.progress is None else self.progress
        window = Span.parse(self.window) if self.window else real.window
        return Clock(size, progress, window, real.tries, real.limit)

    def _mean_words(self, mean: Fraction | None, clock: Clock, outlook: _Outlook) -> str:
        if mean is None:
            return "never: no try can succeed"
        words = f"{amount(mean)} windows"
        if clock.window != Span(1, Unit.SCENE):
            words += f", {game_time(mean, clock.window)}"
        elif mean > 100 and not (outlook.row or self.window):
            words += f", {game_time(mean, Span(1, Unit.WEEK))} at one a week"
        return words + (", were the tries not limited" if clock.limit else "")


class WhichApproach(_ClockQuestion, frozen=True):
    """A hero's attributes and skills, ranked against a defense."""

    kind: ClassVar[str] = "advise/approach"
    facts: ClassVar[Any] = ApproachFacts

    def answer(self, store: Store, house: HouseRules) -> Answer:
        outlook = self.outlook(store, house)
        ways, best = outlook.ways, outlook.ways[0]
        rows = [[way.label, str(way.approach.edge), chance_words(way.chance)] for way in ways]
        ranked = [
            {
                "attribute": w.approach.attribute.lower(),
                "skill": w.approach.skill,
                "check": w.chance,
            }
            for w in ways
        ]
        return Answer(
            f"{best.hero} does best on {best.label}: {chance_words(best.chance)} a try.",
            {"defense": outlook.defense, "approaches": ranked},
            figures=(
                Grid(f"Against defense {outlook.defense}", ["Approach", "Edge", "One try"], rows),
            ),
        )


class HowBigAClock(_ClockQuestion, frozen=True, kw_only=True):
    """The clock sizes that are won with the wanted `chance` within so many `windows`."""

    kind: ClassVar[str] = "advise/clock"
    facts: ClassVar[Any] = ClockSizeFacts
    chance: str | float = "50%"
    windows: int = 10

    def answer(self, store: Store, house: HouseRules) -> Answer:
        way, wanted = self.outlook(store, house).ways[0], wanted_chance(self.chance)
        largest = largest_clock(way.chance, self.windows, wanted)
        near = range(max(1, largest - 3), min(limits.CLOCK, largest + 2) + 1)
        won = {size: clock_odds(way.chance, size, self.windows).won for size in near}
        rows = [
            [str(size), chance_words(p), "yes" if size <= largest else "no"]
            for size, p in won.items()
        ]
        goal = f"{chance_words(wanted)} within {counted(self.windows, 'window')}"
        return Answer(
            f"Clocks of up to {largest} reach {goal}." if largest else f"No clock reaches {goal}.",
            {
                "check": way.chance,
                "wanted": wanted,
                "largest": largest,
                "sizes": list(range(1, largest + 1)),
                "won": won,
            },
            (
                Line(
                    "One try",
                    chance_words(way.chance)
                    + ("" if self.bonus is not None else f" on {way.label}"),
                ),
            ),
            (Grid("Sizes near the edge", ["Size", "Won", "Fits"], rows),),
        )
