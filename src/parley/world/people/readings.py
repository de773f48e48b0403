"""Reading someone, in any rule set: who may try, what is learned, and when the players get it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Any, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.answers import Answer, BarChart
from parley.engine.follow_ups import Verdict
from parley.engine.marks import NAMES, Label
from parley.engine.reports import Die, Line, Tone, optional_lines, sum_line
from parley.engine.requests import Request
from parley.engine.turn import Turn
from parley.errors import BadInputError, ConflictError, Remedy, RuleError
from parley.lazy import lazy_imports
from parley.odds.wording import chance_words
from parley.storage.rows import InChecks, Index, Row, one_of
from parley.storage.store import Store
from parley.table.games import Game
from parley.table.terms import Term, sum_of
from parley.table.words import Word
from parley.world import names
from parley.world.characters import Character, check_present, game_of, meet, who_is
from parley.world.checks import ReadingReport, helpers_named, self_aid_prohibitions
from parley.world.people.facts import Fact, FactKind, numbered, take_back_fact, tell_fact
from parley.world.secrecy.known import Known
from parley.world.secrecy.sightings import (
    READING,
    OutcomeTold,
    Sighting,
    fill_sighting,
    open_sighting,
)

with lazy_imports(globals()):
    from parley.world.checks import Amended

LEARNED = "Learned"
# By how many facts are learned. A success with none left looks like a failure to the players.
_SEEN = ("learns nothing", "learns something", "learns two things")


class Insight(Word):
    """What the GM can award in place of a check."""

    FAILURE = "failure"
    SUCCESS = "success"
    DOUBLE = "double"

    @property
    def facts(self) -> int:
        return list(Insight).index(self)


class Reading(Row, frozen=True, kw_only=True):
    """One hero's try at reading a person under any name, and the `facts` that it learned."""

    table = "readings"
    refers_to = {
        "hero": "characters",
        "npc": "characters",
        "sighting": "sightings",
        "facts": "facts",
    }
    in_checks = InChecks(known_by=("sighting",))
    indexes = (Index(("npc", "scene")), Index(("sighting",)))

    hero: int
    npc: int
    scene: int
    sighting: int
    facts: tuple[int, ...] = ()

    def reveals(self) -> dict[str, object]:
        return {}


def left_to_learn(store: Store, face: Character) -> list[Fact]:
    """Ruling: the wants and fears of this face, in order. A secret is never learned by a roll.

    A mask that has come off is one face with its person. What another reading has learned is not
    among them, even while that waits to be told.
    """
    same = Known(store).same_as(face.id)
    waiting = {
        fact
        for each in store.find(Reading, npc=face.person)
        if each.facts and store.get(Sighting, each.sighting).is_untold
        for fact in each.facts
    }
    facts = store.find(Fact, npc=one_of(n for n in same if not store.get(Character, n).removed))
    return [fact for fact in facts if _can_be_read(fact) and fact.id not in waiting]


def _can_be_read(fact: Fact) -> bool:
    return not (fact.told or fact.removed) and fact.kind is not FactKind.SECRET


def reads_on_d6(store: Store, hero: Character) -> bool:
    """Whether a hero reads by Social Combat, where the GM does not say."""
    if (game := game_of(store)) is not Game.BOTH:
        return game is Game.SOCIAL_COMBAT
    return hero.bonus("sense_motive") is None and (hero.deft, hero.smart) != (None, None)


class ReadingFacts(TypedDict):
    """`learns[n]` is the chance of a roll that is good for n facts. `left` counts the facts."""

    difficulty: int
    difficulty_terms: tuple[Term, ...]
    success: Fraction
    learns: tuple[Fraction, ...]
    left: int
    warning: str


