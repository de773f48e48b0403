"""Commands for Diplomacy."""

COMMANDS = {
    "Diplomacy": dict.fromkeys(
        ["bargain", "counter", "changed", "reopen", "befriend", "negotiate", "combat", "stance"],
        "checks",
    ),
    "Luck and odds": {"spend": "checks", "odds": "odds", "advise": "odds"},
}
