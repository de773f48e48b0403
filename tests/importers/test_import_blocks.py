"""Stat blocks and JSON shapes of our own invention, bad input, and input past the limits."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parley.errors import ParleyError
from parley.rulesets import RULEBOOK
from parley.storage.audit import audit
from tests.helpers.excess import EXCESSES
from tests.helpers.importing import imported, take
from tests.helpers.sampling import cases
from tests.helpers.states import borrowed, refused
from tests.importers.test_import_sheets import FORMS

FIFTH = """Toll Clerk
Medium humanoid (any race), lawful neutral
Armor Class 11
Hit Points 45(6d8+18)
Speed 30 ft.
STR DEX CON INT WIS CHA
9 (–1) 12 (+1) 16 (+3) 13 (+1) 8 (–1) 15 (+2)
Skills Deception +4, Insight +1
Challenge 1/2 (100 XP)
"""
MARKDOWN = """> ## Toll Clerk
> *Medium humanoid, lawful neutral*
> ___
> - **Armor Class** 11
> - **Hit Points** 45 (6d8 + 18)
> ___
> |STR|DEX|CON|INT|WIS|CHA|
> |:-:|:-:|:-:|:-:|:-:|:-:|
> |9 (-1)|12 (+1)|16 (+3)|13 (+1)|8 (-1)|15 (+2)|
> - **Skills** Deception +4, Insight +1
"""
THIRD = """Toll Clerk
Medium Humanoid (Human)
Hit Dice: 6d8+18 (45 hp)
Initiative: +1
Abilities: Str 9, Dex 12, Con 16, Int 13, Wis 8, Cha 15
Skills: Appraise +3, Bluﬀ +4, Sense
Motive +1, Spot –1
Feats: Dodge
Challenge Rating: 3
"""
PATHFINDER = """Toll Clerk CR 3
XP 800
Human expert 6
LN Medium humanoid (human)
DEFENSE
AC 11, touch 11, flat-footed 10
hp 45 (6d8+18)
STATISTICS
Str 9, Dex 12, Con 16, Int 13, Wis 8, Cha 15
Skills Bluff +4 (+8 about tolls), Sense Motive +1; Racial Modifiers +2 Diplomacy
"""
TRUE20 = """Toll Clerk
Type: 6th Level Humanoid (Expert 6)
Size: Medium
Abilities: Str -1, Dex +1, Con +3, Int +1, Wis -1, Cha +2
Skills: Bluff 2 (+4), Sense Motive 2 (+1)
"""
CALLOUT = """> [!note] The bridge
> ```statblock
> name: Toll Clerk
> hit_dice: 6d8 + 18
> stats: [9, 12, 16, 13, "8", 15]
> skillsaves:
>   - deception: 4
>   - Insight: 1
> ```
"""
ABILITIES = {"wis": {"value": 8}, "cha": {"value": 15}}
SHAPES = {
    "Open5e v1": {
        "results": [
            {"slug": "clerk", "name": "Toll Clerk", "hit_dice": "6d8+18", "wisdom": 8,
             "charisma": 15, "skills": {"deception": 4, "insight": 1}}
        ]
    },
    "Foundry pf1": {
        "name": "Toll Clerk", "type": "npc",
        "system": {"abilities": ABILITIES, "skills": {"blf": {"rank": 2}, "sen": {"rank": 2},
                                                      "per": {"rank": 6}}},
        "items": [{"type": "class", "system": {"level": n}} for n in (4, 2)],
    },
    "Foundry pf2e": {
        "name": "Toll Clerk", "type": "npc",
        "system": {"details": {"level": {"value": 6}}, "perception": {"mod": 1},
                   "abilities": {"wis": {"mod": -1}, "cha": {"mod": 2}},
                   "skills": {"deception": {"base": 4}}},
    },
}  # fmt: skip
CLERKS = {
    "5e": FIFTH,
    "5e, a value a line": FIFTH.replace(
        "STR DEX CON INT WIS CHA\n9 (–1) 12 (+1) 16 (+3) 13 (+1) 8 (–1) 15 (+2)",
        "STR\n9 (-1)\nDEX\n12 (+1)\nCON\n16 (+3)\nINT\n13 (+1)\nWIS\n8 (-1)\nCHA\n15 (+2)",
    ),
    "5e Markdown": MARKDOWN,
    "JSON in a code fence": f"```json\n{json.dumps(SHAPES['Open5e v1'])}\n```",
    "3.5": THIRD,
    "Pathfinder": PATHFINDER,
    "True20": TRUE20,
    "Statblocks": CALLOUT,
} | {name: json.dumps(shape) for name, shape in SHAPES.items()}
CARD = """Salt Witch
Human Mage (L: 2 Tidecaller)
M: 2 (D), D: 3, S: 5 ⮝
HP: 3/0, DEF: +3
Skills: Influence +4 (D), Domain: Tides +7 (A)
"""


@pytest.mark.parametrize("form", CLERKS)
def test_one_clerk_in_every_form(form):
    found, report = imported(CLERKS[form])
    assert found == {"Toll Clerk": (6, -1, 2, 2, 4, 1)}
    assert ("approximate" in str(report.derived)) == (form == "Foundry pf1")


def test_several_blocks_in_one_paste():
    blocks = [FIFTH, THIRD, CARD, PATHFINDER, TRUE20, MARKDOWN]
    pasted = "\n".join(block.replace("Toll", f"No{n}") for n, block in enumerate(blocks))
    found, report = imported(pasted)
    assert found.pop("Salt Witch") == (None,) * 6
    assert found == {f"No{n} Clerk": (6, -1, 2, 2, 4, 1) for n in (0, 1, 3, 4, 5)}
    assert report.skipped == ()


def test_an_osr_card(book):
    take(book, CARD)
    witch = book.card("Witch")
    assert (witch.mighty, witch.deft, witch.smart) == (2, 3, 5)
    assert (witch.advantage, witch.disadvantage) == (("smart",), ("mighty",))
    assert witch.skills == ("Influence", "Domain: Tides")


def test_a_dnd5e_hero_takes_proficiency_from_class_levels(book):
    system = {"abilities": ABILITIES, "skills": {"per": {"value": "2"}, "ins": {"value": 0.5}}}
    items = [{"type": "class", "system": {"levels": n}} for n in (3, 2)]
    take(book, json.dumps({"name": "Ash", "type": "character", "system": system, "items": items}))
    ash = book.card("Ash")
    assert (ash.hero, ash.level, ash.diplomacy, ash.bluff, ash.sense_motive) == (True, 5, 8, 2, 0)


def test_a_block_that_points_at_another_creature_is_reported():
    _, report = imported(CALLOUT + "\n```statblock\nmonster: Goblin\n```\n")
    assert [(s.where, "Goblin" in s.reason) for s in report.skipped] == [("line 11", True)]


@pytest.mark.parametrize("excess", EXCESSES)
def test_past_a_limit(book, excess):
    with refused(book, "limit", "limit"):
        take(book, EXCESSES[excess]())


SOUND = [t if isinstance(t, bytes) else t.encode() for t in [*CLERKS.values(), *FORMS.values()]]
SOUND.append(CARD.encode())
splinters = st.binary(max_size=4) | st.sampled_from(
    ["\n", '"', ",", "-", "1/0", "9" * 30, "(", "[", "{", ": ", "²", "٣", "\\ud800", "null", "*a"]
).map(str.encode)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


def characters_or_our_own_error(data):
    with borrowed() as campaign:
        added = ()
        with suppress(ParleyError):
            added = take(campaign, data).added
            assert added
        counts = campaign.read(lambda store: audit(store, RULEBOOK.read_report))
        assert counts["characters"] == len(added)


@settings(max_examples=cases(600))
@given(st.sampled_from(SOUND), st.data())
def test_a_mangled_file(sound, data):
    for _ in range(data.draw(st.integers(1, 4))):
        at, cut = data.draw(st.integers(0, len(sound))), data.draw(st.integers(0, 6))
        sound = sound[:at] + data.draw(splinters) + sound[at + cut :]
    characters_or_our_own_error(sound)


@settings(max_examples=cases(300))
@given(st.sampled_from(list(SHAPES.values())), st.data())
def test_any_value_anywhere_in_json(shape, data):
    def spoilt(value):
        if not isinstance(value, dict | list) or not data.draw(st.integers(0, 4)):
            return data.draw(junk)
        copy = value.copy()
        key = data.draw(st.sampled_from(list(copy if type(copy) is dict else range(len(copy)))))
        copy[key] = spoilt(copy[key])
        return copy

    characters_or_our_own_error(json.dumps(spoilt(shape)))
