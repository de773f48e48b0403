"""The rule sets, each one folder of play."""

from parley.engine.rule_sets import Rulebook
from parley.rulesets import diplomacy, social_combat
from parley.world.parts import PARTS

RULE_SETS = (diplomacy.RULES, social_combat.RULES)
RULEBOOK = Rulebook([*PARTS, *RULE_SETS])
