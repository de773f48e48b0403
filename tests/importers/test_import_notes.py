"""Notes and pastes that people format by hand: who is in them, and what is doubtful."""

from pathlib import Path

import pytest

from parley.campaign import Import
from parley.importers import read_bytes, read_paths
from tests.helpers.importing import imported, said, take
from tests.helpers.states import refused

SCORES = "Str 10, Dex 12, Con 11, Int 13, Wis 14, Cha 16"
PAIR = ["Dora Finch", "Hob"]
PLAYERS = ["Priya", "Tomasz", "Ingrid"]


def read(text, file="pasted text"):
    found, report = imported(text, file=file)
    return found, [(each.name, each.field) for each in report.unsure]


@pytest.mark.parametrize(
    "text",
    [
        "Dora Finch\nHob\n",
        "##\xa0Dora\xa0Finch\nA smith.\n## \x1b[1mHob\x1b[0m\n",
        "Lowgate\nDora Finch - smith\nHob - cook\n",
        "Lowgate:\nDora Finch\nHob\n",
        "# NPCs\nDora Finch\nRace: elf\nAge: 90\nHob\nRace: gnome\nAge: 9\n",
        "# NPCs\n- Dora Finch blacksmith of the town\n- Hob\n",
        "Dora Finch - smith\nHob (ferryman)\n",
        "1. Dora Finch: smith\n2. Hob: ferryman\n",
        "**Dora Finch** runs the forge.\n\n**Hob.** He poles the ferry.\n",
        "Dora Finch is the smith.\n\nHob is a ferryman.\n",
        "NPCs\n\nDora Finch\n\tsmith\n\t\towes money\nHob\n\tferryman\n",
        "Name: Dora Finch\nRace: Dwarf\n\nName: Hob\nRace: Human\n",
        "== Dora Finch ==\nA smith.\n== Hob ==\nA ferryman.\n",
        "| **Dora Finch** - smith |\n| **Hob** - ferryman |\n",
        "| Person | About |\n|-|-|\n| Dora Finch | smith |\n| Hob | ferryman |\n",
        "| | Dora Finch | Hob |\n|-|-|-|\n| Level | 1 | 2 |\n| Wis | 12 | 9 |\n",
        "# NPCs\n## Dora Finch\nA smith.\n## Hob\nA cook.\n# Allies\n- Hob: owes us\n",
        "[[people/dora|Dora Finch]]\n[Hob](hob.md)\n",
        "# NPCs\n## Lowgate\n### Dora Finch\nA smith.\n## Fenside\n### Hob\nA ferryman.\n",
        "# NPCs\n## The Eel Tavern\n- **Dora Finch**: owner\n- **Hob**: cook\n",
        "# Lowgate\nA wet town.\n## Shops\n- Rope Walk\n## NPCs\n- Dora Finch\n- Hob\n",
        "## Dora Finch\n### Looks\nTall.\n## Hob\n### Personality\nSour.\n## Notes\nAct two.\n",
        "# NPCs\n- Smith: Dora Finch\n- Harbour master - Hob\n",
        "# NPCs\n- [Dora Finch][d]\n- [Hob][h]\n\n[d]: dora.md\n[h]: hob.md\n",
        "[[people/Dora Finch]] *missing*\n[Hob](hob(1).md) *at sea*\n",
        "## Dora Finch\n### Gruff, and owes us a favour\n## Hob\n### Ferries anyone\n",
        "Grey Herring Fleet\n\tDora Finch\n\t\tdwarf\nRope Row\n\tHob\n\t\tgnome\n",
        "## Dora Finch\n**Arte:** forja\n**Voz:** ronca\n## Hob\n**Arte:** remo\n**Voz:** alta\n",
        "# Personajes\n| Nombre | Oficio |\n|:- |\n| Dora Finch | forja |\n| Hob | remo |\n",
        "| Stats | Dora Finch | Hob |\n|-|-|-|\n| Level | 1 | 2 |\n| Wis | 12 | 9 |\n",
        "# Session 4\n## Clues Found\nA boot.\n## NPCs\n- Dora Finch\n- Hob\n## Next Time\nRain.\n",
        "# Die Helden\n- **[Dora Finch]:** Zwergin\n- **[Hob]:** Gnom\n",
        "# Gilde\n## Mitglieder\n- Dora Finch\n- Hob\n## Orte\n- Karst\n",
        "# NPCs\n- **Cook**: Dora Finch\n- **Regular**: Hob\n",
        "# NPCs\n**Dora Finch**\n- tall\n- loud\n\nHob (gnome)\n- short\n",
        "# NPCs\n| Name | Role |\n|-|-|\n| Dora Finch (smith) | ally |\n| Hob | cook |\n",
        "---\ntype: faction\ntags: [pc]\n---\n# Eel Boys\n## Members\n- Dora Finch\n- Hob\n",
        "## Dora Finch\nA smith.\n## Hob\nA cook.\n## Notes\n- **Finch** - she owes us\n",
        "<!--\n# Some Template\n-->\n# Dora Finch\nA smith.\n# Hob\nA ferryman.\n",
    ],
)
def test_a_list_in_any_shape(text):
    found, unsure = read(text)
    assert (list(found), [each for each in unsure if each[1] != "section"]) == (PAIR, [])


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("NPCs/Dora Finch.md", ""),
        ("npc-dora-finch.md", "She runs the forge.\n"),
        ("NPCs/Dora Finch.md", "## Wild Years\nShe left.\n## The Long Siege\nShe fought.\n"),
        ("a.md", "# NPC - Dora Finch\n## Popis\nKovářka.\n## Vztahy\nHob.\n"),
        ("Dora Finch.md", "#npc\n## Původ\nJih.\n## Hlas\nHrubý.\n## Obava\nOheň.\n"),
        ("Dora Finch.md", "Race: elf\nAge: 90\n## Family\n### Lord Ash Vale\nHe is a duke.\n"),
        ("Dora Finch.md", "#npc\n\nShe runs the forge.\n\n![[dora.png]]\n"),
        ("Dora Finch.md", f"#Ally #Dwarf\n## Stats\n{SCORES}\n"),
        ("Dora Finch.md", f"{SCORES}\n## Tricks\n| Axe | Deals DEX/STR mod damage |\n"),
        ("Dora.txt", "Dora Finch\nRace: elf\nAge: 90\n"),
        ("DoraFinch.md", "Daughter of Old Finch\nShe runs the forge.\n"),
        ("07.md", "# NPC - Dora Finch [GM]\n## Wild Years\nShe left.\n## Appearance\nTall.\n"),
        ("x.md", "---\ntitle: Dora Finch\ntags: [npc]\n---\n## Allies\n- Hob\n- Ash Vale\n"),
        ("Dora Finch.md", f"{SCORES}\n\n| Name | Role |\n|-|-|\n| Hob | friend |\n"),
        (
            "Personajes/Dora Finch.md",
            "# Dora Finch\n## Origen\nSur.\n## Voz\nRonca.\n## Fe\nSol.\n",
        ),
        ("NPCs/Dora Finch.md", f"*LN Female Hill Dwarf*\nDora runs the forge.\n{SCORES}\n"),
        ("dora.md", f"## Kopf\nName: Dora Finch · Zwergin\n## Werte\n{SCORES}\n## Stimme\nRau.\n"),
        ("x.txt", f"Name: Dora Finch   Class & Level: Bard 3\n{SCORES}\n"),
        ("Dora Finch.md", "She sings.\n## Family\n- Ash Vale - aunt\n- Marn Tolly - son\n- Hob\n"),
        ("state.md", f"# Current State\n**Name:** Dora Finch\n{SCORES}\n"),
        ("pasted text", f"Dora Finch\nDwarf, Lawful Good\nMedium humanoid\nAC 12\n{SCORES}\n"),
        ("pasted text", f"Dora Finch - NPC 1\nLG Medium Dwarf\nPerception +5\n{SCORES}\n"),
    ],
)
def test_a_note_about_one_person(file, text):
    found, unsure = read(text, file)
    assert (list(found), unsure) == (["Dora Finch"], [])


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("### Dora\nLevel 7, Wis +3\n", (7, 3, None, None, None, 3)),
        ("# Dora\nStrength - 5\nWisdom - 15 [+2]\nInsight - +5\n", (None, 2, None, None, None, 5)),
        ("# Dora\nA smith.\nLevel-4\n15 Wis - 8 Cha\n", (4, 2, -1, -1, -1, 2)),
        ("# Dora\nLevel - 3\nSkills: +5 Persuasion +3 Insight\n", (3, None, None, 5, None, 3)),
        (
            "# Dora\nA smith.\nСил 9, Лов 9, Муд 15, Хар 8\nПассивная Проницательность: 14\n",
            (None, 2, -1, -1, -1, 2),
        ),
        (
            "# Dora\nA smith.\nNível: 3\nSabedoria 14\nPersuasão (Car): +7\n",
            (3, 2, None, 7, None, 2),
        ),
        (
            "# Dora\nA smith.\n\n|SIL|OBR|ODL|INT|MDR|CHA|\n|-|-|-|-|-|-|\n"
            "|9 (-1)|14 (+2)|11 (+0)|17 (+3)|12 (+1)|8 (-1)|\n",
            (None, 1, -1, -1, -1, 1),
        ),
        ("- Dora, level 2, Wis +1\n", (2, 1, None, None, None, 1)),
        ("# Dora\nClass: Rogue (Scout) 4 / Fighter 2\n", (6, None, None, None, None, None)),
        (f"# Dora\nSaving Throws Wis +9\n{SCORES}\nPassive Insight 12\n", (None, 2, 3, 3, 3, 2)),
        (f"# Dora\n{SCORES}\nA 9th-level spellcaster.\nHP 9 (2d8)\n", (2, 2, 3, 3, 3, 2)),
        (
            "# Dora\n| | Score | Mod | Save |\n|-|-|-|-|\n| STR | 8 | -1 | -1 |\n"
            "| WIS | 14 | +2 | +5 |\n| CHA | 9 | -1 | +2 |\n\n"
            "| Bonus | Skill |\n|-|-|\n| +6 | Insight |\n| +1 | Deception |\n",
            (None, 2, -1, -1, 1, 6),
        ),
    ],
)
def test_labelled_values_anywhere(text, numbers):
    assert read(text) == ({"Dora": numbers}, [])


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("She was level 5 when they met, and rose quickly.", "level"),
        ("Level: 3\nClass: Bard 4", "level"),
        ("Ranger 6\nFighter 3", "level"),
        ("Wis 3", "wisdom"),
        ("Wis -15", "wisdom"),
        ("Str + 2, Wis - 1", "wisdom"),
        ("Skills: Persuasion +4, Insight - 1", "sense_motive"),
        ("Bluff- 6", "bluff"),
        ("A smith.\nBluff-6", "bluff"),
        ("Persuasion: 15 (DC)", "diplomacy"),
        ("Fighter 12\nHP 118 (14d10+42)", "level"),
        ("She will tell them of the thing that sleeps under the forge, which is CR 25.", "level"),
        ("Str 10, Dex 12, Con 11, Int 13, Wis high, Cha 9", "wisdom"),
        ("Skill Ranks: Diplomacy 6", "diplomacy"),
        ("Skills: Athletics, Deception", "bluff"),
    ],
)
def test_a_doubt_is_marked(text, field):
    assert read(f"# Dora\n{text}\n")[1] == [("Dora", field)]


