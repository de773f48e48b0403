"""Commands for Social Combat."""

COMMANDS = {
    "Social Combat": {"clock": "clocks"},
    "Luck and odds": {"spend": "clocks", "odds": "odds", "advise": "odds"},
    "The table": {"reveal": "clocks", "hide": "clocks"},
}
