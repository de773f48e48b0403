"""Ladders: the named rungs of a table's relationships, and of its deals."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from parley.errors import BadInputError, LimitError
from parley.table import limits
from parley.table.scales import Deal, Relationship
from parley.table.words import counted, fold, listed, one_line, plain_minus, unhyphenated

FEWEST_RUNGS, MOST_RUNGS = 2, 21
LONGEST_NAME = 40

_NAME_FIRST = r"(?P<name>.+?)(?:[ :=(]+|(?=[+-]))(?P<modifier>[+-]? ?\d{1,9})\)?"
_MODIFIER_FIRST = r"(?P<modifier>[+-]?\d{1,9})[ :=]+(?P<name>.+)"
_EXAMPLE = "“sworn -9, warm -3, stranger 0, cold +6”"


class Rung(Struct, frozen=True):
    """One rung, with what it adds to a Difficulty. A table's own word has no `meaning`."""

    name: str
    modifier: int
    meaning: str = ""

    @property
    def spelled(self) -> str:
        return f"{self.name} {self.modifier:+d}" if self.modifier else f"{self.name} 0"


class Ladder:
    """2 to 21 rungs. Iterating gives their names, from the easiest on the hero to the hardest.

    A rung is known everywhere by its name alone, and only its ladder knows its modifier. Every
    method that takes a rung reads it as `read` does.
    """

    def __init__(self, rungs: Iterable[Rung], of: str = "relationship", title: str = "") -> None:
        self.rungs = tuple(sorted(rungs, key=lambda rung: rung.modifier))
        self.of = of
        self.title = title
        _check(self.rungs)
        self._names = tuple(rung.name for rung in self.rungs)
        self._indexes = {name: n for n, name in enumerate(self._names)}
        self._keys = {_key(name): n for n, name in enumerate(self._names)}
        # The places by which the rules name a rung.
        self.easiest, self.hardest = self._names[0], self._names[-1]
        self.neutral, self.enemy = self.nearest(0), self.nearest(+5)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __contains__(self, name: str) -> bool:
        return name in self._indexes or _key(name) in self._keys

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ladder) and self.spelled == other.spelled

    def __hash__(self) -> int:
        return hash(self.spelled)

    def __str__(self) -> str:
        """As a house rule: `nine`, or the rungs spelled out."""
        return self.title or self.spelled

    def __repr__(self) -> str:
        return f"<Ladder {self}>"

    @property
    def spelled(self) -> str:
        """`sworn -9, warm -3, stranger 0, cold +6`."""
        return ", ".join(rung.spelled for rung in self.rungs)

    def read(self, word: str | None) -> str:
        """The rung that a word names, in any case or from its first three letters or more.

        None is the neutral rung. So is “indifferent” or “even”, on a ladder that lacks it.
        """
        return self._names[self.index(word)]

    def index(self, word: str | None) -> int:
        """How many steps a rung is from the easiest."""
        name = self.neutral if word is None else word
        found = self._indexes.get(name)
        return self._search(name) if found is None else found

    def rung(self, word: str | None) -> Rung:
        return self.rungs[self.index(word)]

    def modifier(self, rung: str | None) -> int:
        return self.rung(rung).modifier

    def meaning(self, rung: str | None) -> str:
        return self.rung(rung).meaning

    def better(self, rung: str | None) -> str:
        """One step easier on the hero, or the same rung at the end of the ladder."""
        return self._names[max(0, self.index(rung) - 1)]

    def worse(self, rung: str | None) -> str:
        """One step harder on the hero, or the same rung at the end of the ladder."""
        return self._names[min(len(self._names) - 1, self.index(rung) + 1)]

    def hostile(self, rung: str | None) -> str:
        """What turning hostile makes of a rung: an enemy, unless already worse."""
        return self._names[max(self.index(rung), self.index(self.enemy))]

    def nearest(self, modifier: float) -> str:
        """Of two rungs equally near, the one nearer 0 is meant, and then the easier."""
        return min(
            self.rungs, key=lambda rung: (abs(rung.modifier - modifier), abs(rung.modifier))
        ).name

    def carried(self, rung: str, old: "Ladder") -> str:
        """What a rung of the `old` ladder becomes: that of the same name, else the nearest."""
        was = old.rung(rung)
        return self.read(was.name) if was.name in self else self.nearest(was.modifier)

    def place(self, rung: str | None) -> float:
        """From 0 for the easiest rung to 1 for the hardest, in equal steps."""
        return self.index(rung) / (len(self) - 1)

    def tone(self, rung: str | None) -> Relationship:
        """Which of the five printed relationships a rung is most like, to colour it by."""
        steps = self.index(rung) - self.index(self.neutral)
        at_an_end = self.read(rung) in (self.easiest, self.hardest)
        if steps < 0:
            return Relationship.INTIMATE if at_an_end else Relationship.ALLY
        if steps > 0:
            return Relationship.NEMESIS if at_an_end else Relationship.ENEMY
        return Relationship.INDIFFERENT

    def _search(self, word: str) -> int:
        typed = _key(str(word))
        if typed in self._keys:
            return self._keys[typed]
        if typed == (Deal.EVEN if self.of == "deal" else Relationship.INDIFFERENT):
            return self._indexes[self.neutral]
        begun = [n for key, n in self._keys.items() if len(typed) >= 3 and key.startswith(typed)]
        if len(begun) == 1:
            return begun[0]
        problem = f"could be more than one {self.of}" if begun else f"is no {self.of} at this table"
        raise BadInputError(
            f"“{one_line(str(word))[:LONGEST_NAME]}” {problem}.",
            f"Use {listed([self._names[n] for n in begun] or self._names, 'or')}",
        )


