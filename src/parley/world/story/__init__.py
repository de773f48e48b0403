"""What the world remembers: promises and lies."""

from parley.engine.rule_sets import RuleSet
from parley.world.story.rows import Promise, ToldLie

RULES = RuleSet("story", rows=[Promise, ToldLie])
