"""Commands for calls: checks that are set up and not yet rolled."""

COMMANDS = {"The table": {"call": "calls"}}
