"""A plan of befriending in a few sentences, each true wherever the plan can lead."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from parley.diplomacy import Friendship
from parley.table.house import HouseRules
from parley.table.words import Word, listed


class Move(Word):
    ASK = "ask"
    BEFRIEND = "befriend"


class Choice(Struct, frozen=True):
    """A move, and the 5 or 10 to take on its check, or None to roll."""

    move: Move
    take: int | None = None


class Visit(Struct, frozen=True):
    """A choice that a plan makes in some state, and the most scenes that are left when it does."""

    friendship: Friendship
    choice: Choice
    scenes_left: int
    is_first: bool


class Stop(Word):
    """What makes a plan give up befriending and ask, short of its goal."""

    FIRST_FAILURE = "first-failure"
    BEFORE_A_FALL = "before-a-fall"
    AFTER_A_FALL = "after-a-fall"


class Outline(Struct, frozen=True):
    """What can be said of a plan. It is empty where the plan is to ask at once.

    `goal` is the best relationship that the plan reaches; it asks on reaching it. `sentences`
    are for a GM. They are the `whole` plan, or else the last says that they are not.
    """

    goal: str | None = None
    stop: Stop | None = None
    sentences: tuple[str, ...] = ()
    whole: bool = True


_STOP_WORDS = {
    Stop.FIRST_FAILURE: "Stop and ask at the first failure.",
    Stop.BEFORE_A_FALL: "Stop and ask once one more failure would make the relationship fall.",
    Stop.AFTER_A_FALL: "Stop and ask if the relationship falls below where it is now.",
}
_IT_DEPENDS = "depends on the counts and the scenes left, so take advice again after each try."


def outline_of(visits: Sequence[Visit], house: HouseRules) -> Outline:
    """The outline of a plan that makes these choices, of which the first is its first move."""
    tries = [visit for visit in visits if visit.choice.move is Move.BEFRIEND]
    if not tries:
        return Outline()
    goal = min((v.friendship.relationship for v in visits), key=house.relationship_ladder.index)
    on_the_way = [
        visit
        for visit in visits
        if visit.scenes_left and not visit.is_first and visit.friendship.relationship != goal
    ]
    stop, others = _stop(on_the_way, visits[0].friendship, house)
    taking = _taking(tries, house)
    asks = [visit for visit in visits if visit.choice.move is Move.ASK]
    sentences = [f"Ask as soon as the relationship is {goal}, or when the scenes run out."]
    if stop:
        sentences.append(_STOP_WORDS[stop])
    if taking and any(visit.choice.take for visit in tries):
        sentences.append(f"To befriend, {taking}.")
    if any(visit.choice.take for visit in asks):
        sentences.append(f"To ask, {_taking(asks, house)}.")
    unsaid = ["whether to stop sooner"] if any(v.choice.move is Move.ASK for v in others) else []
    if not taking:
        takes = sorted({visit.choice.take for visit in tries if visit.choice.take})
        unsaid.append(f"when to take {listed(map(str, takes), 'or')}")
    if unsaid:
        sentences.append(f"The choice of {' and of '.join(unsaid)} {_IT_DEPENDS}")
    return Outline(goal, stop, tuple(sentences), not unsaid)


def _stop(
    visits: list[Visit], start: Friendship, house: HouseRules
) -> tuple[Stop | None, list[Visit]]:
    """The first sign at which the plan always asks, and the visits that do not show it."""
    index = house.relationship_ladder.index
    signs: dict[Stop, Callable[[Friendship], bool]] = {
        Stop.FIRST_FAILURE: lambda state: not state.last,
        Stop.BEFORE_A_FALL: lambda state: state.failures + 1 >= house.befriend_failures,
        Stop.AFTER_A_FALL: lambda state: index(state.relationship) > index(start.relationship),
    }
    # The plan begins by going on, so a sign that already shows cannot be its rule.
    if signs[Stop.BEFORE_A_FALL](start):
        del signs[Stop.BEFORE_A_FALL]
    for stop, shows in signs.items():
        if {visit.choice.move for visit in visits if shows(visit.friendship)} == {Move.ASK}:
            return stop, [visit for visit in visits if not shows(visit.friendship)]
    return None, visits


def _taking(visits: list[Visit], house: HouseRules) -> str:
    """When these checks take 5 or 10, if the relationship alone or the last try alone decides."""
    ladder = house.relationship_ladder
    after = {None: "on the first try", True: "after a success", False: "after a failure"}
    visits = sorted(visits, key=lambda visit: ladder.index(visit.friendship.relationship))
    by_rung = [str(visit.friendship.relationship) for visit in visits]
    by_last = [after[visit.friendship.last] for visit in visits]
    for lead, signs in (("while the relationship is ", by_rung), ("", by_last)):
        takes: dict[int | None, dict[str, None]] = {}
        for visit, sign in zip(visits, signs, strict=True):
            takes.setdefault(visit.choice.take, {})[sign] = None
        if len(takes) == 1:
            return "always " + (f"take {take}" if (take := visits[0].choice.take) else "roll")
        if sum(map(len, takes.values())) == len(set(signs)):
            parts = [f"take {n} {lead}{listed(when, 'or')}" for n, when in takes.items() if n]
            return "; ".join(parts + ["otherwise roll"] * (None in takes))
    return ""
