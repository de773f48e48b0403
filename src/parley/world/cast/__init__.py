"""Adding and changing characters, setting how they stand, and showing them to the players."""

from parley.engine.rule_sets import RuleSet
from parley.lazy import lazy_imports

with lazy_imports(globals()):
    from parley.world.cast.editing import Add, Edit, Refill, Remove
    from parley.world.cast.history import FormerLadder, remember_ladder
    from parley.world.cast.relationships import (
        AddReason,
        EditReason,
        Relate,
        StrikeReason,
        TurnHostile,
    )
    from parley.world.cast.retiring import Retire, RevealRetirement, Unretire
    from parley.world.cast.revealing import RevealNpc, RevealRelationship
    from parley.world.cast.secrets import People
    from parley.world.cast.seen_npcs import Relationships, tell_what_followed
    from parley.world.characters import Character
    from parley.world.house_rules import HouseChanged
    from parley.world.secrecy.sightings import OutcomeTold
    from parley.world.standings import Standing

RULES = RuleSet(
    "cast",
    rows={
        "characters": Character,
        "standings": Standing,
        "former_ladders": FormerLadder,
    },
    actions=[
        Add,
        Edit,
        Remove,
        Retire,
        Unretire,
        Refill,
        Relate,
        AddReason,
        EditReason,
        StrikeReason,
        TurnHostile,
        RevealNpc,
        RevealRelationship,
        RevealRetirement,
    ],
    tellables={"characters": People, "standings": Relationships},
    listeners={HouseChanged: remember_ladder, OutcomeTold: tell_what_followed},
)
