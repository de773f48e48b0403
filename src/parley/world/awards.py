"""What the GM awards for the roleplay, in place of a check."""

from parley.engine.reports import Line
from parley.errors import BadInputError
from parley.table.words import Word

AWARDED = Line("Check", "none: the GM awards this for the roleplay")


class Award(Word):
    SUCCESS = "success"
    FAILURE = "failure"


def check_no_dice(*dice: object) -> None:
    if any(each is not None for each in dice):
        raise BadInputError(
            "An awarded result takes no dice and no total.", "Give one or the other"
        )
