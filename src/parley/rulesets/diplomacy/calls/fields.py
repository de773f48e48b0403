"""The fields that Diplomacy's calls have in common."""

from collections.abc import Mapping, Sequence
from typing import Any

from parley.engine.requests import given_fields
from parley.engine.seating import Setting
from parley.storage.store import Store
from parley.world import names

_DICE_OF_A_LIE = ("bluff_die", "npc_die", "bluff_total")
DICE_FIELDS = frozenset(
    ["roll", "seed", "die", "dice", "total", "totals", "award", *_DICE_OF_A_LIE]
)
HELP_SETTINGS = (
    Setting("modifiers", "Modifiers", type="modifiers"),
    Setting("aid", "Who helps", type="lines"),
)


def whole_npcs(store: Store, npc: str | Sequence[str]) -> str | tuple[str, ...]:
    found = tuple(each.name for each in names.npcs_or_groups(store, npc))
    return found[0] if len(found) == 1 else found


def odds_facts(store: Store, question: Any, check: Any) -> Mapping[str, Any]:
    """Those of a question that is given the fields which it shares with the check."""
    shared = {k: v for k, v in given_fields(check).items() if k in question.__struct_fields__}
    facts: Mapping[str, Any] = question(**shared).answer(store, store.settings.house).facts
    return facts


def deal_setting(store: Store, name: str = "deal", label: str = "The deal") -> Setting:
    return Setting(name, label, tuple(store.settings.house.deal_ladder))
