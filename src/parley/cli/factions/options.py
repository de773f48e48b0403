"""Options that say how a group decides."""

from parley.cli.commands import Params
from parley.cli.options import text, word

DECIDES: Params = [
    word("--decides", ["led", "consensus", "alone"], "How a group decides"),
    text("--leader", "Who is in charge of a group.", "NPC"),
]
