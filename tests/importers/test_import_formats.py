"""What is particular to each program's files, on actors and notes of our own invention."""

import io
import json
import zipfile
from functools import reduce

import openpyxl
import pytest
import yaml

from parley.errors import ParleyError
from tests.helpers.importing import imported, said, take
from tests.importers.test_import_sheets import ods, xlsx

SCORES = {"wis": {"value": 12}, "cha": {"value": 14}}


def actor(system_id, system, *items, kind="npc", **more):
    stats = {"_stats": {"systemId": system_id}} if system_id else {}
    return {"name": "Ash", "type": kind, "system": system, "items": items} | stats | more


def item(kind, name="Thing", effects=(), **system):
    return {"type": kind, "name": name, "system": system, "effects": effects}


def read(document, **choices):
    """Ash's numbers and what was derived, which are the same from JSON and from YAML."""
    text = json.dumps(document)
    found, report = imported(text, **choices)
    assert imported(yaml.safe_dump(json.loads(text)), file="ash.yml", **choices)[0] == found
    return found["Ash"], "; ".join(report.derived.get("Ash", ()))


def effect(key, value, mode=2, **more):
    return {"transfer": True, "changes": [{"key": key, "mode": mode, "value": value}]} | more


def test_dnd5e_proficiency_goes_by_the_greater_of_rating_and_level():
    system = {"abilities": SCORES, "details": {"cr": 9}, "skills": {"per": {"value": 1}}}
    assert read(actor("dnd5e", system, item("class", levels=2)))[0] == (2, 1, 2, 6, 2, 1)
    assert read(actor("dnd5e", system, item("class", levels=13)))[0] == (13, 1, 2, 7, 2, 1)


def test_dnd5e_flat_bonuses_count_and_the_rest_are_named():
    system = {
        "abilities": SCORES,
        "details": {"cr": 1},
        "skills": {"dec": {"value": 0, "bonuses": {"check": "+2"}}},
        "bonuses": {"abilities": {"skill": "1"}},
    }
    luck = effect("system.bonuses.abilities.check", "1")
    items = [
        item(
            "equipment", "Circlet", [effect("system.abilities.wis.value", "19", 4)], equipped=True
        ),
        item("equipment", "Packed Stone", [luck], equipped=False),
        item("equipment", "Unattuned Stone", [luck], equipped=True, attunement="required"),
        item("spell", "Blessing", [luck | {"transfer": False}]),
        item("feat", "Knack", [effect("system.skills.per.bonuses.check", "1d4")]),
        item("feat", "Brawn", [effect("system.abilities.str.value", "@prof")]),
    ]
    numbers, derived = read(actor("dnd5e", system, *items))
    assert numbers == (1, 4, 2, 3, 5, 5)
    assert derived.endswith("not applied: Knack")


@pytest.mark.parametrize("as_effect", [False, True])
@pytest.mark.parametrize(
    ("path", "skills"),
    [
        ("rolls.ability.check.bonus", (5, 5, 4)),
        ("rolls.ability.skill.bonus", (5, 5, 4)),
        ("skills.dec.roll.bonus", (2, 5, 1)),
        ("abilities.cha.check.roll.bonus", (5, 5, 1)),
    ],
)
def test_the_bonuses_of_dnd5e_6(path, skills, as_effect):
    system = json.loads(json.dumps({"abilities": SCORES, "details": {"cr": 1}}))
    *parents, leaf = path.split(".")
    if not as_effect:
        reduce(lambda data, key: data.setdefault(key, {}), parents, system)[leaf] = "3"
    effects = [effect(f"system.{path}", "3", mode=2.0)] * as_effect
    assert read(actor("dnd5e", system, effects=effects))[0][3:] == skills


@pytest.mark.parametrize("value", ["@abilities.wis.mod", "+max(1, @abilities.wis.mod)"])
def test_an_effect_that_adds_an_abilitys_modifier(value):
    glamour = effect("system.abilities.cha.bonuses.check", value)
    wiser = effect("system.abilities.wis.value", "4")
    system = {"abilities": SCORES, "details": {"cr": 1}}
    assert read(actor("dnd5e", system, effects=[glamour, wiser]))[0] == (1, 3, 2, 5, 5, 3)


@pytest.mark.parametrize(
    ("formula", "ranks", "bonus"),
    [
        ("2 + if(gte(@skills.dip.rank, 10), 2)", 10, 4),
        ("if(gte(@skills.dip.rank, 10), 6, 3)", 9, 3),
        ("@skills.dip.rank >= 10 ? 4 : 2", 10, 4),
    ],
)
def test_a_pf1_feat_that_grows_with_ranks(formula, ranks, bonus):
    system = {"abilities": SCORES, "skills": {"dip": {"rank": ranks}}}
    feat = item("feat", changes=[{"target": "skill.dip", "formula": formula}])
    assert read(actor("pf1", system, feat))[0][3] == 2 + ranks + bonus