def test_an_entry_of_a_list_is_somebody_even_if_it_reads_as_no_name():
    found, unsure = read("# NPCs\n- Dora Finch\n- the grey spider\n- Hob\n")
    assert (len(found), unsure) == (3, [("the grey spider", "name")])


def test_a_section_that_is_passed_over_is_named_and_can_be_taken(book):
    text = "# NPCs\n## Dora Finch\nA smith.\n## Silver Watch\nKeeps the gate.\n"
    report = take(book, text, "npcs.md")
    assert [(each.name, each.field) for each in report.unsure] == [("Silver Watch", "section")]
    assert report.added == ("Dora Finch",) and "Silver Watch, passed over" in said(report)
    report = take(book, text, "npcs.md", edits={"Silver Watch": {"take": "yes"}})
    assert (report.added, report.unsure) == (("Silver Watch",), ())
    assert take(book, text, "npcs.md").unchanged == ("Dora Finch", "Silver Watch")


@pytest.mark.parametrize(
    "text", ["```statblock\nmonster: Noble\n```", "Uses the noble stat block."]
)
def test_one_who_points_at_a_stock_npc_takes_its_numbers(text):
    assert read(text, "Dora Finch.md") == ({"Dora Finch": (6, 1, None, 9, 7, 6)}, [])
    assert read(text.replace("oble", "ixie"), "Dora Finch.md")[1] == [("Dora Finch", "level")]


