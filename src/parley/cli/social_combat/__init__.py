"""Commands for Social Combat."""

COMMANDS = {
    "Social Combat": {"clock": "clocks", "downtime": "downtime"},
    "Luck and odds": {"spend": "clocks", "odds": "odds", "advise": "odds"},
    "The table": {"reveal": "clocks", "hide": "clocks"},
}
