"""Reading someone on a d6: the check, its odds, and the check as a call."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from msgspec.structs import asdict, replace

from parley.engine.answers import Answer
from parley.engine.follow_ups import Step, Verdict
from parley.engine.marks import DICE, Label
from parley.engine.reports import optional_lines
from parley.engine.requests import Faces, HouseChanges
from parley.engine.seating import Billing, CallKind, Part
from parley.engine.turn import Turn
from parley.errors import BadInputError, RuleError, enforce
from parley.odds.clocks import check_chance
from parley.odds.reading import reading_chances_on_d6
from parley.odds.wording import chance_words
from parley.rulesets.social_combat.approaches import approach_of
from parley.rulesets.social_combat.call import own_bonus
from parley.rulesets.social_combat.choosing import Effort
from parley.rulesets.social_combat.outcome import fate_step
from parley.rulesets.social_combat.reports import ReadOnD6Report, dice_of, own_sum
from parley.rulesets.social_combat.trying import check_lines, declared_by_players
from parley.social_combat import Approach, Attribute, d6
from parley.social_combat.checks import try_check
from parley.social_combat.reading import READING_ATTRIBUTES, facts_read, reading_difficulty
from parley.storage.store import Store
from parley.table import Dice, HouseRules
from parley.table.terms import sum_of
from parley.table.words import listed
from parley.world import names
from parley.world.calls.stored_checks import whole_helpers, whole_hero
from parley.world.characters import Character
from parley.world.checks import AWARDED, check_no_dice, self_aid_prohibitions
from parley.world.people.readings import (
    Insight,
    Reader,
    ReadingFacts,
    Rolled,
    Scrutiny,
    reading_verdict,
)
from parley.world.secrecy.sightings import READING


class _Study(Reader, frozen=True, kw_only=True):
    """How a hero goes about it, as for a try at a clock."""

    attribute: Annotated[str | None, Label("Attribute", READING_ATTRIBUTES)] = None
    skill: Annotated[str, Label("Skill (+2)")] = ""
    advantage: Annotated[bool, Label("Advantage")] = False
    disadvantage: Annotated[bool, Label("Disadvantage")] = False
    count_help: bool = False
    tags: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()

    @property
    def effort(self) -> Effort:
        # Here `fact` is one to learn, and not one to play on.
        shared = set(_Study.__struct_fields__) - {"fact"}
        return Effort(**{field: value for field, value in asdict(self).items() if field in shared})

    def attribute_of(self, hero: Character) -> Attribute:
        """The one named, or else the higher. It is open, so it never goes by the Difficulty."""
        if not self.attribute:
            has = [each for each in READING_ATTRIBUTES if each in hero.attributes]

            def worth(each: Attribute) -> tuple[int, int]:
                return hero.need(each), (each in hero.advantage) - (each in hero.disadvantage)

            return max(has, key=worth, default=READING_ATTRIBUTES[0])
        if (attribute := Attribute(self.attribute)) not in READING_ATTRIBUTES:
            raise BadInputError(
                f"Nobody is read with {attribute.title()}.",
                f"Use {listed(READING_ATTRIBUTES, 'or')}",
            )
        return attribute

    def approach(self, store: Store, look: Scrutiny, total: int | None = None) -> Approach:
        effort, attribute = self.effort, self.attribute_of(look.hero)
        if total is None:
            base = approach_of(look.hero, attribute, effort.skill_of(look.hero))
        else:
            base = Approach(0, total=total)
        return effort.approach(store, base, look.helpers)

    def skill_prohibitions(self, look: Scrutiny) -> Iterator[RuleError]:
        return self.effort.skill_prohibitions(look.hero)


class ReadOnD6(_Study, frozen=True, kw_only=True):
    """Read an NPC by Social Combat, to learn a want or a fear: the first, or the `fact` picked.

    The `attribute` is Deft or Smart, by default the higher. `die` is the hero's first d6, and
    Parley rolls any more. `roll` lists them all instead. `award` is success, failure or double.
    """

    kind: ClassVar[str] = "read/d6"
    duration: Annotated[str | None, Label("It takes")] = None
    roll: Annotated[Faces, DICE] = None
    die: Annotated[int | None, DICE] = None
    total: Annotated[int | None, DICE] = None
    award: Annotated[str | None, DICE] = None
    seed: Annotated[int | None, DICE] = None
    secret: Annotated[bool, Label("In secret")] = False
    force: bool = False

    def apply(self, turn: Turn) -> ReadOnD6Report:
        store, house, look = turn.store, turn.settings.house, self.scrutiny(turn.store)
        turn.enforce([*look.prohibitions(store), *self.skill_prohibitions(look)], self.force)
        turn.set_duration(self.duration)
        terms = reading_difficulty(look.npc.need("deft"))
        if self.award:
            count, roll = self._awarded(self.award), Rolled([AWARDED])
            return ReadOnD6Report(**look.settle(turn, terms, count, roll, self.secret), result=None)
        if self.total is not None and self.die is not None:
            raise BadInputError("A total stands in for the hero's die.", "Give one or the other")
        approach, helpers = self.approach(store, look, self.total), [h.name for h in look.helpers]
        dice = turn.dice(self.roll, self.seed, [self.die])
        result = try_check(approach, sum_of(terms), dice, house)
        declared = declared_by_players(approach, look.helpers)
        total, words = own_sum(result, declared, helpers)
        roll = Rolled(
            [*optional_lines(Help=listed(helpers)), *check_lines(result)],
            result.total,
            {"dice": words, "faces": dice_of(result), "total": total},
            check_chance(approach, sum_of(terms), house) if self.total is None else None,
        )
        fields = look.settle(turn, terms, facts_read(result), roll, self.secret)
        return ReadOnD6Report(**fields, result=result, helpers=tuple(helpers), declared=declared)

    def _awarded(self, award: str) -> int:
        check_no_dice(self.roll, self.die, self.total)
        if self.modifiers or self.tags or self.weaknesses:
            raise BadInputError(
                "An awarded result takes no modifiers and no tags.", "Clear them, or roll"
            )
        return Insight(award).facts


def reading_verdicts(store: Store, check: ReadOnD6Report) -> Iterator[Verdict]:
    yield reading_verdict(check, dice_of(check.result))


def after_reading(store: Store, check: ReadOnD6Report, amending: Collection[int]) -> Iterator[Step]:
    if check.hero.id in amending and (step := fate_step(store, check)):
        yield step


class OddsOfReadingOnD6(_Study, frozen=True, kw_only=True):
    """The chance that a Deft or Smart check learns one want or fear, or two."""

    kind: ClassVar[str] = "odds/read/d6"
    facts: ClassVar[Any] = ReadingFacts
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        look = self.scrutiny(store)
        barred = [*self_aid_prohibitions(look.hero, look.helpers), *self.skill_prohibitions(look)]
        enforce(barred, force=False)
        terms = reading_difficulty(look.npc.need("deft"))
        chances = reading_chances_on_d6(self.approach(store, look), sum_of(terms), house)
        return look.answer(store, terms, chances)


class ReadingCall(CallKind[ReadOnD6]):
    """As in a try, the hero throws every die."""

    action = ReadOnD6
    title = "d6 reading"
    joint = "of"

    def pinned(self, store: Store, check: ReadOnD6) -> ReadOnD6:
        npc = names.character(store, check.npc, hero=False).name
        hero, aid = whole_hero(store, check.hero), whole_helpers(store, check.aid)
        attribute = check.attribute and str(Attribute(check.attribute))
        return replace(check, hero=hero, npc=npc, aid=aid, attribute=attribute)

    def npcs(self, store: Store, check: ReadOnD6) -> tuple[int, ...]:
        return (names.character(store, check.npc, hero=False).id,)

    def billing(self, store: Store, check: ReadOnD6) -> Billing:
        return Billing(READING, (Part(names.character(store, check.hero, hero=True).id, 6),))

    def bonus(self, store: Store, check: ReadOnD6, part: Part) -> str:
        hero = store.get(Character, part.hero)
        return own_bonus(hero, check.attribute_of(hero), check.effort)

    def throw(self, store: Store, check: ReadOnD6, part: Part, dice: Dice) -> None:
        edge = check.approach(store, check.scrutiny(store)).edge
        d6.throw(dice, edge, store.settings.house, "your die")

    def with_dice(
        self, store: Store, check: ReadOnD6, faces: Mapping[Part, Sequence[int]]
    ) -> ReadOnD6:
        return replace(check, roll=tuple(face for thrown in faces.values() for face in thrown))

    def odds(self, store: Store, check: ReadOnD6) -> str:
        look = check.scrutiny(store)
        needed = sum_of(reading_difficulty(look.npc.need("deft")))
        chance = check_chance(check.approach(store, look), needed, store.settings.house)
        return f"{chance_words(chance)} a success"

    def proposed(self, hero: str, npc: str, text: str) -> dict[str, Any]:
        return {"hero": hero, "npc": npc}
