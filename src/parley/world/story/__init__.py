"""What the world remembers: promises and lies."""

from parley.engine.rule_sets import RuleSet

RULES = RuleSet("story")