class Scrutiny(Struct, frozen=True):
    """A hero about to read an NPC. `left` is what there is to learn, the GM's pick first."""

    hero: Character
    npc: Character
    helpers: tuple[Character, ...]
    left: tuple[Fact, ...]

    def prohibitions(self, store: Store) -> Iterator[RuleError]:
        yield from self.second_try_prohibitions(store)
        yield from self_aid_prohibitions(self.hero, self.helpers)

    def second_try_prohibitions(self, store: Store) -> Iterator[RuleError]:
        scene = store.settings.now.scene
        if store.first(Reading, npc=self.npc.person, scene=scene, hero=self.hero.id):
            yield RuleError(
                "one_try_a_scene",
                f"{self.hero.name} has already tried to read {self.npc.name} in this scene.",
                "Start the next one",
                remedy=Remedy("scene", label="Start the next scene"),
            )

    def answer(self, store: Store, terms: tuple[Term, ...], learns: Sequence[Fraction]) -> Answer:
        """`learns` has the chances of no fact, one and two."""
        warnings = [error.message for error in self.second_try_prohibitions(store)]
        warning = " ".join(warnings if self.left else [*warnings, self._nothing_left])
        facts = ReadingFacts(
            difficulty=sum_of(terms),
            difficulty_terms=terms,
            success=1 - learns[0],
            learns=tuple(learns),
            left=len(self.left),
            warning=warning,
        )
        chances = {"learns two": learns[2], "learns one": learns[1], "learns nothing": learns[0]}
        return Answer(
            f"{self.hero.name} reads {self.npc.name}: {chance_words(facts['success'])}.",
            facts,
            (sum_line("Difficulty", terms), *optional_lines(Warning=warning)),
            (BarChart("Outcomes", chances, ("best", "good", "plain")),),
            difficulty=terms,
        )

    @property
    def _nothing_left(self) -> str:
        return f"{self.npc.name} has no want or fear left to learn."

    def settle(
        self,
        turn: Turn,
        terms: tuple[Term, ...],
        count: int,
        roll: "Rolled",
        secret: bool,
    ) -> dict[str, Any]:
        """Learn up to `count` facts, and give the fields of a `ReadingReport`."""
        hero, npc, learned = self.hero, self.npc, self.left[:count]
        meet(turn, hero, npc, *(helper for helper in self.helpers if helper.id))
        stakes = f"Difficulty {sum_of(terms)}"
        stakes += "" if roll.chance is None else f", chance {chance_words(roll.chance)}"
        sighting = open_sighting(turn, READING, hero, [npc], stakes, secret=secret)
        seen = fill_sighting(turn, sighting, outcome=_SEEN[len(learned)], **roll.seen)
        ids = tuple(fact.id for fact in learned)
        turn.store.put(
            Reading(hero=hero.id, npc=npc.person, scene=seen.scene, sighting=sighting, facts=ids)
        )
        _catch_up(turn, seen)
        lines = [sum_line("Difficulty", terms), *roll.lines]
        lines += [Line(LEARNED, npc.name + fact.predicate) for fact in learned]
        if count > len(learned):
            more = " else" if learned else ""
            lines.append(Line("Note", f"{npc.name} has nothing{more} that a reading can learn."))
        return {
            "summary": f"{hero.name} reads {npc.name}: {_outcome_words(count > 0, len(learned))}.",
            "lines": tuple(lines),
            "tone": Tone.GOOD if learned else Tone.MIXED if count else Tone.BAD,
            "difficulty": sum_of(terms),
            "total": roll.total,
            "success": count > 0,
            "learned": tuple(fact.text for fact in learned),
            "hero": who_is(hero),
            "npc": who_is(npc),
            "sighting": sighting,
        }


class Rolled(Struct, frozen=True):
    """A rule set's dice: the report's `lines`, the sighting's fields, and the chance they had."""

    lines: Sequence[Line]
    total: int | None = None
    seen: dict[str, object] = {}
    chance: Fraction | None = None


class _Pair(Request, frozen=True):
    hero: Annotated[str, NAMES] = ""
    npc: Annotated[str, NAMES] = ""