def test_a_pf2e_classes_chosen_key_ability_wins():
    system = {"details": {"level": {"value": 1}}, "build": {"attributes": {"boosts": {}}}}
    rogue = item("class", keyAbility={"value": ["dex"], "selected": "cha"})
    assert read(actor("pf2e", system, rogue, kind="character"))[0][2] == 1


@pytest.mark.parametrize(
    ("file", "text", "kind"),
    [
        ("ash.por", "<?xml version='1.0'?><document><name>Ash</name></document>", "<document>"),
        ("ash.txt", "<character>\n<name>Ash</name>\nWis 12</character>", "XML from another"),
        ("ash.html", "<!DOCTYPE html>\n<h1>Ash</h1>", "a web page"),
        ("ash.rtf", "{\\rtf1 Ash}", "rich text"),
        ("ash.toml", "[Ash]\nwis = 12", "a .toml file"),
        ("ash.xml", "<!DOCTYPE root [<!ENTITY a 'b'>]><root>&a;</root>", "cannot be read as XML"),
        ("ash.json", '{"name": "Ash", "race": "elf", "sheet": {"wis": 12}}', "does not read"),
    ],
)
def test_a_structured_file_that_is_unknown_is_not_read_as_prose(file, text, kind):
    with pytest.raises(ParleyError, match=kind):
        imported(text, file=file)


def test_a_fantasy_grounds_npc_of_pathfinder_2e_has_modifiers():
    tags = {"name": "Ash", "level": 0, "willsave": 6, "wisdom": 3, "charisma": -1, "senses": "+7"}
    npc = "".join(f"<{tag}>{value}</{tag}>" for tag, value in tags.items())
    assert imported(f"<root><npc>{npc}</npc></root>")[0] == {"Ash": (0, 3, -1, -1, -1, 7)}


def test_a_fantasy_grounds_hero_cut_from_a_campaign_comes_once():
    hero = "<name>Ash</name><classes><id-00001><level>3</level></id-00001></classes>"
    for tag in ("id-00001", "character"):
        found, _ = imported(f"<root><{tag}>{hero}</{tag}></root>")
        assert {name: row[0] for name, row in found.items()} == {"Ash": 3}


def test_fantasy_grounds_npcs_in_a_campaign():
    npc = (
        "<name>Ash</name><hd>(4d8+4)</hd><cr>1</cr><skills>Deception +5, Insight +3</skills>"
        "<abilities><wisdom><score>12</score></wisdom><charisma><score>14</score></charisma>"
    )
    text = f"<root><npc><category><id-00001>{npc}</abilities></id-00001></category></npc></root>"
    assert imported(text, file="db.xml")[0] == {"Ash": (4, 1, 2, 2, 5, 3)}


@pytest.mark.parametrize("typed", [str, str.upper, lambda word: f" {word.replace('-', '  ')}. "])
def test_dnd_beyond_counts_only_the_items_that_are_worn(typed):
    def modifier(kind, about, value=None, source=0):
        return {"type": typed(kind), "subType": typed(about), "value": value, "componentId": source}

    hero = {
        "name": "Ash",
        "stats": [{"id": 5, "value": 12}, {"id": 6, "value": 14}],
        "classes": [{"level": 3}, {"level": 2}],
        "inventory": [{"equipped": n == 1, "definition": {"id": n}} for n in (1, 2)],
        "modifiers": {
            "class": [
                modifier("expertise", "persuasion"),
                modifier("half-proficiency", "ability-checks"),
            ],
            "item": [modifier("set", "wisdom-score", 19, 1), modifier("bonus", "deception", 5, 2)],
        },
    }
    assert imported(json.dumps({"data": hero}))[0] == {"Ash": (5, 4, 2, 8, 3, 5)}


def test_a_pf1_pack_source_leaves_out_its_defaults():
    system = {"abilities": {"cha": {"value": 14}}, "skills": {"dip": {"rank": 2}}}
    persuasive = {"target": "skill.dip", "formula": "2 + if(gte(@skills.dip.rank, 10), 2)"}
    items = [
        item("class", classSkills={"dip": True, "sen": True}),
        item("class", level=3, subType="racial"),
        item("class", level=5, subType="mythic"),
        item("feat", changes=[persuasive]),
        item("race", changes=[{"target": "cha", "formula": "2", "type": "racial"}]),
        item("buff", changes=[{"target": "wis", "formula": "4"}], active=False),
        item("feat", "Lore", changes=[{"target": "skills", "formula": "@attributes.hd.total"}]),
    ]
    numbers, derived = read(actor(None, system, *items))
    assert numbers == (4, 0, 3, 10, 3, 0)
    assert derived.endswith("not applied: Lore")


