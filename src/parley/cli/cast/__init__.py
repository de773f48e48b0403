"""Commands for characters and how they stand."""

COMMANDS = {
    "Characters": {
        **dict.fromkeys(
            ["add", "edit", "rename", "remove", "list", "show", "refill"], "characters"
        ),
        "relate": "relationships",
        "hostile": "relationships",
    },
    "The table": dict.fromkeys(["reveal", "hide", "announce"], "secrets"),
}