def test_several_statblocks_among_other_people():
    block = "```statblock\n{}\n```\n".format
    text = "# NPCs\n## Dora Finch\n" + block("monster: Guard") + "## Hob\nA cook.\n## Ash\n"
    text += block("name: Ash Vale\ndesc: odd: very\nstats: [9, 9, 9, 9, 14, 8]\ncr: 3")
    levels = {name: row[0] for name, row in read(text)[0].items()}
    assert levels == {"Dora Finch": 2, "Hob": None, "Ash Vale": 3}


def test_a_note_about_a_place_is_nobody(book):
    with refused(book, "bad_input", "reads like a place"):
        take(book, "Cheap beds, and worse beer.\n", "The Eel Tavern.md")


@pytest.mark.parametrize(
    "text",
    [
        "Looks: Tall, but secretly a doppelganger",
        "Looks: Tall %%a spy%%",
        "## GM only\nLooks: scales under the wig",
        "> [!secret]\n> Looks: scales",
        "Description: tall, and a spy",
        "## Geheimnisse\nLooks: scales",
        "## Relationships\nLooks: scales",
        "Level 3\n\n#secret\nLooks: scales",
        "Looks: groß, heimlich Vampirin",
        "{:.secret}\nLooks: scales",
        "Looks: scales\n{:.gm-only}",
    ],
)
def test_what_might_be_a_secret_never_becomes_the_line(text):
    [found] = read_bytes(f"# Dora Finch\n{text}\n".encode()).found
    assert "line" not in found.details and text.split(": ")[-1] in found.sheet.note


def test_the_preview_has_each_row_beside_its_source(book):
    text = "- Dora, level 2, Wis +1\n- Hob, Wis 3\n"
    dora, hob = take(book, text, "pasted text", preview=True).rows
    assert (dora.state, dora.cells["level"], dora.source) == ("new", "2", "Dora, level 2, Wis +1")
    assert (hob.where, list(hob.unsure)) == ("line 2", ["wisdom"])


ITEMS = "- Dora Finch\n- Hob\n- Ash Vale\n"
LISTED = f"# NPCs\n{ITEMS}"


@pytest.mark.parametrize(
    ("more", "taken", "unsure"),
    [
        ("- Elm ^a1b2c3\n- M.A.X.\n", ["Elm", "M.A.X."], []),
        ("- Cave Goblin\n", ["Cave Goblin"], [("Cave Goblin", "name")]),
        (
            "- Tithe Collection\n- Elm: pays the tithe.\n",
            ["Tithe Collection", "Elm"],
            [("Tithe Collection", "name")],
        ),
        ("## Fenwick\n", ["Fenwick"], [("Fenwick", "name")]),
        ("## Campaign Progress\n", [], [("Campaign Progress", "section")]),
        ("## Tower Guard\n", [], [("Tower Guard", "section")]),
    ],
)
def test_an_entry_that_is_unlike_the_others_is_marked(more, taken, unsure):
    found, marks = read(LISTED + more)
    assert (list(found), marks) == (sorted([*PAIR, "Ash Vale", *taken]), unsure)


@pytest.mark.parametrize(
    ("text", "level", "unsure"),
    [
        ("# Dora(Lv2)\nA smith.", 2, []),
        ("Dora CL 3\nMedium human noble 2/soldier 1\n" + SCORES, 3, []),
        ("# Dora\nElf Cleric 7 (Life) Rogue 3 (Thief)", 10, []),
        ("# Dora\n|Field|Value|\n|-|-|\n|Class & Level|Ranger 2|\n|Race|Elf|\n", 2, []),
        ("# Dora\nCleric - Light 3", None, ["level"]),
        ("# Dora\nA smith.\n## Items\nA hammer.\n\nlvl 1\n", None, ["level"]),
        ("# Dora\nLevel 2\nWisdom is 14", 2, ["wisdom"]),
        ("# Dora\nLevel 2\nWisdom (WIS) 14\nIt takes a DC 12 Charisma 5 check.", 2, []),
    ],
)
def test_a_number_near_a_label_is_used_or_marked(text, level, unsure):
    found, marks = read(text)
    assert (found["Dora"][0], [field for _, field in marks]) == (level, unsure)


def test_saving_throws_are_no_second_stat_block():
    saves = (
        "### Saving Throws\n- **Trained**: Strength\n- STR +4 | DEX +1 | CON +4 | WIS +1\nHP 9\n"
    )
    assert list(read(f"# Dora\n{SCORES}\n{saves}")[0]) == ["Dora"]


@pytest.mark.parametrize(
    "text",
    [
        "# NPCs\n## The Fen Wardens\nThose who keep her dykes and places.\n"
        "- Dora Finch - keeps the east dyke\n- Hob - poles the old ferry\n",
        "# NPCs\n**Hob** A ferryman.\n\n[Dora Finch](dora.md) Keeps the forge.\n",
        "# NPCs\n| Name | Role |\n|-|-|\n| Dora Finch | smith |\n\n## Former NPCs\n- Hob: gone\n"
        "- Dora Finch: moved\n",
    ],
)
def test_nobody_in_a_list_is_lost_to_a_neighbour(text):
    assert list(read(text)[0]) == PAIR


def test_a_note_about_a_town_gives_the_people_that_it_lists():
    text = "# Lowgate\nA wet town.\n## Eel Spawning\nIn May.\n## Residents\n- Dora Finch\n- Hob\n"
    found, unsure = read(text, "Lowgate.md")
    assert (list(found), {field for _, field in unsure} - {"section"}) == (PAIR, set())


@pytest.mark.parametrize(
    "text",
    [
        "dora - baker\nhob - guard\n",
        "- dora\n- hob\n",
        "## Lowgate\n- dora - baker\n- hob - cook\n",
    ],
)
def test_a_list_without_capitals_comes_in_marked(text):
    found, unsure = read(text, "npcs.txt")
    assert list(found) == ["dora", "hob"] == [name for name, field in unsure if field == "name"]


