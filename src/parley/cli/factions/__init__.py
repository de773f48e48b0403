"""Commands for groups of NPCs."""

COMMANDS = {"Characters": {"group": "groups"}}
