"""The options that Social Combat's checks and questions share."""

from parley.cli.commands import Params
from parley.cli.options import MODIFIERS, flag, number, text, who, word
from parley.social_combat import Attribute

A_CLOCK: Params = [
    who("hero", required=False),
    who("npc", required=False),
    text("--goal", "Pick among several clocks by goal."),
    number("--clock", "Pick a clock by the number that `status` shows."),
]
EFFORT: Params = [
    word("--attribute", Attribute, "The hero's attribute"),
    text("--skill", "A fitting skill that the hero has: +2.", "SKILL"),
    flag("--advantage", "Roll two dice and keep the higher."),
    flag("--disadvantage", "Roll two dice and keep the lower."),
    MODIFIERS,
    text("--aid", "A hero who helps, which gives advantage.", "HERO", many=True),
    flag("--count-help", "Helpers give +1 each instead of advantage."),
    text("--tag tags", "A story tag: +2.", many=True),
    text("--weakness weaknesses", "A weakness tag: -2.", many=True),
]
