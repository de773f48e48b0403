"""The rules that a campaign may change."""

from collections.abc import Mapping
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr

from parley.errors import BadInputError
from parley.table import limits
from parley.table.words import Word, fold, listed

_SWITCH = {"on": "true", "yes": "true", "off": "false", "no": "false"}


class Ties(Word):
    SUCCEED = "succeed"
    FAIL = "fail"


class HouseRules(Struct, frozen=True, kw_only=True):
    """A campaign's house rules; the defaults are the rules as Parley rules them."""

    ties: Ties = Ties.SUCCEED
    bargain_base: int = 10
    befriend_base: int = 15
    plain_d6: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "ties", Ties(self.ties))
        limits.within(self.bargain_base, "bargain_base")
        limits.within(self.befriend_base, "befriend_base")

    def succeeds(self, margin: int) -> bool:
        """Whether a check succeeds, given its total less what it had to reach."""
        return margin > 0 or (margin == 0 and self.ties is Ties.SUCCEED)

    def changed(self, changes: Mapping[str, object]) -> Self:
        """These rules with some changed; values may be text, as in `{"plain_d6": "on"}`."""
        rules = msgspec.structs.asdict(self)
        for typed, value in changes.items():
            key, word = fold(typed).replace("-", "_"), fold(str(value))
            if key not in rules:
                raise BadInputError(
                    f"There is no house rule “{typed[:40]}”.", f"Use {listed(rules, 'or')}"
                )
            kind = type(rules[key])
            if kind is bool:
                word = _SWITCH.get(word, word)
            try:
                rules[key] = msgspec.convert(word, kind, strict=False)
            except msgspec.ValidationError:
                wanted = {bool: "on or off", int: "a whole number", Ties: "succeed or fail"}[kind]
                raise BadInputError(f"{key} cannot be “{word[:40]}”.", f"Use {wanted}") from None
        return type(self)(**rules)


STANDARD = HouseRules()
