"""Whole names for a call's body, and a call's own name."""

from collections.abc import Sequence

from parley.engine.rule_sets import Rulebook
from parley.storage.store import Store
from parley.table.words import listed, some_of
from parley.world import names
from parley.world.aid import helpers_named
from parley.world.calls.bodies import body_of, kind_of, read_check
from parley.world.calls.rows import Call
from parley.world.characters import Character


def whole_hero(store: Store, typed: str) -> str:
    return names.character(store, typed, hero=True).name if typed else ""


def whole_helpers(store: Store, aid: Sequence[str]) -> tuple[str, ...]:
    """A helper who is only a bonus stays as typed."""
    helpers = zip(helpers_named(store, aid), aid, strict=True)
    return tuple(helper.name if helper.id else typed for helper, typed in helpers)


def names_of(store: Store, characters: Sequence[int]) -> list[str]:
    return [store.get(Character, n).name for n in characters]


def known_among(store: Store, npcs: Sequence[int]) -> list[Character]:
    """Those whom the players know, by name."""
    found = (store.get(Character, n) for n in npcs)
    return sorted((each for each in found if each.known), key=lambda each: each.key)


def hero_of(store: Store, rules: Rulebook, call: Call) -> str:
    if not call.kind:
        return listed(names_of(store, [call.proposer] if call.proposer else []))
    kind = kind_of(rules, call)
    return kind.hero_of(store, read_check(kind, body_of(store, kind, call)))


def title_of(store: Store, rules: Rulebook, call: Call) -> str:
    """As in `Mira's bargain with Captain Voss about the toll`. It is for the GM."""
    hero = hero_of(store, rules, call)
    title = kind_of(rules, call).title if call.kind else "proposal"
    whom = f" with {some_of(names_of(store, call.npcs))}" if call.npcs else ""
    about = f" about {topic}" if (topic := call.body.get("about")) else ""
    whose = f"{hero}'s" if hero else "any hero's"
    return f"{whose} {title}{whom}{about}"
