"""The parts of the world, which are in play whatever the rule sets."""

from parley.world import cast, factions, importing, table_rules, timeline

PARTS = (cast.RULES, factions.RULES, importing.RULES, table_rules.RULES, timeline.RULES)
