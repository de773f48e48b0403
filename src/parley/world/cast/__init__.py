"""Adding and changing characters, setting how they stand, and showing them to the players."""

from parley.engine.rule_sets import RuleSet
from parley.world.cast.announcing import Announce
from parley.world.cast.editing import Add, Edit, Refill, Remove
from parley.world.cast.relating import Relate, TurnHostile
from parley.world.cast.revealing import RevealNpc, RevealRelationship
from parley.world.characters import Character
from parley.world.sightings import Sighting
from parley.world.standings import Standing

RULES = RuleSet(
    "cast",
    rows=[Character, Standing, Sighting],
    actions=[
        Add,
        Edit,
        Remove,
        Refill,
        Relate,
        TurnHostile,
        RevealNpc,
        RevealRelationship,
        Announce,
    ],
)
