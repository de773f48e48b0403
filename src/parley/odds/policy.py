"""Ask now, or befriend first? The best plan, by backward induction."""

from fractions import Fraction
from functools import partial
from math import lcm

from msgspec import Struct
from msgspec.structs import replace

from parley.diplomacy import Friendship, Lie, Outcome, Speaker, Target
from parley.diplomacy.befriending import starting_from
from parley.odds import work
from parley.odds.bargains import bargain_odds
from parley.odds.outline import Choice, Move, Outline, Visit, outline_of
from parley.odds.tries import Tries
from parley.table import limits
from parley.table.house import STANDARD, HouseRules

# One way to spend a scene: the 5 or 10 taken, if any, and the states it leads to, by index.
Option = tuple[int | None, list[tuple[int, int]]]
# Four grades of a rolled try, each for the chance and the risk, and the tries that take 5 or 10,
# with room for a second plan, since advice compares one that may take 5.
_PRODUCTS_A_STATE = 24


class Policy(Struct, frozen=True):
    """The chance of `accepted` by asking `now`, and by the `best` use of the scenes.

    `risk` is the chance that the best policy ends up asking from a worse relationship than the
    present one. `first_take` is the 5 or 10 to take on the first move, or None to roll.
    `curve[n]` is `best` with n scenes to spend. `best` and `risk` hold only for a hero who
    keeps to the `plan`.
    """

    now: Fraction
    best: Fraction
    risk: Fraction
    first_move: Move
    first_take: int | None
    curve: list[float]
    plan: Outline = Outline()


