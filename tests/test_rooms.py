"""What the layout promises to whoever builds on it."""

import ast
import json
import re
import sys
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import get_type_hints

import pytest

from parley.campaign import RuleSet
from parley.cli.suggestions import quoted, spelt
from parley.errors import Remedy
from parley.rulesets import RULEBOOK
from parley.storage.rows import Row
from scripts.serving import Server
from tests.helpers import processes
from tests.helpers.paths import ROOT

SOURCE = ROOT / "src/parley"
WITH_COINS = [sys.executable, str(ROOT / "tests/helpers/coin_toss.py")]
PAIR = {"hero": "Mira", "npc": "Orrow"}
ASKED = {
    "deed/preview": {"pleases": ("Council",)},
    "motion/show": {},
    "odds/motion": {"hero": "Mira"},
    **{f"odds/{what}": PAIR for what in ("bargain", "befriend", "clock", "read", "read/d6")},
    **{f"advise/{what}": PAIR for what in ("deal", "bargain", "approach", "clock")},
    "odds/race": {"bonuses": (5, 4), "defenses": (9,), "successes": 4, "windows": 12},
    "advise/all": PAIR,
    "odds/negotiate": {"sides": ("Mira", "Orrow")},
}


def with_coins(*words):
    done = processes.run([*WITH_COINS, *words, "--json"], fresh=True)
    return json.loads(done.stdout) if done.returncode == 0 else done.stderr


def test_a_third_rule_set_needs_no_edit_to_the_source(book, cli, tmp_path):
    with Server(tmp_path, command=WITH_COINS) as server:
        assert "/api/coin/toss" in server.stranger.get("/openapi.json").json()["paths"]
        assert server.play("coin/toss", hero="Mira", roll=[1])["summary"] == "Mira tosses heads."
        assert server.gm.get("/api/log").json()[-1]["kind"] == "coin/toss"
        wagers = server.gm.get("/api/log?kind=wagers").json()
        assert [entry["kind"] for entry in wagers] == ["coin/toss"]
        assert "Double or quits" in server.gm.get("/gm").text
        assert "heads" not in server.player.get("/api/player").text
        server.play("announce")
        assert "heads" in server.player.get("/api/player").text
        server.play("coin/toss", hero="Tobin", roll=[2])
        server.play("undo")
    assert with_coins("check")["rows"]["wagers"] == 1
    saved = with_coins("export", "json")
    assert saved["tables"]["wagers"] == [{"id": 1, "hero": 1, "won": True}]
    assert "rule set that is not installed" in cli.error("check")

    Path("whole.json").write_text(json.dumps(saved))
    with_coins("restore", "whole.json", "whole.bak")
    with_coins("redo", "--campaign", "whole.bak")
    assert with_coins("check", "whole.bak")["rows"]["wagers"] == 2
    saved["tables"]["wagers"][0]["hero"] = 99
    Path("spoilt.json").write_text(json.dumps(saved))
    assert "wagers refers to missing characters" in with_coins("restore", "spoilt.json", "no.bak")


@pytest.mark.parametrize("said", [{}, {"refers_to": {}}, {"reveals": lambda self: {}}])
def test_a_row_that_says_nothing_is_not_taken_for_harmless(said):
    silent = type(Row)("Silent", (Row,), {"table": "silent", **said}, frozen=True)
    with pytest.raises(TypeError, match="must declare"):
        RuleSet("Silence", rows=[silent])


def test_rows_refer_only_to_tables_that_exist():
    named = {table for kind in RULEBOOK.rows.values() for table in kind.refers_to.values()}
    assert named and named <= set(RULEBOOK.rows)


@cache
def code_of(file):
    """Without its comments and docstrings."""
    tree = ast.parse(file.read_text(encoding="utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.unparse(tree)


def files_with(pattern, outside):
    for file in SOURCE.rglob("*.py"):
        name = file.relative_to(SOURCE)
        may_match = name.parts[0] not in outside and re.search(pattern, file.read_text("utf-8"))
        if may_match and re.search(pattern, code_of(file)):
            yield name.as_posix()


def test_all_sql_is_in_storage():
    sql = r"sqlite3\.|import sqlite3|\.sql\b|store\.value\(|\bSELECT\b"
    assert list(files_with(sql, outside=["storage"])) == []
    assert "storage/store.py" in files_with(sql, outside=[])


def test_no_rule_knows_the_command_line():
    typed = r"""['"`]parley [a-z]|[ '"`]--[a-z]{2}"""
    assert list(files_with(typed, outside=["cli", "web", "app"])) == []
    assert "cli/options.py" in files_with(typed, outside=[])


@pytest.mark.parametrize("kind", RULEBOOK.questions)
def test_an_answer_has_the_shape_that_is_published(demo, kind):
    question = RULEBOOK.questions[kind]
    facts = set(demo.ask(question(**ASKED[kind])).facts)
    assert question.facts.__required_keys__ <= facts <= set(get_type_hints(question.facts))


@pytest.mark.parametrize(
    ("remedy", "typed"),
    [
        (Remedy("edit", {"name": "Old Tom"}, ("level",)), "parley edit 'Old Tom' --level N"),
        (Remedy("add", {"name": "-x", "hero": True}), "parley add --hero -- -x"),
        (Remedy("spend/fate", {"hero": "Mira", "expect": 7}), "parley spend fate --hero Mira"),
        (Remedy(body={"next": True}), "--next"),
    ],
)
def test_a_way_on_as_a_command(remedy, typed):
    assert spelt(remedy) == typed


def test_quoting_for_windows():
    words = ["Zoë", "Old Tom", "D'Arcy", "100% $off's"]
    wanted = ["Zoë", '"Old Tom"', '"D\'Arcy"', "'100% $off''s'"]
    assert [quoted(word, windows=True) for word in words] == wanted


def test_a_way_on_reaches_a_page_as_data(server):
    server.play("add", name="Rook")
    error = server.post("bargain", hero="Mira", npc="Rook").json()["error"]
    remedy = error["remedy"]
    assert "parley" not in error["fix"]
    server.play(remedy["kind"], **remedy["body"], **{ask["name"]: 3 for ask in remedy["asks"]})
    assert server.gm.get("/api/character?name=Rook").json()["level"] == 3


def test_every_entry_has_its_actor_and_the_real_time(book):
    entries = book.log()
    assert {entry.actor for entry in entries} == {"GM"}
    times = [datetime.fromisoformat(entry.at) for entry in entries]
    assert times == sorted(times) and times[-1] <= datetime.now(UTC)
    assert times[0].date() >= (datetime.now(UTC) - timedelta(days=1)).date()


def test_every_json_response_has_a_published_shape(server):
    document = server.stranger.get("/openapi.json").json()
    shapes = {
        path: response["application/json"]["schema"]
        for path, verbs in document["paths"].items()
        for route in verbs.values()
        if "application/json" in (response := route["responses"]["200"].get("content", {}))
    }
    assert "/api/campaign" in shapes
    assert [path for path, shape in shapes.items() if shape in ({}, {"type": "object"})] == []


def test_a_rule_set_files_only_kinds_and_tables_that_exist():
    kinds = {word for kind in RULEBOOK.actions for word in (kind, kind.partition("/")[0])}
    for filing in (part.filing for part in RULEBOOK.parts):
        assert {*filing.rerolls, *filing.play} <= set(RULEBOOK.actions)
        for family in filing.families:
            assert set(family.kinds) <= kinds and set(family.tables) <= set(RULEBOOK.rows)
