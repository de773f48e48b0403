"""Scenes, game time and notes."""

from parley.engine.rule_sets import RuleSet
from parley.world.news import News
from parley.world.timeline.notes import Note, RevealNote
from parley.world.timeline.scenes import Advance, NewScene

RULES = RuleSet("timeline", rows=[News], actions=[NewScene, Advance, Note, RevealNote])
