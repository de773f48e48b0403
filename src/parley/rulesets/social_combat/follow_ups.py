"""A try as the outcome card shows it, and what the GM is offered after it."""

from collections.abc import Collection, Iterator

from parley.engine.follow_ups import Blank, Die, Step, Verdict
from parley.odds import chance_words
from parley.odds.clocks import fate_chance
from parley.rulesets.social_combat.fate import SpendFate
from parley.rulesets.social_combat.reports import TryReport
from parley.social_combat import TryResult
from parley.storage.store import Store
from parley.world.characters import Character
from parley.world.sightings import Sighting


def verdicts_of_try(store: Store, check: TryReport) -> Iterator[Verdict]:
    yield Verdict(
        name=check.npc.name,
        outcome=store.get(Sighting, check.sighting).outcome,
        tone=check.tone,
        dice=dice_of(check.result),
        total=check.total,
        needed=check.defense,
        needed_is="Defense",
    )


def dice_of(result: TryResult | None) -> tuple[Die, ...]:
    dice = []
    for throw in filter(None, (result.throw, *result.fate)) if result else ():
        kept = throw.faces.index(throw.kept)
        dice += [Die(6, face, counts=n == kept) for n, face in enumerate(throw.faces)]
        dice += [Die(6, face) for face in throw.explosions]
        dice += [Die(6, face, counts=False) for face in throw.confirming]
    return tuple(dice)


def after_try(store: Store, check: TryReport, amending: Collection[int]) -> Iterator[Step]:
    hero, result = store.get(Character, check.hero.id), check.result
    if result is None or check.success or result.critical_failure:
        return
    if hero.id in amending and hero.fate:
        chance = fate_chance(result, store.settings.house)
        yield Step(
            f"Spend fate: {chance_words(chance)} to turn it",
            SpendFate(hero=hero.name, expect=check.entry),
            chance,
            blanks=(Blank("roll", "The new die", hint="or roll"),),
        )