def test_parts_that_are_set_out_differently_make_no_list():
    text = "One of the Tollgate Trio. A bard.\n## Hat Collector\nSix so far.\n"
    assert list(read(text, "Hob.md")[0]) == ["Hob"]


def test_the_numbers_of_a_named_companion_are_not_its_owners():
    text = "## Dora Finch\nLevel: 2\n### Warhorse\nName: Thunder\nWis: 12\n"
    assert read(text, "npcs.md")[0]["Dora Finch"][:2] == (2, None)


def test_org_mode_is_refused_since_its_comments_would_be_shown(book):
    with refused(book, "bad_input", "Org mode"):
        take(book, "#+TITLE: NPCs\n* Dora\n#+BEGIN_COMMENT\nLooks: scales\n", "pasted text")


def test_where_headings_open_alike_the_names_follow():
    text = "".join(f"## Gesucht: {name}\nGefährlich.\n" for name in ("Ash Vale", *PAIR))
    assert list(read(text)[0]) == ["Ash Vale", *PAIR]


def test_names_that_share_a_line_are_each_someone():
    found, unsure = read("# NPCs\n- Ash Vale\n- Dora Finch and Hob - smiths\n")
    assert (list(found), unsure) == (["Ash Vale", *PAIR], [(name, "name") for name in PAIR])


@pytest.mark.parametrize(
    ("file", "text", "mark"),
    [
        ("NPCs/Dora Finch.md", "# Ash Vale\nShe runs the forge.\n", ("Dora Finch", "name")),
        (
            "NPCs/Dora.md",
            f"She has a guard.\n\nAnd a mule.\n## Marn Tolly\n{SCORES}\n",
            ("Dora", "name"),
        ),
        ("Marn Tolly.md", "Wet, all the year round.\n", ("Marn Tolly", "name")),
        ("npcs.md", "The inn is run by **Ash Vale**.\n## Hob\n## Dora\n", ("Ash Vale", "section")),
        ("npcs.md", "## Hob\nA cook.\n## Dora\n## Hob\nA spy.\n", ("Hob (2)", "name")),
        (
            "npcs.md",
            "| Name | Role |\n|-|-|\n| Hob | cook |\n| Gold: | 9 |\n",
            ("Gold:", "section"),
        ),
    ],
)
def test_a_close_call_is_marked(file, text, mark):
    assert read(text, file)[1] == [mark]


@pytest.mark.parametrize(
    ("file", "text", "mark"),
    [
        ("npcs.md", LISTED + "- Fenwick:\n", ("Fenwick", "name")),
        ("npcs.md", LISTED + "- Elm\n\nKarst Ullo: a spy, she says\n", ("Karst Ullo", "name")),
        (
            "npcs.md",
            f"## Lowgate\n{ITEMS}## Fenside\n{ITEMS}## Karst\nWet.\n",
            ("Karst", "section"),
        ),
        ("npcs.md", "- Old Man\n- Cave Goblin\n- Bar Maid\n- Karst\n", ("Karst", "name")),
        ("index.md", f"## Karst\n{'Reeds and mud. ' * 9}\n## Ullo\nFog.\n", ("Karst", "name")),
        ("npcs.md", "## Dora\nA smith.\n## Karst\nA wet town.\n", ("Karst", "section")),
        ("npcs.md", "Tollman - Dora Finch\nDyker - Karst Ullo\n", ("Karst Ullo", "section")),
        ("npcs.md", "|Name|Role|\n|-|-|\n|Dora, Hob|cooks|\n", ("Dora, Hob", "name")),
        ("npcs.md", "|Asset|About|\n|-|-|\n|Karst|wet|\n|Ullo|dry|\n", ("Karst", "name")),
        ("a.md", "---\nname: Dora & Hob\nrole: cooks\n---\nAt the mill.\n", ("Hob", "name")),
        ("npcs.md", "- Dora und Hob - Wirte\n- Ash Vale\n", ("Hob", "name")),
        (
            "npcs.md",
            f"{ITEMS}## Allies\n- **The Fence** - black market\n",
            ("The Fence", "section"),
        ),
        ("npcs.md", "- Jean et Marie Finch, aubergistes\n- Hob\n", ("Jean et Marie Finch", "name")),
        ("a.md", "# NPCs\n- Cook: Dora Finch\n- Guards: Ash Vale, Elm and Hob\n", ("Hob", "name")),
        ("npcs.md", "## Sam\nName: Dora Finch\nLevel: 2\n## Hob\nLevel: 3\n", ("Sam", "name")),
        ("npcs.md", f"{ITEMS}- Karst Clan Archivist: old\n", ("Karst Clan Archivist", "name")),
        (
            "npcs.md",
            f"{ITEMS}## At the mill\n- **The Keeper of the mill**: sour\n",
            ("The Keeper of the mill", "section"),
        ),
        ("Familie Finch.md", "---\ntags: [npc]\n---\nReich.\n", ("Familie Finch", "name")),
        ("npcs.md", "Dora\n- Karst\n- Ullo\n", ("Karst", "name")),
        ("NPCs/Dora and Hob.md", "At the mill.\n", ("Hob", "name")),
        ("npcs.md", "## Dora\n## Hob\n## Services\n- Karst\n", ("Karst", "section")),
        ("NPCs/Night Raiders.md", "Nine or ten in all.\n", ("Night Raiders", "name")),
        (
            "pasted text",
            f"# Tallow\nRace: elf\nAge: 9\nName: Dora Finch\n## Stats\n{SCORES}\n",
            ("Dora Finch", "name"),
        ),
    ],
)
def test_what_too_little_speaks_for_is_marked(file, text, mark):
    assert mark in read(text, file)[1]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("## Dora\nA smith.\nIt pays well.\nKarst Ullo, a dwarf, helps.\n## Hob\n", "Karst Ullo"),
        ("## Dora\nA smith.\n## Hob\n# Also\n| Wer | Was |\n|-|-|\n| Karst | Koch |\n", "Karst"),
        ("Karst\nDora - smith\nHob - cook\n", "Karst"),
        ("We met Karst Ullo at the ford.\n\nHob is a cook.\n", "Karst Ullo"),
        ("- Dora - smith\n  - Karst - her son\n- Hob - cook\n- Elm - spy\n", "Karst"),
        ("Dora is a smith.\n\nHob is a cook.\n\nKarst sells weapons.\n", "Karst"),
        ("## Dora\nA smith.\n### Karst\nHelps.\n## Hob\nA cook.\n## Elm\nA spy.\n", "Karst"),
        ("# Karst\n- Dora Finch, smith\n- Hob, cook\n- Ash Vale, guard\n", "Karst"),
    ],
)
def test_a_name_that_is_not_taken_is_passed_over(text, name):
    found, unsure = read(text)
    assert name not in found and (name, "section") in unsure


