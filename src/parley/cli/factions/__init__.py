"""Commands for groups of NPCs, deeds and motions."""

COMMANDS = {
    "Characters": {"group": "groups"},
    "The story": {"deed": "deeds"},
    "The table": {"reveal": "secrets", "hide": "secrets"},
}
