"""Commands for campaign files, and for starting out."""

COMMANDS = {
    "Start": {"open": "serving", "demo": "starting", "new": "starting", "serve": "serving"},
    "Files": {
        **dict.fromkeys(["export", "restore", "backup", "check"], "keeping"),
        "completion": "completion",
    },
}
