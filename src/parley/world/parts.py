"""The parts of the world, which are in play whatever the rule sets."""

from parley.world import calls, cast, factions, importing, story, table_rules, timeline

PARTS = (
    calls.RULES,
    cast.RULES,
    factions.RULES,
    importing.RULES,
    story.RULES,
    table_rules.RULES,
    timeline.RULES,
)
