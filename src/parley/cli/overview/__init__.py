"""Commands about the campaign as a whole."""

COMMANDS = {
    "The table": {"status": "status", "players": "players", "undo": "undoing", "redo": "undoing"}
}
