"""What a hero's befriending is for, which decides when it is time to stop and ask."""

import msgspec
from msgspec.structs import replace

from parley.diplomacy import Speaker
from parley.errors import LimitError
from parley.odds import Move, Plan, chance_words
from parley.rulesets.diplomacy.conversations import Conversation
from parley.rulesets.diplomacy.reports import Aim, Approach, BefriendReport
from parley.rulesets.diplomacy.wording import a_deal
from parley.storage.changes import checks_that_changed
from parley.storage.store import Store
from parley.table.words import counted
from parley.world.sightings import Sighting

BEFRIENDING = "Befriending"
USUAL_SCENES = 10
# This advice comes with every try, so it looks no further ahead than is quick.
_MOST_SCENES = 50


def standing_aim(store: Store, talk: Conversation) -> Aim:
    """The aim of this hero's last try on this NPC, unless its scenes have run out."""
    npc = talk.only_npc
    if (scene := talk.standings[npc.id].tried) is None:
        return Aim()
    tries = store.find(Sighting, scene=scene, what=BEFRIENDING, hero=talk.hero.id, order="-id")
    last = next((each for each in tries if each.npcs == (npc.id,)), None)
    entries = checks_that_changed(store, Sighting, last.id) if last else []
    if not entries:
        return Aim()
    aim = msgspec.json.decode(entries[-1].report, type=BefriendReport).aim.a_scene_on()
    if aim.scenes == 0:
        return Aim()
    return aim if aim.toward and aim.toward in talk.house.deal_ladder else replace(aim, toward=None)


def time_to_ask(talk: Conversation, approach: Approach, aim: Aim) -> str:
    """One line once befriending has begun and more of it would not better the bargain's chance.

    With no aim the hero may want only the friendship, so it is said just where a failure has put
    an uncertain bargain at risk.
    """
    npc = talk.only_npc
    so_far, toward = talk.friendship(npc), talk.house.deal_ladder.read(aim.toward)
    aimless = aim == Aim()
    if so_far.last is None or (aimless and so_far.last):
        return ""
    scenes = USUAL_SCENES if aim.scenes is None else min(aim.scenes, _MOST_SCENES)
    try:
        policy = Plan(
            talk.target(npc),
            _with_freedom(approach.speaker, aim),
            scenes,
            friendship=so_far,
            deal=toward,
            befriending_deal=approach.deal,
            pretense=approach.lie,
            house=talk.house,
        ).policy
    except LimitError:
        # Advice that is too much work to give must not stop the check.
        return ""
    if policy.first_move is not Move.ASK or not policy.now or (aimless and policy.now == 1):
        return ""
    move = (
        "Time to stop, and to ask once talks reopen" if npc.talks_closed else "Time to stop and ask"
    )
    taking = f", taking {policy.first_take}" if policy.first_take else ""
    chance = f"{move}{taking}: {a_deal(toward)} has {chance_words(policy.now)}"
    if not scenes:
        return f"{chance}, and no scenes are left."
    more = counted(scenes, "more scene")
    return f"{chance}, and up to {more} of befriending would not better that."


def _with_freedom(speaker: Speaker, aim: Aim) -> Speaker:
    """A hero who has just taken 5 or 10 may do so again."""
    return replace(speaker, take=max(speaker.take or 0, aim.may_take or 0) or None)