def test_a_name_that_is_plainly_something_else_is_not_marked():
    text = "## Dora\nA smith.\nBorn in Karst.\n### Gear\n- Ullo Maul, a dwarf's\n## Hob\nA cook.\n"
    assert read(text, "npcs.md")[1] == []


def test_a_hero_is_taken_and_not_their_player_but_both_are_marked():
    text = "Tomasz is playing Dora Finch.\n\nPriya is playing a gnome called Hob.\n"
    assert read(text, "party.md")[1] == [
        ("Dora Finch", "name"),
        ("Hob", "name"),
        ("Tomasz", "section"),
        ("Priya", "section"),
    ]


def test_the_report_gives_a_reason_once(book):
    report = take(book, LISTED + "- Old Man\n- Cave Goblin\n", "npcs.md")
    assert "Old Man, Cave Goblin, name: It may not be" in said(report)


@pytest.mark.parametrize(
    ("file", "text", "names"),
    [
        ("npcs.md", "## Allies and Powers\n- Dora\n- Hob\n", ["Dora", "Hob"]),
        (
            "npcs.md",
            "|Name|At|\n|-|-|\n|Dora|x|\n## Shops\n|Name|At|\n|-|-|\n|Hob|y|\n",
            ["Dora", "Hob"],
        ),
        ("npcs.md", "- Dora\n- Hob\n- Lane\n", ["Dora", "Hob", "Lane"]),
        ("NPCs/Dora (Dodo) Finch.md", "She sings.\n", ["Dora (Dodo) Finch"]),
        (
            "npcs.md",
            "# NPCs\n**Dora**: smith\n**Hob**: cook\n**Will**: away\n",
            ["Dora", "Hob", "Will"],
        ),
        ("NPCs/X - Dora.md", "She drowned.\n", ["Dora"]),
        ("Dora Finch.md", f"Aka Iron Dora\nHP 9\n{SCORES}\n", ["Dora Finch"]),
        ("npcs.md", "## Reference\n| Name | Role |\n|-|-|\n| Hob | cook |\n", ["Hob"]),
        (
            "npcs.md",
            "## Ash\nA spy.\n## Dora\nA smith.\n## Elm\nA cook.\n## Hob\n**Karst Ullo**\nAn elf.\n",
            ["Ash", "Dora", "Elm", "Hob"],
        ),
    ],
)
def test_who_is_taken_where_the_layout_misleads(file, text, names):
    assert list(read(text, file)[0]) == names


def test_a_level_among_the_classes_of_the_properties():
    text = "---\ntags: [npc]\nclasses:\n  - title: Bard\n    level: 7\n---\n"
    assert read(text, "Dora.md")[0]["Dora"][0] == 7


@pytest.mark.parametrize("cell", ["(1)", "1-"])
def test_a_number_with_no_clear_sign_says_so(book, cell):
    report = take(book, f"Name,Bluff\nDora,{cell}\nHob,2\n")
    assert report.skipped[0].reason == f"Bluff “{cell}” cannot be read: it may be 1 or -1."


def test_a_stat_block_is_someone_whatever_it_is_called():
    block = "{} CR 1\n\nN Medium humanoid\n\nhp 9 (2d8)\n\n" + SCORES + "\n\n"
    text = "# Courtiers\n\n" + block.format("Page") + "### Hob\nA lad.\n\n" + block.format("Herald")
    assert {"Page", "Herald"} <= read(text, "courtiers.md")[0].keys()


def test_no_stat_block_is_lost():
    parts = "".join(f"## {name}\nhp 4\n{SCORES}\n" for name in ("Ash Vale", "Elm", "Hob"))
    found, _ = read(f"# Dora\n{SCORES}\n{parts}", "Fenwick.md")
    assert list(found) == ["Ash Vale", "Dora", "Elm", "Hob"]
    _, unsure = read(f"# NPCs\n{parts}# Loot\nGold.\n# Notes\nhp 9\n{SCORES}\n")
    assert unsure == [("Notes", "section")]


def test_a_list_only_adds_to_those_who_have_a_note_of_their_own(book):
    Path("NPCs").mkdir()
    Path("NPCs/All NPCs.md").write_text("- [[Dora Finch]] - owes us\n- [[Hob]]\n")
    assert book.play(Import(tuple(read_paths(["NPCs"])))).added == tuple(PAIR)
    Path("NPCs/Dora Finch.md").write_text("Level 3\n")
    report = book.play(Import(tuple(read_paths(["NPCs"]))))
    assert (report.added, report.updated) == ((), ("Dora Finch",))
    assert (book.card("Dora").level, book.card("Dora").note) == (3, "Level 3\nowes us")


def test_a_short_title_is_part_of_a_name():
    assert list(read("# NPCs\n## Capt. Finch\n## Prof. Hob\n")[0]) == ["Capt. Finch", "Prof. Hob"]


def test_a_section_adds_to_its_row_in_a_table(book):
    table = "# NPCs\n| Name | Level | Role |\n|-|-|-|\n| Dora | 4 | smith |\n| Hob | 1 | cook |\n"
    take(book, f"{table}\n## Dora\n{SCORES}\nWants: a seat\n", "pasted text")
    dora = book.card("Dora")
    assert (dora.level, dora.wisdom, dora.note, dora.facts[0].text) == (
        4,
        2,
        "Role: smith",
        "a seat",
    )


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.md", "# Example\n````  \n```statblock  \nname: Dora  \nwis: 14\n```  \n````  \n"),
        ("a.yaml", "```yaml\nname: Dora\nwis: 14\n```\n"),
        ("a.csv", "Name,Wis\n\x1b[32mDora\x1b[0m\x00,14\n"),
    ],
)
def test_what_cannot_be_seen_changes_nothing(file, text):
    assert {name: stats[1] for name, stats in read(text, file)[0].items()} == {"Dora": 2}


