"""Commands for characters and how they stand."""

COMMANDS = {
    "Characters": {
        **dict.fromkeys(
            ["add", "edit", "rename", "retire", "unretire", "remove", "list", "show", "refill"],
            "characters",
        ),
        "relate": "relationships",
        "reason": "reasons",
        "hostile": "relationships",
    },
    "The table": dict.fromkeys(["reveal", "hide", "announce"], "secrets"),
}
