"""One try at a Social Combat clock."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from parley.campaign import counsel, telling
from parley.campaign.actions.awards import Award, check_no_dice
from parley.campaign.actions.clocks import check_running
from parley.campaign.encounters import Effort, approach_of, title_of
from parley.campaign.records import Character, Encounter
from parley.campaign.reports import Line, Tone, TryReport, Who
from parley.campaign.sides import helpers_named, self_aid_prohibitions
from parley.campaign.turn import Faces, Turn
from parley.errors import BadInputError, RuleError
from parley.odds import chance_words, check_chance
from parley.social_combat import Approach, Attribute, Clock, ClockState, TryResult, try_check
from parley.table import limits
from parley.table.words import listed


class Attempt(Struct, frozen=True):
    """What stays the same about a try however often fate is spent on it."""

    hero: Character
    clock: int
    before: Clock
    description: str
    sighting: int
    warning: str = ""


class TryClock(Effort, frozen=True, kw_only=True):
    """Try a clock. `next` first moves time to its window; `award` is success or failure."""

    kind: ClassVar[str] = "clock/try"
    description: str = ""
    next: bool = False
    duration: str | None = None
    roll: Faces = None
    total: int | None = None
    award: str | None = None
    seed: int | None = None
    force: bool = False

    def apply(self, turn: Turn) -> TryReport:
        store, house = turn.store, turn.settings.house
        encounter = self.encounter(store)
        hero, npc = self.point_person(store, encounter), store.get(Character, encounter.npc)
        helpers = helpers_named(store, self.aid)
        check_running(turn, encounter)
        if self.next:
            turn.move_to(encounter.clock.next_window(turn.settings.now))
        barred = [*_window_prohibitions(turn, encounter), *self.skill_prohibitions(hero)]
        turn.enforce([*barred, *self_aid_prohibitions(hero, helpers)], self.force)
        turn.last(self.duration)
        stakes, warning, result = f"Defense {encounter.defense}", "", None
        if self.award:
            check_no_dice(self.roll, self.total)
            success = Award(self.award) is Award.SUCCESS
        else:
            approach = self.approach(self._base(hero), helpers)
            result = try_check(approach, encounter.defense, turn.dice(self.roll, self.seed), house)
            success = result.success
            if self.total is None:
                chance = check_chance(approach, encounter.defense, house)
                stakes += f", chance {chance_words(chance)}"
                warning = "" if success else counsel.clock_warning(store, encounter, chance)
        turn.meet(hero, npc, *(helper for helper in helpers if helper.id))
        held = None if turn.settings.auto_announce else encounter.held or encounter.clock
        store.put(replace(encounter, held=held))
        sighting = turn.sight("Social Combat", hero, [npc], stakes)
        description = limits.short(self.description, "A description")
        attempt = Attempt(hero, encounter.id, encounter.clock, description, sighting, warning)
        return settle(turn, attempt, success, result)

    def _base(self, hero: Character) -> Approach:
        attribute = Attribute(self.attribute) if self.attribute else None
        if self.total is not None:
            return Approach(0, total=self.total)
        if attribute is None:
            raise BadInputError("A try needs an attribute.", f"Choose {listed(Attribute, 'or')}")
        return approach_of(hero, attribute, self.skill_of(hero))


def _window_prohibitions(turn: Turn, encounter: Encounter) -> Iterator[RuleError]:
    now = turn.settings.now
    if encounter.clock.next_window(now) != now:
        when = telling.window_words(encounter.clock, now)
        yield RuleError(
            "window_closed",
            f"{title_of(turn.store, encounter)} has had its try for this window; {when}.",
            "Move on to that window",
            "--next",
        )


def settle(turn: Turn, attempt: Attempt, success: bool, result: TryResult | None) -> TryReport:
    """Move the clock from where it stood before the try, whatever an earlier roll did to it."""
    now, hero = turn.settings.now, attempt.hero
    encounter = turn.store.get(Encounter, attempt.clock)
    npc = turn.store.get(Character, encounter.npc)
    # A fate point is spent at the moment of its try, even if the try took time.
    amended = encounter.clock.tries > attempt.before.tries
    clock = attempt.before.after(success, (amended and encounter.clock.last_try) or now)
    turn.store.put(encounter.with_clock(clock))
    critical = result and (result.critical_success or result.critical_failure)
    verdict = ("critical " if critical else "") + ("success" if success else "failure")
    turn.show(attempt.sighting, dice=telling.own_d6(result), outcome=verdict, clock=encounter.id)
    ending = {
        ClockState.WON: f", and {npc.name} is won over",
        ClockState.OUT_OF_TRIES: ", and time is up",
    }
    lines = [
        *telling.optional(Approach=attempt.description),
        Line("Defense", str(encounter.defense)),
    ]
    if result:
        lines += [
            *telling.throw_lines(result),
            telling.sum_line("Check", (*result.own, *result.added)),
        ]
    else:
        lines.append(telling.AWARDED)
    goal = f" ({encounter.goal})" if encounter.goal else ""
    return TryReport(
        summary=f"{hero.name} works on {npc.name}{goal}: {verdict}{ending.get(clock.state, '')}.",
        lines=(*lines, telling.clock_line(clock, now), *telling.optional(Warning=attempt.warning)),
        tone=Tone.GOOD if success else Tone.BAD,
        total=result.total if result else None,
        success=success,
        progress=clock.progress,
        size=clock.size,
        won=clock.state is ClockState.WON,
        state=clock.state,
        defense=encounter.defense,
        hero=Who.of(hero),
        npc=Who.of(npc),
        goal=encounter.goal,
        description=attempt.description,
        clock=encounter.id,
        before=attempt.before,
        result=result,
        sighting=attempt.sighting,
        warning=attempt.warning,
    )
