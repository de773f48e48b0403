"""Motions: one topic before a group whose members each vote."""

from parley.engine.rule_sets import RuleSet

RULES = RuleSet("motions")