class Reader(_Pair, frozen=True, kw_only=True):
    """What a reading and its odds have in any rule set. `fact` is the one to learn first."""

    fact: int | None = None
    modifiers: Annotated[tuple[str, ...], Label("Modifiers")] = ()
    aid: Annotated[tuple[str, ...], NAMES, Label("Who helps")] = ()

    def scrutiny(self, store: Store) -> Scrutiny:
        if not (self.hero and self.npc):
            raise BadInputError("A reading takes a hero and an NPC.", "Name both")
        reader = names.character(store, self.hero, hero=True)
        face = names.character(store, self.npc, hero=False)
        helpers, left = helpers_named(store, self.aid), left_to_learn(store, face)
        check_present(reader, face, *helpers)
        if self.fact is not None:
            first = _picked(store, face, self.fact)
            left = [first, *(fact for fact in left if fact != first)]
        return Scrutiny(reader, face, helpers, tuple(left))


def _picked(store: Store, face: Character, number: int) -> Fact:
    fact = numbered(store, number)
    if not Known(store).are_one(fact.npc, face.id):
        about = store.get(Character, fact.npc).name
        raise BadInputError(f"Fact {number} is about {about}, not {face.name}.")
    if fact.told:
        raise ConflictError(f"The players have already been told fact {number}.", "Pick another")
    if fact.kind is FactKind.SECRET:
        raise BadInputError(
            f"Fact {number} is a secret, and no roll learns one.",
            "Tell it yourself",
            remedy=Remedy("reveal/fact", {"number": number}, label="Tell them"),
        )
    return fact


def reading_verdict(check: ReadingReport, dice: tuple[Die, ...]) -> Verdict:
    return Verdict(
        name=check.npc.name,
        outcome=_outcome_words(check.success, len(check.learned)),
        tone=check.tone,
        dice=dice,
        total=check.total,
        needed=check.difficulty,
        needed_is="Difficulty",
        note=" ".join(line.text for line in check.lines if line.label == LEARNED),
    )


def _outcome_words(success: bool, learned: int) -> str:
    return "succeeds, with nothing to learn" if success and not learned else _SEEN[learned]


def _learned_in(store: Store, sighting: int) -> list[Fact]:
    reading = store.first(Reading, sighting=sighting)
    return [store.get(Fact, n) for n in reading.facts] if reading else []


def would_learn(store: Store, check: ReadingReport) -> Iterator[str]:
    """A sentence for each fact that telling the reading would give the players."""
    for fact in filter(_can_be_read, _learned_in(store, check.sighting)):
        yield Known(store).name(fact.npc) + fact.predicate


def told_by_reading(known: Known, reading: Sighting) -> tuple[str, ...]:
    """Without those of a face that the players no longer take for the one who was read."""
    told = known.store.find(Fact, read_in=reading.id)
    facts = (fact for fact in told if known.are_one(fact.npc, reading.npcs[0]))
    return tuple(sorted(known.name(fact.npc) + fact.predicate for fact in facts))


def _catch_up(turn: Turn, seen: Sighting) -> None:
    """Once the players have a reading's outcome, they have its facts and none that it once gave."""
    if seen.what != READING or seen.is_untold:
        return
    learned = _learned_in(turn.store, seen.id)
    for fact in turn.store.find(Fact, read_in=seen.id):
        if fact not in learned:
            take_back_fact(turn, fact)
    for fact in filter(_can_be_read, learned):
        tell_fact(turn, replace(fact, read_in=seen.id))


def tell_what_was_read(turn: Turn, event: OutcomeTold) -> None:
    _catch_up(turn, event.sighting)


def follow_amendment(turn: Turn, event: "Amended") -> None:
    if isinstance(event.new, ReadingReport) and turn.settings.auto_announce:
        _catch_up(turn, turn.store.get(Sighting, event.new.sighting))