CAST = "# NPCs\n## Dora Finch\nA smith.\n## Hob\nHe cooks.\n## Ash Vale\nA spy.\n"
TRIO = ["Ash Vale", *PAIR]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Karst", "A fishing village on the fen."),
        ("Merry Widow", "A ship sailed by a pirate."),
        ("Karst Extremists", ""),
        ("Ullo Commanders", "Nine in all."),
        ("The Ullites", "They keep the dykes."),
        ("Siege of Karst", "Two years ago."),
        ("Eel Bakery", "Run by a widow."),
    ],
)
def test_a_group_a_place_or_an_event_among_people_is_passed_over(name, text):
    found, unsure = read(f"{CAST}## {name}\n{text}\n")
    assert (list(found), unsure) == (TRIO, [(name, "section")])


@pytest.mark.parametrize(
    ("title", "text", "name"),
    [
        ("Sarah Williams", "She sells rope.", "Sarah Williams"),
        ("Karst (they/them)", "They are a bard.", "Karst"),
        ("Karst", "Works the mill.", "Karst"),
        ("(dead) Karst Ullo", "A guard.", "Karst Ullo"),
        ("VIII. Karst Ullo", "A duke.", "Karst Ullo"),
        ("Character Summary: Karst", "An elf.", "Karst"),
        ("Whisper", "A thief. We owe Whisper, and so Whisper follows us.", "Whisper"),
        ("Karst", "- name: Karst Ullo\n- race: elf\n- age: 90", "Karst"),
    ],
)
def test_someone_who_only_seems_to_be_something_else_comes_in(title, text, name):
    assert list(read(f"{CAST}## {title}\n{text}\n")[0]) == sorted([*TRIO, name])


@pytest.mark.parametrize(
    "text",
    [
        CAST.replace("# NPCs", "# Reed and Rush - NPC Roster\n**Coverage:** Acts one and two"),
        CAST.replace("# NPCs", "# NPC's\nThe Ullites hold the fen."),
        CAST + "# Open Quest Threads\n## Rescue Karst Ullo\nBy May.\n",
        "# NPCs\n## Dora Finch and Hob\nSmiths.\n## Hob\nHe cooks.\n## Ash Vale\nA spy.\n",
        "# NPCs\n## Finch\n- Dora Finch\n## Vale\n- Ash Vale\n- Hob\n",
        CAST + "\n| Name | Role |\n|-|-|\n| Dora | smith |\n| Ash | spy |\n",
        "# NPCs\n| | |\n|-|-|\n" + "".join(f"| 1 | {name} |\n" for name in [*TRIO, "Hob"]),
        "# NPCs\n| Name | Role |\n|-|-|\n| Hob | cook |\n| Dora Finch | smith |\n"
        "| Ash Vale | spy |\n| Fen Guards | mooks |\n",
        "# Map\n|NPC|At|\n|-|-|\n|Dora Finch|x|\n|Hob|y|\n|Ash Vale|z|\n\n"
        "|NPC|Job|\n|-|-|\n|Ash|spy|",
        "# Party\n## Priya: Dora Finch\nElf\n## Tomasz: Hob\nOrc\n## Ingrid: Ash Vale\nElf\n",
    ],
)
def test_each_person_comes_once_and_nothing_else_does(text):
    assert list(read(text)[0]) == TRIO


@pytest.mark.parametrize(
    "more",
    [
        "## Elm\nA miller, with his wife Karst Ullo.\n",
        "## Elm\nA miller.\n### Karst Ullo\n#### Wares\n",
        "# Dossier: Karst Ullo\nIt is lost.\n",
    ],
)
def test_a_second_person_is_taken_or_shown(more):
    assert "Karst Ullo" in [name for name, _ in read(CAST + more)[1]]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("| Str | Dex | Con | Wis |\n|-|-|-|-|\n| 9 | 9 | 9 | 14 |\nHP: 3d8 (15)\nCR 1", (3, 2)),
        ('Level 2\n[Wis](rules.md#wis "Wisdom rules") +3', (2, 3)),
        (
            "| Skill | Bonus | Ability | Score | Bonus |\n|-|-|-|-|-|\n"
            "| Deception | -2 | Wisdom | 17 | +3 |\n| Insight | +6 | Charisma | 7 | -2 |",
            (None, 3),
        ),
    ],
)
def test_numbers_beside_a_table_or_a_link(text, numbers):
    assert read(f"# Dora\n{text}\n")[0]["Dora"][:2] == numbers


def test_a_stat_block_in_another_language_is_one_person():
    text = "# Dora\nFUE 10 DES 12 CON 11 INT 9 SAB 14 CAR 8\n## Rasgos\nVe.\n## Acciones\nDaga.\n"
    assert read(text) == ({"Dora": (None, 2, -1, -1, -1, 2)}, [])


def test_an_index_is_nobody_whatever_its_tags():
    text = "---\ntags: [pc]\n---\n# Overview\n- Dora Finch\n- Hob\n"
    assert list(read(text, "Index.md")[0]) == PAIR


def test_properties_keep_a_kind_of_creature_whole():
    text = "---\ntitle: Bandit (Veteran)\ntags: [npc]\nmore:\n  - [Challenge, 3]\n---\n"
    assert read(text, "a.md")[0]["Bandit (Veteran)"][0] == 3


def test_those_whom_a_note_lists_as_npcs_are_never_dropped_unseen():
    text = "- **Wealth:** 8\n- **NPCs:**\n\t- **Dora Finch:** a smith\n\t- **Hob Tarn:** a cook\n"
    found, marks = read(text, "Karst Trade Bureau.md")
    assert list(found) == ["Dora Finch", "Hob Tarn"]
    found, marks = read(f"---\ntype: npc\n---\n{text}", "Ysolde Karst.md")
    assert {*found, *(name for name, _ in marks)} == {"Ysolde Karst", "Dora Finch", "Hob Tarn"}


def test_a_stat_block_that_someone_points_at_is_theirs():
    block = f"## Bog Hag\nArmor Class 15\nHit Points 27 (5d8 + 5)\n{SCORES}\n"
    text = f"---\ntype: npc\n---\n## Orrow\nUse the stat block of a Bog Hag.\n\n{block}"
    found, _ = read(text, "Orrow.md")
    assert {name: row[:2] for name, row in found.items()} == {"Orrow": (5, 2)}


