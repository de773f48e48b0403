"""Groups of NPCs."""

from parley.engine.rule_sets import RuleSet
from parley.world.characters import Withdrawn
from parley.world.factions.membership import RemoveGroup, SaveGroup, leave_groups
from parley.world.groups import Group, Tie

RULES = RuleSet(
    "factions",
    rows=[Group, Tie],
    actions=[SaveGroup, RemoveGroup],
    listeners={Withdrawn: leave_groups},
)
