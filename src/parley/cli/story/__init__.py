"""Commands for promises and lies."""

COMMANDS = {"Characters": {"promise": "promises", "lie": "lies"}}
