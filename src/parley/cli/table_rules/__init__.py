"""Commands for house rules and the table's settings."""

COMMANDS = {"The table": {"house": "settings", "settings": "settings"}}