class Plan:
    """What to do in every state, with any number of scenes left. See `ask_or_befriend`.

    The tries are honest and on an even deal, unless a `pretense` or a `befriending_deal` is given.
    """

    def __init__(
        self,
        target: Target,
        speaker: Speaker,
        scenes: int,
        *,
        friendship: Friendship | None = None,
        deal: str | None = None,
        lie: Lie | None = None,
        befriending_deal: str | None = None,
        pretense: Lie | None = None,
        house: HouseRules = STANDARD,
    ) -> None:
        self._target, self._house, self._scenes = target, house, scenes
        self._afresh = partial(
            Plan,
            speaker=speaker,
            deal=deal,
            lie=lie,
            befriending_deal=befriending_deal,
            pretense=pretense,
            house=house,
        )
        takes = [take for take in house.takes if take <= (speaker.take or 0)]
        ways = {take: replace(speaker, take=take) for take in [None, *takes]}
        # Of equally good tries the first is chosen, and one with no die is the simpler to follow.
        tries = {
            take: Tries(target, ways[take], befriending_deal, pretense, house)
            for take in reversed(ways)
        }
        self._whole = lcm(*(each.whole for each in tries.values()))
        work.check_turns(self._steps, scenes, "scenes", "with these house rules and helpers")
        self._asks = {
            rung: _best_ask(replace(target, relationship=rung), ways, deal, lie, house)
            for rung in house.relationship_ladder
        }
        self._states = [starting_from(target, friendship, house)]
        self._indexes = {self._states[0]: 0}
        self._options: list[list[Option]] = []
        self._explore(tries)
        # `_choices[left][state]` is 0 to ask, or one more than the index of the option to take.
        self._choices = [bytearray(len(self._states))]
        best, risk, curve = self._solve()
        first = self._choice(0, scenes)
        now, _ = self._asks[self._states[0].relationship]
        outline = outline_of(self._visits(), house)
        self.policy = Policy(now, best, risk, first.move, first.take, curve, outline)

    def choice(self, friendship: Friendship, scenes_left: int) -> Choice:
        """The best move from where befriending stands, the relationship included."""
        limits.within(scenes_left, "The number of scenes left", 0, self._scenes)
        if (state := self._indexes.get(friendship)) is not None:
            return self._choice(state, scenes_left)
        target = replace(self._target, relationship=friendship.relationship)
        policy = self._afresh(target, scenes=scenes_left, friendship=friendship).policy
        return Choice(policy.first_move, policy.first_take)

    def _choice(self, state: int, left: int) -> Choice:
        if chosen := self._choices[left][state]:
            return Choice(Move.BEFRIEND, self._options[state][chosen - 1][0])
        return Choice(Move.ASK, self._asks[self._states[state].relationship][1])

    def _steps(self, scenes: int) -> float:
        """The cost at its worst, which is the same whatever the hero may take."""
        house, growth = self._house, work.digits(self._whole)
        counts = house.befriend_successes * house.befriend_failures
        states = 2 * counts * (len(house.relationship_ladder) - 1)
        return work.walk_steps(_PRODUCTS_A_STATE * states, scenes, growth, growth)

    def _explore(self, tries: dict[int | None, Tries]) -> None:
        """Find every state in reach, and its options. Where no rung is better, there are none."""
        utmost = max(chance for chance, _ in self._asks.values())
        while len(self._options) < len(self._states):
            state, options = self._states[len(self._options)], []
            for take, way in tries.items() if self._asks[state.relationship][0] < utmost else ():
                moves = []
                for following, weight in way.moves_from(state):
                    if following not in self._indexes:
                        self._indexes[following] = len(self._states)
                        self._states.append(following)
                    moves.append((self._indexes[following], weight * (self._whole // way.whole)))
                options.append((take, moves))
            self._options.append(options)

    def _solve(self) -> tuple[Fraction, Fraction, list[float]]:
        """Fill in the choices, and give the start's chance, its risk, and its chance by scenes."""
        ladder = self._house.relationship_ladder
        rungs = [ladder.index(state.relationship) for state in self._states]
        # With n scenes left, chances and risks are integers over scale = unit * whole**n.
        scale = lcm(*(chance.denominator for chance, _ in self._asks.values()))
        asking = [int(chance * scale) for chance, _ in self._asks.values()]
        chances = [asking[rung] for rung in rungs]
        risks = [scale if rung > rungs[0] else 0 for rung in rungs]
        curve = [chances[0] / scale]
        for _ in range(self._scenes):
            scale *= self._whole
            asking = [chance * self._whole for chance in asking]
            later_chances, later_risks, choices = chances, risks, bytearray(len(rungs))
            chances = [asking[rung] for rung in rungs]
            risks = [scale if rung > rungs[0] else 0 for rung in rungs]
            for state, options in enumerate(self._options):
                for n, (_, moves) in enumerate(options, 1):
                    chance = risk = 0
                    for following, weight in moves:
                        chance += weight * later_chances[following]
                    better = chance > chances[state]
                    if not better and not (choices[state] and chance == chances[state]):
                        continue
                    for following, weight in moves:
                        risk += weight * later_risks[following]
                    if better or risk < risks[state]:
                        chances[state], risks[state], choices[state] = chance, risk, n
            self._choices.append(choices)
            curve.append(chances[0] / scale)
        return Fraction(chances[0], scale), Fraction(risks[0], scale), curve

    def _visits(self) -> list[Visit]:
        """Each state that a hero who keeps to the plan can come to, and each choice made there."""
        seen: dict[tuple[int, int, bool], int] = {}
        present = {0}
        for left in range(self._scenes, -1, -1):
            onward: set[int] = set()
            for state in present:
                chosen = self._choices[left][state]
                seen.setdefault((state, chosen, left == self._scenes), left)
                if chosen:
                    onward.update([to for to, _ in self._options[state][chosen - 1][1]])
            present = onward
        return [
            Visit(self._states[state], self._choice(state, left), left, first)
            for (state, _, first), left in seen.items()
        ]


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
    Of equal chances the policy prefers to ask, then the least risk, and then to take 10 or 5.
    """
    return Plan(
        target, speaker, scenes, friendship=friendship, deal=deal, lie=lie, house=house
    ).policy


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