@pytest.mark.parametrize(
    "text",
    [
        "## Elf female - Dora Finch\n## Gnome male - Hob\n## Human male - Ash Vale\n",
        "## The Baker's Son - [[Hob]]\n## The Smith - [[Dora Finch]]\n## A Spy - [[Ash Vale]]\n",
        "[[Head of Trade]] - [[Hob]]\n[[Spymaster]] - [[Ash Vale]]\n[[Cook]] - Dora Finch",
        "# Staff\nSmith, Dora Finch\nSecond Cook, Hob\nLookout, Ash Vale\n",
        "## Wardens\nSouth Fen: Dora Finch\nUpper Fen: Hob\nNorth Dyke: Ash Vale\n",
        "# Party\n- Priya - Dora Finch - Elf\n- Tomasz - Hob - Orc\n- Ingrid - Ash Vale - Elf\n",
        "# Party\n" + "".join(f"## {a}\nName: {b}\n" for a, b in zip(PLAYERS, TRIO, strict=True)),
        "# Party\n**Priya – Dora Finch**\n\n**Tomasz – Hob**\n\n**Ingrid – Ash Vale**\n",
        "# Party\n**Dora Finch** | Priya\n\n**Hob** | Tomasz\n\n**Ash Vale** | Ingrid\n",
        "# NPCs\n- Dora Finch - Karst\n- Hob - Karst\n- Ash Vale - Karst\n",
        "# NPCs\n- Hob: [[Karst Ullo]]'s cook\n- Dora Finch: [[Marn Tolly]]'s wife\n- Ash Vale\n",
        "# Party\n- Dora Finch - Priya\n- Hob - Tomasz\n- Ash Vale - Ingrid\n",
        "# NPCs\n- Mayor: Hob\n- Banker: Hob\n- Cook: Dora Finch\n- Spy: Ash Vale\n",
        "# NPCs\n- Cook: Dora Finch, who knows a secret\n- Spy: Hob, really shy\n- Ash Vale\n",
        "".join(f"Name: {name}, True Neutral | Secret: a spy\nRace: elf\n\n" for name in TRIO),
        "# NPCs\n" + "".join(f"## {name} - Session 3\nA cook.\n" for name in TRIO),
        "# NPCs\n## Hob, Karst\nA cook.\n## Dora Finch\n## Ash Vale\n",
    ],
)
def test_a_list_decides_as_one_whether_its_names_come_first_or_second(text):
    assert list(read(text)[0]) == TRIO


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("NPCs/Hob.md", "# Hob\nName: Prince Karst Ullo (secret)\nRace: gnome\n"),
        ("pasted text", "# Hob\nName: Prince Karst Ullo, his true name\nRace: gnome\nAge: 9\n"),
        ("npcs.md", "- Hob\n- Beggar: Prince Karst Ullo, in disguise\n"),
        ("npcs.md", "- Hob\n- Beggar - Karst Ullo (secretly)\n"),
        ("npcs.md", "## Hob\n## The Masked Lady - Karst Ullo\nHer true name is secret.\n"),
        ("npcs.md", "## Hob\n> [!secret]\n> Name: Karst Ullo\n\n## Elm\nA cook.\n"),
        ("npcs.md", "- Hob - Karst Ullo\n- Elm - Marn Ullo\n"),
        ("npcs.md", "- Hob\n- Disguised Beggar: Karst Ullo\n"),
        ("npcs.md", "- Hob\n- Secret Villain: Karst Ullo\n"),
        ("npcs.md", "- Hob\n- The Ferryman ||Karst Ullo||\n"),
        ("npcs.md", "- Hob\n- The Beggar %%- Karst Ullo%%\n"),
        ("npcs.md", '- Hob\n- Beggar: <span class="secret">Karst Ullo</span>\n'),
        ("npcs.md", "## Secret identities\n- Hob - Karst Ullo\n- Elm - Marn Ullo\n"),
        ("npcs.md", "- Hob\n\n|Cover|Secret master|\n|-|-|\n|?|Karst Ullo|\n|?|Marn Ullo|\n"),
    ],
)
def test_a_name_that_is_a_secret_is_nobodys_name(file, text):
    found, _ = read(text, file)
    assert "Hob" in found and "Ullo" not in str(found)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.md", "# Karst – Session 4\n## Party Present\n" + ITEMS),
        ("Karst.md", f"## Places\n### Eel Hall\n**Key NPCs:**\n{ITEMS}"),
        ("a.md", "".join(f"Ім'я: {name}\nРаса: Ельф\nВік: 90\n\n" for name in TRIO)),
        ("a.md", "# Members\n- [[Hob]] cooks\n- ~~[[Ash Vale]]~~, gone\n- [[Dora Finch]] leads\n"),
        ("a.md", "|Town|Mayor|\n|-|-|\n|Karst|Dora Finch|\n|Ullo|Hob|\n|Fenside|Ash Vale|\n"),
        ("npcs.md", "## Hob\n**Head Cook**\n## Dora Finch\nOwner of Karst Mill\n## Ash Vale\n"),
        ("npcs.md", "## Dora Finch (51) and Hob (49)\nThey keep the inn.\n## Ash Vale\nA spy.\n"),
        ("npcs.md", "- [[Hob]], Koch, Steuermann\n- [[Dora Finch]]\n- [[Ash Vale]]\n"),
        ("npcs.md", "- Hob, Dyke Warden & Toll Keeper\n- Dora Finch\n- Ash Vale\n"),
        (
            "Karst.md",
            "Size: small\nAlignment: good\n# People\nA few.\n\n|Name|About|\n|-|-|\n"
            + "".join(f"|{name}|odd|\n" for name in TRIO),
        ),
    ],
)
def test_the_people_of_a_note_and_nothing_else(file, text):
    assert list(read(text, file)[0]) == TRIO


