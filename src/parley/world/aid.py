"""The heroes who help with a check."""

import re
from collections.abc import Sequence

from parley.errors import BadInputError, RuleError
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import fold
from parley.world import names
from parley.world.characters import Character


def helpers_named(store: Store, aid: Sequence[str]) -> tuple[Character, ...]:
    """Heroes by name. A bare number is the Diplomacy bonus of a helper who has no sheet."""
    limits.within(len(aid), "The number of helpers", 0, limits.CROWD)
    found = []
    for name in aid:
        if re.fullmatch(r"[+-]?\d{1,9}", name) and not names.exactly(store, fold(name)):
            bonus = limits.within(int(name), "A helper's bonus")
            found.append(Character(name="a helper", key="", diplomacy=bonus))
        elif (helper := names.character(store, name, hero=True)) in found:
            raise BadInputError(f"{helper.name} can help only once.")
        else:
            found.append(helper)
    return tuple(found)


def self_aid_prohibitions(hero: Character, helpers: Sequence[Character]) -> list[RuleError]:
    bar = RuleError("self_aid", f"{hero.name} cannot aid their own check.", "Name another hero")
    return [bar] if hero in helpers else []