@pytest.mark.parametrize(
    ("adjustment", "level", "numbers"),
    [
        ("elite", 3, (4, 1, 2, 11, 4, 9)),
        ("elite", 0, (2, 1, 2, 11, 4, 9)),
        ("weak", 3, (2, 1, 2, 7, 0, 5)),
        ("weak", 1, (-1, 1, 2, 7, 0, 5)),
    ],
)
def test_pf2e_adjustments(adjustment, level, numbers):
    system = {
        "details": {"level": {"value": level}},
        "attributes": {"adjustment": adjustment},
        "abilities": {"wis": {"mod": 1}, "cha": {"mod": 2}},
        "skills": {"diplomacy": {"base": 9}},
        "perception": {"mod": 7},
    }
    assert read(actor(None, system)) == (numbers, f"with the {adjustment} adjustment")


def test_a_pf2e_heros_partial_boosts_and_granted_ranks():
    boosts = {"1": ["cha"], "5": ["cha"], "10": ["cha"]}
    system = {"details": {"level": {"value": 5}}, "build": {"attributes": {"boosts": boosts}}}
    slot = {"0": {"value": ["cha"]}}
    mask = {"key": "FlatModifier", "selector": "deception", "type": "item", "value": 1}
    items = [
        item("ancestry", boosts=slot, flaws={"0": {"value": ["wis"]}}),
        item("background", boosts=slot, trainedSkills={"value": ["diplomacy"]}),
        item("class", keyAbility={"value": ["cha"]}, perception=1),
        item("feat", subfeatures={"proficiencies": {"perception": {"rank": 2}}}),
        item("equipment", rules=[mask, mask]),
    ]
    assert read(actor(None, system, *items, kind="character"))[0] == (5, -1, 4, 11, 5, 8)


def test_the_stated_system_is_trusted_and_an_unclear_one_is_asked_for():
    skills = {"ins": {"value": 1}}
    assert read(actor("swade", {"abilities": SCORES, "skills": skills}))[0] == (None, 1, 2, 2, 2, 1)
    with pytest.raises(ParleyError, match="Say which Foundry system"):
        read(actor(None, {"abilities": SCORES}))
    assert read(actor(None, {"abilities": SCORES}), system="pf1")[0][1:3] == (1, 2)


def test_an_actor_of_another_system_brings_its_name_and_says_so(book):
    kinds = {"Ash": "character", "Elm": "mook", "Barge": "vehicle"}
    actors = [actor("fate", {}, kind=kind, name=name, token={}) for name, kind in kinds.items()]
    report = take(book, json.dumps([*actors, item("weapon")]), "actors.json")
    assert (report.added, len(report.skipped), book.card("Ash").hero) == (("Ash", "Elm"), 2, False)
    assert "Ash, Elm, level: Parley does not know fate" in said(report)
    assert "Ash, hero: It may be a player's hero" in said(report)


def test_another_systems_level_and_abilities_come_in_marked():
    system = {"level": {"value": 2}, "abilities": {"wis": {"base": 14}, "cha": {"mod": -1}}}
    found, report = imported(json.dumps(actor("shadowdark", system)), file="ash.json")
    assert found["Ash"][:3] == (2, 2, -1)
    assert {each.field for each in report.unsure} == {"level", "wisdom", "charisma"}


def test_only_the_last_line_about_an_actor_counts():
    def line(name, mark, level):
        system = {"details": {"cr": level}, "attributes": {"hp": {"formula": "14*12"}}}
        return json.dumps(actor("dnd5e", system, name=name, _id=mark))

    gone = json.dumps({"$$deleted": True, "_id": "b"})
    lines = [line("Ash", "a", 1), line("Elm", "b", 2), line("Ash Vale", "a", 3), gone]
    found, report = imported("\n".join(lines), file="actors.db")
    assert {name: row[0] for name, row in found.items()} == {"Ash Vale": 3}
    assert [each.why for each in report.unsure] == ["Hit Dice “14*12” cannot be read."]


def test_yaml_as_people_type_it():
    text = "npcs:\n\t- name: Ash\n\t  wisdom: 14\n\t- name: Elm\n\t  level: 2\n"
    found = imported(text, file="town.yaml")[0]
    assert {name: row[:2] for name, row in found.items()} == {"Ash": (None, 2), "Elm": (2, None)}
    assert read(actor("DnD5e", {"abilities": SCORES}, kind="NPC"))[0][1] == 1
    mixed = "name: Ash\nstats:\n  more:\n    cha: 9\n\twis: 14\n"
    for text, cause in (("", "It is empty"), (mixed, "at line 5")):
        with pytest.raises(ParleyError, match=cause):
            imported(text, file="town.yaml")


