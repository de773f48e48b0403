"""Commands for groups of NPCs, deeds and motions."""

COMMANDS = {
    "Characters": {"group": "groups"},
    "Diplomacy": {"motion": "motions"},
    "Luck and odds": {"odds": "motions"},
    "The story": {"deed": "deeds"},
    "The table": {"reveal": "secrets", "hide": "secrets"},
}
