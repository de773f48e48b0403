"""Commands for files of characters."""

COMMANDS = {"Characters": {"import": "reading"}, "Files": {"export": "sheets"}}
