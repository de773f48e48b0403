"""House rules and the table's settings."""

from parley.engine.rule_sets import RuleSet
from parley.world.table_rules.changing import ChangeSettings, SetHouseRules

RULES = RuleSet("table rules", actions=[SetHouseRules, ChangeSettings])
