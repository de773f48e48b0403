"""Reading someone with Sense Motive: the check, its odds, and the check as a call."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from msgspec.structs import replace

from parley.diplomacy import Aid, Check, Speaker
from parley.diplomacy.checks import roll_aid, roll_check, taking_prohibitions
from parley.diplomacy.reading import SENSE_MOTIVE, facts_read, reading_difficulty
from parley.engine.answers import Answer
from parley.engine.follow_ups import Verdict
from parley.engine.marks import DICE, Label
from parley.engine.requests import Faces, HouseChanges
from parley.engine.seating import Billing, CallKind, Part
from parley.engine.turn import Turn
from parley.errors import RuleError, enforce
from parley.odds.reading import reading_chances
from parley.odds.wording import chance_words
from parley.rulesets.diplomacy.calls import (
    aid_given,
    diplomacy_bonus,
    odds_facts,
    parts_in,
    with_faces,
)
from parley.rulesets.diplomacy.combat import is_fighting
from parley.rulesets.diplomacy.conversation import Conversation, facing
from parley.rulesets.diplomacy.conviction import ReadReport
from parley.rulesets.diplomacy.dice import dice_after, with_uncounted
from parley.rulesets.diplomacy.wording import (
    aid_lines,
    check_lines,
    dice_of,
    margin_line,
    seen_roll,
)
from parley.storage.store import Store
from parley.table import HouseRules, Term
from parley.table.terms import sum_of
from parley.world import names
from parley.world.audiences import Audience
from parley.world.calls.stored_checks import whole_helpers, whole_hero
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
    """Helpers in `aid` check Sense Motive too."""

    take: int | None = None

    def speaker(self, look: Scrutiny, total: int | None = None) -> Speaker:
        # A called-out total needs no sheet, and a helper with none is only a bonus.
        bonus = look.hero.need("sense_motive") if total is None else look.hero.bonus("sense_motive")
        helpers = tuple(
            Aid(each.name, each.need("sense_motive" if each.id else "diplomacy"))
            for each in look.helpers
        )
        modifiers = tuple(map(Term.parse, self.modifiers))
        return Speaker(
            bonus or 0, modifiers, helpers, self.take, total, look.hero.name, SENSE_MOTIVE
        )

    def taking(self, store: Store, look: Scrutiny, house: HouseRules) -> Iterator[RuleError]:
        combat = is_fighting(store, [look.npc])
        return taking_prohibitions(Speaker(0, take=self.take), combat, house)


class Read(_Study, frozen=True, kw_only=True):
    """Read an NPC with Sense Motive, to learn a want or a fear: the first, or the `fact` picked.

    `die` is the hero's d20, and `dice` has each helper's by name. Parley rolls any that is left
    out. `roll` lists them all instead. `award` is success, failure or double, in place of a check.
    """

    kind: ClassVar[str] = "read"
    duration: Annotated[str | None, Label("It takes")] = None
    roll: Annotated[Faces, DICE] = None
    die: Annotated[int | None, DICE] = None
    dice: Annotated[dict[str, int], DICE] = {}
    total: Annotated[int | None, DICE] = None
    award: Annotated[str | None, DICE] = None
    seed: Annotated[int | None, DICE] = None
    secret: Annotated[bool, Label("In secret")] = False
    force: bool = False

    def apply(self, turn: Turn) -> ReadReport:
        store, house, look = turn.store, turn.settings.house, self.scrutiny(turn.store)
        talk = facing(store, look.hero, Audience(look.npc.name, (look.npc,)), self.aid)
        turn.enforce([*look.prohibitions(store), *self.taking(store, look, house)], self.force)
        turn.set_duration(self.duration)
        terms = reading_difficulty(look.npc.need("bluff"))
        if self.award:
            check_no_dice(self.roll, self.total, self.take, self.die, *self.dice.values())
            check, count, roll = None, Insight(self.award).facts, Rolled([AWARDED])
        else:
            check, roll = self._rolled(turn, look, talk, sum_of(terms))
            count = facts_read(check.total - sum_of(terms), house)
        report = ReadReport(**look.settle(turn, terms, count, roll, self.secret), check=check)
        return with_uncounted(report, self, talk)

    def _rolled(
        self, turn: Turn, look: Scrutiny, talk: Conversation, difficulty: int
    ) -> tuple[Check, Rolled]:
        speaker, dice = self.speaker(look, self.total), dice_after(turn, self, talk, [])
        check = roll_check(speaker, dice, roll_aid(speaker, dice, talk.house))
        lines = [*aid_lines(check), *check_lines(check), margin_line(check.total - difficulty)]
        chance = 1 - reading_chances(speaker, difficulty, talk.house)[0]
        is_called_out = self.total is not None
        return check, Rolled(
            lines, check.total, seen_roll(check), None if is_called_out else chance
        )


def reading_verdicts(store: Store, check: ReadReport) -> Iterator[Verdict]:
    yield reading_verdict(check, dice_of(check.check))


class OddsOfReading(_Study, frozen=True, kw_only=True):
    """The chance that Sense Motive learns one want or fear, or two."""

    kind: ClassVar[str] = "odds/read"
    facts: ClassVar[Any] = ReadingFacts
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        look = self.scrutiny(store)
        barred = [*self_aid_prohibitions(look.hero, look.helpers), *self.taking(store, look, house)]
        enforce(barred, force=False)
        terms = reading_difficulty(look.npc.need("bluff"))
        return look.answer(store, terms, reading_chances(self.speaker(look), sum_of(terms), house))


class ReadingCall(CallKind[Read]):
    action = Read
    title = "reading"
    joint = "of"

    def pinned(self, store: Store, check: Read) -> Read:
        npc = names.character(store, check.npc, hero=False).name
        hero, aid = whole_hero(store, check.hero), whole_helpers(store, check.aid)
        return replace(check, hero=hero, npc=npc, aid=aid)

    def npcs(self, store: Store, check: Read) -> tuple[int, ...]:
        return (names.character(store, check.npc, hero=False).id,)

    def billing(self, store: Store, check: Read) -> Billing:
        return Billing(READING, parts_in(store, check, ()))

    def bonus(self, store: Store, check: Read, part: Part) -> str:
        return diplomacy_bonus(store, part, check.take, "sense_motive")

    def help_given(self, store: Store, part: Part, faces: Sequence[int]) -> str:
        return aid_given(store, part, faces, "sense_motive")

    def with_dice(self, store: Store, check: Read, faces: Mapping[Part, Sequence[int]]) -> Read:
        return with_faces(store, check, (), faces)

    def odds(self, store: Store, check: Read) -> str:
        return f"{chance_words(odds_facts(store, OddsOfReading, check)['success'])} a success"

    def proposed(self, hero: str, npc: str, text: str) -> dict[str, Any]:
        return {"hero": hero, "npc": npc}
