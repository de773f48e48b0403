"""Ask now, or befriend first? The best policy, by backward induction."""

from fractions import Fraction
from math import lcm

from msgspec import Struct
from msgspec.structs import replace

from parley.diplomacy import Friendship, Lie, Outcome, Speaker, Target
from parley.diplomacy.befriending import starting_from
from parley.odds.bargains import bargain_odds
from parley.odds.tries import Tries
from parley.table import limits
from parley.table.house import STANDARD, HouseRules
from parley.table.words import Word

# One way to spend a scene: the 5 or 10 taken, if any, and the states it leads to, by index.
Option = tuple[int | None, list[tuple[int, int]]]


class Move(Word):
    ASK = "ask"
    BEFRIEND = "befriend"


class Policy(Struct, frozen=True):
    """The chance of `accepted` by asking `now`, and by the `best` use of the scenes.

    `risk` is the chance that the best policy ends up asking from a worse relationship than the
    present one. `first_take` is the 5 or 10 to take on the first move, or None to roll.
    `curve[n]` is `best` with n scenes to spend.
    """

    now: Fraction
    best: Fraction
    risk: Fraction
    first_move: Move
    first_take: int | None
    curve: list[float]


def ask_or_befriend(
    target: Target,
    speaker: Speaker,
    scenes: int,
    *,
    friendship: Friendship | None = None,
    deal: str | None = None,
    lie: Lie | None = None,
    house: HouseRules = STANDARD,
) -> Policy:
    """Spend up to so many scenes befriending, honestly and on an even deal, then ask.

    `speaker.take` is the most that the hero *may* take; every check picks its best option.
    Of equal chances the policy prefers to ask, and then the least risk.
    """
    limits.within(scenes, "The number of scenes", 0, limits.HORIZON)
    takes = [
        None,
        *(take for take in ((5, 10) if house.take_5 else (10,)) if take <= (speaker.take or 0)),
    ]
    ladder = house.relationship_ladder
    ways = {take: replace(speaker, take=take) for take in takes}
    asks = {
        each: _best_ask(replace(target, relationship=each), ways, deal, lie, house)
        for each in ladder
    }
    tries = {take: Tries(target, way, None, None, house) for take, way in ways.items()}
    whole = lcm(*(each.whole for each in tries.values()))
    start = starting_from(target, friendship, house)
    states, options = _reachable(start, tries, whole)

    # With n scenes left, chances and safeties are integers over scale = unit * whole**n.
    scale = lcm(*(chance.denominator for chance, _ in asks.values()))
    asking = {
        each: (
            int(chance * scale),
            scale * (ladder.index(each) <= ladder.index(start.relationship)),
        )
        for each, (chance, _) in asks.items()
    }
    values = [asking[state.relationship] for state in states]
    now, ask_take = asks[start.relationship]
    first, curve = (Move.ASK, ask_take), [float(now)]
    for _ in range(scenes):
        scale *= whole
        asking = {each: (chance * whole, safe * whole) for each, (chance, safe) in asking.items()}
        earlier = []
        for state, ways_on in zip(states, options, strict=True):
            best = ask = asking[state.relationship]
            move = Move.ASK, ask_take
            for take, moves in ways_on:
                chance = safe = 0
                for following, weight in moves:
                    chance += weight * values[following][0]
                    safe += weight * values[following][1]
                if chance > ask[0] and (chance, safe) > best:
                    best, move = (chance, safe), (Move.BEFRIEND, take)
            earlier.append(best)
            if state is start:
                first = move
        values = earlier
        curve.append(values[0][0] / scale)
    chance, safe = values[0]
    return Policy(now, Fraction(chance, scale), 1 - Fraction(safe, scale), *first, curve)


def _best_ask(
    target: Target,
    ways: dict[int | None, Speaker],
    deal: str | None,
    lie: Lie | None,
    house: HouseRules,
) -> tuple[Fraction, int | None]:
    chances = {
        take: bargain_odds(target, way, deal=deal, lie=lie, house=house).outcomes[Outcome.ACCEPTED]
        for take, way in ways.items()
    }
    take = max(chances, key=chances.__getitem__)
    return chances[take], take


def _reachable(
    start: Friendship, tries: dict[int | None, Tries], whole: int
) -> tuple[list[Friendship], list[list[Option]]]:
    """Every state in reach, the start first, and the options in each."""
    states, index = [start], {start: 0}
    options: list[list[Option]] = []
    while len(options) < len(states):
        state, ways_on = states[len(options)], []
        for take, way in tries.items():
            moves = []
            for following, weight in way.moves_from(state):
                if following not in index:
                    index[following] = len(states)
                    states.append(following)
                moves.append((index[following], weight * (whole // way.whole)))
            ways_on.append((take, moves))
        options.append(ways_on)
    return states, options
