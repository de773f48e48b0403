"""What is in the middle of the players' display. It is chosen from their view alone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from parley.views.seats import SeenCall
from parley.world.cast.seen_npcs import SeenNpc
from parley.world.secrecy.rolls import SeenRoll
from parley.world.secrecy.shapes import SeenMotion

_ANSWERS = {
    "accepted": ("agrees", "agree"),
    "counter-offer": ("counters", "counter"),
    "refused": ("refuses", "refuse"),
    "talks are over": ("will hear no more", "will hear no more"),
    "offer": ("makes an offer", "make an offer"),
}
_TONES = {
    "good": (
        *("accepted", "counter-offer taken", "goes well", "prevails"),
        *("success", "critical success", "offer taken", "learns something", "learns two things"),
    ),
    "bad": (
        "refused",
        "talks are over",
        "goes badly",
        "is outdone",
        "failure",
        "critical failure",
        "learns nothing",
    ),
}


class Stage(NamedTuple):
    """The NPCs who are `talked_to`, and the `others` in the scene."""

    talked_to: list[SeenNpc]
    others: list[SeenNpc]


def stage_of(npcs: Iterable[SeenNpc], in_scene: Sequence[str], rolls: Sequence[SeenRoll]) -> Stage:
    """All who were in the scene's last check stand together, unless the GM has moved on."""
    known = {name: npc for npc in npcs for name in npc.names}

    def people(names: Iterable[str]) -> list[SeenNpc]:
        return list({known[name].name: known[name] for name in names if name in known}.values())

    met = people(name for roll in rolls for name in roll.npcs)
    present = people(in_scene)
    middle = met if not present or present[0] in met else present[:1]
    return Stage(middle, [npc for npc in present if npc not in middle])


class Voter(NamedTuple):
    name: str
    face: SeenNpc | None
    vote: str


def voters_in(npcs: Iterable[SeenNpc], motion: SeenMotion) -> list[Voter]:
    """In the order in which their votes were told."""
    faces = {name: npc for npc in npcs for name in npc.names}
    votes = dict.fromkeys(motion.in_favor, "for") | dict.fromkeys(motion.against, "against")
    names = dict.fromkeys([*motion.one_by_one, *sorted(votes)])
    return [Voter(name, faces.get(name), votes[name]) for name in names]


def answer_in(roll: SeenRoll, named: bool = True) -> str:
    """A told outcome as it is said aloud: `Voss counters`, or without the name `Counters`."""
    verbs = _ANSWERS.get(roll.outcome)
    if verbs and named and roll.npcs:
        return f"{roll.npcs[0]} {verbs[0]}" if len(roll.npcs) == 1 else f"They {verbs[1]}"
    words = verbs[0] if verbs else roll.outcome
    return words[:1].upper() + words[1:]


def tone_in(roll: SeenRoll) -> str:
    return next((tone for tone, outcomes in _TONES.items() if roll.outcome in outcomes), "mixed")


def is_against(rolls: Sequence[SeenRoll | SeenCall], npcs: Sequence[SeenNpc]) -> bool:
    """Whether these faces are just those in the check, which then need not name them."""
    return {name for roll in rolls for name in roll.npcs} == {npc.name for npc in npcs}