def _key(name: str) -> str:
    return fold(unhyphenated(name)).replace("favour", "favor")


def _check_count(count: int) -> None:
    if not FEWEST_RUNGS <= count <= MOST_RUNGS:
        raise (BadInputError if count < FEWEST_RUNGS else LimitError)(
            f"A ladder has {FEWEST_RUNGS} to {MOST_RUNGS} rungs, and this one has {count:,}.",
            f"Write it like {_EXAMPLE}"
            if count < FEWEST_RUNGS
            else f"Leave out {counted(count - MOST_RUNGS, 'rung')}",
        )


def _check(rungs: tuple[Rung, ...]) -> None:
    _check_count(len(rungs))
    keys = [_key(rung.name) for rung in rungs]
    for n, rung in enumerate(rungs):
        limits.short(rung.name, "The name of a rung", LONGEST_NAME)
        if not any(map(str.isalpha, rung.name)) or set(",;\r\n") & set(rung.name):
            raise BadInputError(
                f"The rung at {rung.modifier:+d} needs a name with a letter in it, and no comma.",
                f"Write the ladder like {_EXAMPLE}",
            )
        limits.within(rung.modifier, f"The modifier of “{rung.name}”")
        for earlier, key in zip(rungs[:n], keys, strict=False):
            if key == keys[n]:
                raise BadInputError(
                    f"Two rungs are named “{rung.name}”.", "Give each a name of its own"
                )
            if earlier.modifier == rung.modifier:
                raise BadInputError(
                    f"“{earlier.name}” and “{rung.name}” have the same modifier, {rung.modifier}.",
                    "Give each rung a modifier of its own",
                )


def _printed(scale: Iterable[Relationship | Deal]) -> list[Rung]:
    return [Rung(word, word.modifier, word.meaning) for word in scale]


_FURTHER_RUNGS = [
    Rung("friend", -7, "is personally fond of the hero"),
    Rung("positive acquaintance", -2, "has met the hero, and it went well"),
    Rung("just met", 0, "knows nothing of the hero yet"),
    Rung("negative acquaintance", +2, "has met the hero, and it went badly"),
    Rung("personal foe", +7, "bears the hero a grudge"),
]
_FIVE = _printed(Relationship)
_NINE = [Rung(str(r.name), r.modifier, r.meaning) for r in _FIVE if r.modifier] + _FURTHER_RUNGS

# The ladders that have a name, by what they are ladders of.
NAMED_LADDERS = {
    "relationship": {"five": Ladder(_FIVE, title="five"), "nine": Ladder(_NINE, title="nine")},
    "deal": {"five": Ladder(_printed(Deal), "deal", "five")},
}


@lru_cache(maxsize=64)
def read_ladder(text: str, of: str = "relationship") -> Ladder:
    """A ladder of relationships or of deals: its name, or its rungs in any order."""
    named = NAMED_LADDERS[of]
    if fold(text) in named:
        return named[fold(text)]
    parts = [part for part in re.split("[,;\r\n]", text) if part.strip()]
    if len(parts) == 1 and not re.search(r"\d", text):
        raise BadInputError(
            f"There is no ladder of {of}s named “{fold(text)[:LONGEST_NAME]}”.",
            f"Use {listed(named, 'or')}, or list its rungs like {_EXAMPLE}",
        )
    _check_count(len(parts))
    meanings = {rung.name: rung.meaning for ladder in named.values() for rung in ladder.rungs}
    ladder = Ladder((_read_rung(part, meanings) for part in parts), of)
    return next((each for each in named.values() if each == ladder), ladder)


def _read_rung(text: str, meanings: dict[str, str]) -> Rung:
    text = limits.short(" ".join(one_line(text).split()), "A rung", limits.NAME)
    plain = plain_minus(text)
    match = re.fullmatch(_NAME_FIRST, plain) or re.fullmatch(_MODIFIER_FIRST, plain)
    if not match:
        raise BadInputError(
            f"The rung “{text}” needs a name and a whole number.", "Write it like “warm -3”"
        )
    name = text[slice(*match.span("name"))].strip()
    if re.search(r"(^| )[+-]\d+( |$)| 0 ", plain_minus(name)):
        raise BadInputError(f"“{text}” has more than one modifier.", "Put a comma between rungs")
    return Rung(name, int(match["modifier"].replace(" ", "")), meanings.get(_key(name), ""))
