"""Commands for promises and lies."""

COMMANDS: dict[str, dict[str, str]] = {}
