"""Commands for time and the journal."""

COMMANDS = {
    "The story": {
        "scene": "scenes",
        "advance": "scenes",
        "note": "journal",
        "share": "journal",
        "log": "journal",
    },
    "Files": {"export": "recaps"},
}