@pytest.mark.parametrize(
    ("file", "text", "name"),
    [
        ("NPCs/Ullo, Karst.md", "She sings.\n", "Ullo, Karst"),
        ("NPC.Dora Finch.md", f"{SCORES}\n", "Dora Finch"),
        ("Dora Finch.md", "# Dora Finch *Character*\nRace: elf\n", "Dora Finch"),
        ("NPCs/Hob.md", "---\nname: unknown\n---\nA cook.\n", "Hob"),
        ("pasted text", "Name: Hob, secretly a spy\nRace: elf\nAge: 9\n", "Hob"),
        ("NPCs/Hob.md", '```RpgManager4\ntasks:\n  - id: 1\n    name: "Finish It"\n```\n', "Hob"),
        ("Hob.md", f"Wants: peace\nNever Does: sums\n\n{SCORES}\n", "Hob"),
        ("pasted text", f"## Hob\n\n*Medium Humanoid, Evil, CR 8*\n\n{SCORES}\n", "Hob"),
        ("npcs.md", "-[] [[Hob]] (a cook)\n", "Hob"),
        ("npcs.md", "- Captain Smith - Karst\n", "Captain Smith"),
        ("npcs.md", "- Sir Karst the 3rd\n", "Sir Karst the 3rd"),
    ],
)
def test_a_name_comes_whole_and_alone(file, text, name):
    assert list(read(text, file)[0]) == [name]


def test_where_either_part_could_be_the_name_both_are_shown():
    _, unsure = read("# NPCs\nKarst Ullo: Dora Finch\nMarn Tolly: Ash Vale\n")
    assert unsure[:2] == [("Karst Ullo", "name"), ("Marn Tolly", "name")]
    assert unsure[2:] == [("Dora Finch", "section"), ("Ash Vale", "section")]


def test_one_who_sounds_like_an_office_keeps_their_name_among_names():
    text = "# NPCs\n- Dora Finch - Karst\n- Will Hunter - Ullo\n- Ash Vale - Fenside\n"
    assert list(read(text)[0]) == ["Ash Vale", "Dora Finch", "Will Hunter"]


def test_a_trade_may_be_a_surname():
    text = "# NPCs\n- Tom Baker - Karst Ullo\n- Cook: Dora Smith\n- Ann Miller and Hob Fisher\n"
    assert list(read(text)[0]) == ["Ann Miller", "Dora Smith", "Hob Fisher", "Tom Baker"]


def test_the_second_of_two_names_with_a_slash_is_shown():
    found, unsure = read("# NPCs\n- Ash Vale\n- Baker: Dora Finch / Hob\n")
    assert (list(found), unsure) == (["Ash Vale", "Dora Finch"], [("Hob", "section")])


def test_a_note_of_several_people_is_in_doubt_whatever_its_tags():
    text = "---\ntags: [npc]\n---\n- Dora Finch: a smith\n- Hob: a cook\n- Ash Vale: a spy\n"
    assert {name for name, _ in read(text, "Randos.md")[1]} == {"Randos", *TRIO}


def test_a_link_finds_a_note_by_its_file_name(book):
    Path("NPCs").mkdir()
    Path("NPCs/All NPCs.md").write_text("- [[Dora]] - owes us\n- [[Hob]]\n")
    Path("NPCs/Dora.md").write_text("# Dora Finch\nLevel 3\n")
    assert sorted(book.play(Import(tuple(read_paths(["NPCs"])))).added) == PAIR


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Skills: Persuasion ++5", (None, None, None, 5)),
        ("A smith.\n- **Persuasão** — CAR +5\n", (None, None, None, 5)),
        ("```statblock\nlevel: 2\nstats: [1, -1, 0, -1, 2, 0]\n```", (2, 2, 0, 0)),
        ("```statblock\nlevel: 2\nstats: [1, 1, 10, 1, 3, 1]\n```", (2, -4, -5, -5)),
    ],
)
def test_a_skill_beside_its_ability_and_stats_that_are_modifiers(text, numbers):
    assert read(f"# Dora\n{text}\n", "NPCs/Dora.md")[0]["Dora"][:4] == numbers


def test_a_dash_against_a_skill_is_marked_in_a_sheet_too():
    assert read("Name,Skills\nDora,Bluff-4\nHob,Bluff -4\n", "a.csv")[1] == [("Dora", "bluff")]


def test_where_nothing_tells_a_hero_from_their_player_the_first_is_taken():
    assert list(read("# Party\n- Karst - Priya\n- Ullo - Tomasz\n")[0]) == ["Karst", "Ullo"]


def test_one_who_may_be_known_only_by_an_office_is_marked():
    assert ("Karst Ullo", "name") in read("# NPCs\n- Hob\n- The Beggar - Karst Ullo\n")[1]


def test_a_file_named_for_someone_else_takes_nothing_of_theirs(book):
    Path("NPCs").mkdir()
    Path("NPCs/All NPCs.md").write_text("- Karst - a vampire\n  Looks: fangs\n- Hob - a cook\n")
    Path("NPCs/Karst.md").write_text("---\nname: Elm\ntags: [npc]\n---\nA noble.\n")
    assert sorted(book.play(Import(tuple(read_paths(["NPCs"])))).added) == ["Elm", "Hob", "Karst"]
    assert book.card("Elm").line == ""


def test_only_so_many_stray_names_are_shown():
    links = (f"[[Zo{a}{b}q]]" for a in "abcdefghijklmnop" for b in "abcdefghijklmnop")
    found, unsure = read(f"{LISTED}\nWe met {' and '.join(links)}.\n")
    assert (len(found), len(unsure)) == (3, 100)


def test_two_notes_of_one_name_are_marked(book):
    Path("NPCs").mkdir()
    for part in ("voice", "plans"):
        Path(f"NPCs/{part}.md").write_text(f"---\nname: Hob\ntags: [npc]\n---\nHis {part}.\n")
    report = book.play(Import(tuple(read_paths(["NPCs"]))))
    assert [(each.name, each.field) for each in report.unsure] == [("Hob (2)", "name")]


def test_a_class_cell_gives_the_level_whatever_follows_it():
    found, _ = read('Name,Class\nDora,"Fighter 2, Lawful, 22"\nHob,Bard 3 (Lore)\n', "a.csv")
    assert [row[0] for row in found.values()] == [2, 3]


def test_an_accent_that_is_typed_apart_does_not_end_a_name():
    assert read(f"{LISTED}\nWe met Zoe\u0308 Karst.\n")[1] == [("Zoë Karst", "section")]


@pytest.mark.parametrize(("heading", "cell"), [("Charakter", "mürrisch"), ("PNG", "face.png")])
def test_a_heading_with_two_meanings_is_not_taken_for_the_names(heading, cell):
    text = f"Figur,Level,{heading}\nDora Finch,3,{cell}\nHob,2,{cell}\n"
    assert list(read(text, "a.csv")[0]) == PAIR