def test_the_pathfinder_2e_creature_layout():
    block = """```statblock
layout: Pathfinder 2e Creature Layout
name: Ash
level: Creature 4
modifier: 12
languages: [[Common]], [[Sylvan]]
skills:
  - Deception: +9 (+11 in disguise)
attributes:
  - str: 4
  - wis: 6
  - cha: 1
```"""
    assert imported(block)[0] == {"Ash": (4, 6, 1, 1, 9, 12)}


def test_a_note_about_one_person(book):
    note = "---\ntags: [npc]\nrole: smith\nfaction: [[Guild]]\nattitude: hostile\n---\n## Looks\n"
    take(book, note, "people/Ash Vale.md")
    ash = book.card("Ash Vale")
    assert (ash.attitude, ash.note) == ("enemy", "Role: smith")
    assert [group.members for group in book.groups() if group.name == "Guild"] == [("Ash Vale",)]


def test_markdown_tables_each_have_their_own_header():
    note = (
        "| Name | Role |\n|---|---|\n| [[people/Ash|Ash]] | smith |\n| **Elm** | scout |\n\n"
        "| Item | Price |\n|---|---|\n| Rope | 1 |\n\n| Level | NPC |\n|---|---|\n| 3 | Oak |\n"
    )
    found, report = imported(note)
    assert ({name: row[0] for name, row in found.items()}, report.skipped) == (
        {"Ash": None, "Elm": None, "Oak": 3},
        (),
    )


def test_a_table_of_things_is_no_list_of_people():
    with pytest.raises(ParleyError, match="No character"):
        imported("| Name | Damage |\n|---|---|\n| Club | 1d4 |\n")


def test_characters_in_columns():
    found, _ = imported("Name,Ash,Elm\nLevel,2,3\nWis mod,1,0\n")
    assert {name: row[:2] for name, row in found.items()} == {"Ash": (2, 1), "Elm": (3, 0)}


@pytest.mark.parametrize("as_html", [False, True])
def test_a_stat_table_with_a_creature_in_each_column(as_html):
    scores = "Str 9, Dex 9, Con 9, Int 9, Wis {}, Cha 10"
    rows = [
        ["", "Imp", "Elder Imp"],
        ["", "Tiny Outsider", "Small Outsider"],
        ["Hit Dice:", "3d8 (13 hp)", "7d8 (31 hp)"],
        ["Abilities:", scores.format(12), scores.format(16)],
    ]
    html = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    found, _ = imported(html if as_html else "\n".join(map("\t".join, rows)))
    assert {name: row[:2] for name, row in found.items()} == {"Imp": (3, 1), "Elder Imp": (7, 3)}


BROKEN = [["Name", "Cha mod", "Diplomacy"], ["Ash", 1, "#REF!"], ["Elm", 1, 7]]


def as_calc_saves_an_error():
    cell = b'office:value-type="string"><text:p>#REF!'
    error = b'office:value-type="string" office:string-value="" calcext:value-type="error">'
    with zipfile.ZipFile(io.BytesIO(ods(BROKEN))) as old:
        assert cell in old.read("content.xml")
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(cell, error + b"<text:p>#REF!"))
    return packed.getvalue()


@pytest.mark.parametrize("saved", [lambda: xlsx(BROKEN), as_calc_saves_an_error])
def test_a_formula_error_is_not_an_empty_cell(saved):
    found, report = imported(saved())
    assert list(found) == ["Elm"]
    assert "“Diplomacy” holds the formula error #REF!" in report.skipped[0].reason


def test_a_hidden_sheet_is_left_out():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(*([["Name", "Level"], [n, 1]] for n in "AB"))))
    book.worksheets[1].sheet_state = "hidden"
    book.save(saved := io.BytesIO())
    found, report = imported(saved.getvalue())
    assert list(found) == ["A"] and "It is hidden" in said(report)


def test_a_number_with_an_exponent_and_a_space_that_does_not_break():
    assert imported("Name,Level\nOld\xa0Ash,1.2e+01\n")[0]["Old Ash"][0] == 12


def test_a_statblock_copied_from_a_web_page():
    block = "```statblock\nname: Old Ash\nlevel: 2\nstats: [9, 9, 9, 9, 14, 8]\n```"
    assert imported(block.replace(" ", "\xa0"))[0]["Old Ash"][:3] == (2, 2, -1)
