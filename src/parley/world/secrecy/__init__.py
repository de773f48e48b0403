"""What the players know. All that reaches them is decided here, by four rules.

1. As last told. They see each thing as it was when they were told of it. What the GM does to it
   directly they see at once, and what follows from an action waits (`untold`, `causes`).
2. Who was seen is decided once, and stored with the check, call or vote (`known`).
3. No number comes from the unseen (`rolls`, `points`).
4. The GM sees it first, by a comparison of their view before and after (`comparing`).

A mask is someone apart under all four, until it is unmasked (`masks`).

A part of the world or a rule set adds a kind of thing that can be told with a `Tellable`.
"""

from parley.engine.reports import Line
from parley.engine.rule_sets import RuleSet
from parley.engine.turn import Turn
from parley.lazy import lazy_imports, loaded
from parley.storage.rows import above

with lazy_imports(globals()):
    from parley.engine.playing import Finished, Played
    from parley.world.characters import Character
    from parley.world.secrecy.checks import Checks
    from parley.world.secrecy.comparing import TableSettings, compare
    from parley.world.secrecy.masks import keep_faces_alike
    from parley.world.secrecy.news import News, Notices
    from parley.world.secrecy.sightings import Sighting
    from parley.world.secrecy.untold import Announce


def _follow_masks(turn: Turn, event: "Played") -> list[Line]:
    """What a mask does is in its person's history, and what changes one face changes them all."""
    masks = turn.store.find(loaded(Character), mask_of=above(0), order="")
    turn.mentions |= {mask.person for mask in masks if mask.id in turn.mentions}
    may_differ = masks and turn.store.has_changed("characters", "standings")
    return keep_faces_alike(turn, masks) if may_differ else []


RULES = RuleSet(
    "secrecy",
    rows={"sightings": Sighting, "news": News},
    actions=[Announce],
    tellables={"sightings": Checks, "news": Notices, "settings": TableSettings},
    listeners={
        Played: _follow_masks,
        Finished: compare,
    },
)
