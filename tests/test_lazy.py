"""A command loads what it uses."""

import ast
import builtins
import importlib
import subprocess
import sys

import pytest

from parley.engine.rule_sets import Rulebook, RuleSet
from parley.lazy import lazy_exports, lazy_imports, lazy_modules, loaded
from parley.rulesets import RULEBOOK
from parley.world.characters import Character
from tests.helpers.paths import ROOT

LISTING_MODULES = """
import os, sys
from parley.cli import main
leave = os._exit
os._exit = lambda status: (print(*sys.modules, flush=True), leave(status))
main()
"""
NO_PART_OF_A_BARGAIN = (
    *("rich", "parley.web", "parley.importers", "parley.views", "parley.world.importing."),
    *("parley.rulesets.social_combat.", "parley.rulesets.diplomacy.befriend", "parley.odds.policy"),
    *("parley.world.story.", "parley.rulesets.diplomacy.motions.", "parley.social_combat"),
    *("inspect", "typing_extensions", "gettext", "urllib", "textwrap", "msgspec.inspect"),
    *("platform",) * (sys.platform == "linux"),
)


def test_a_bargain_loads_only_what_it_uses(book, cli):
    cli("bargain Mira Voss --roll 20")
    words = ["bargain", "Mira", "Voss", "--about", "the toll", "--roll", "20", "--json"]
    output = subprocess.check_output([sys.executable, "-c", LISTING_MODULES, *words], text=True)
    modules = output.splitlines()[-1].split()
    assert "parley.rulesets.diplomacy.bargain.action" in modules
    assert [name for name in modules if name.startswith(NO_PART_OF_A_BARGAIN)] == []


@pytest.mark.parametrize(
    "line",
    ["--help", "bargain --die x", "call edit 1 take=10", "show Voss --campaign table.parley"],
)
def test_what_the_libraries_put_off_is_there_when_a_command_needs_it(book, cli, line):
    cli("call add bargain npc=Voss")
    command = [sys.executable, "-m", "parley", *line.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    here = cli.run(line, terminal_width=78)
    assert done.returncode == here.exit_code
    assert (done.stdout + done.stderr).split() == here.output.split()


def test_a_library_gets_a_lazy_module_when_it_uses_it(tmp_path, monkeypatch):
    (tmp_path / "seldom.py").write_text("SIZE = 3\ndef twice(n):\n    return 2 * n\n")
    (tmp_path / "library.py").write_text("import seldom\nfrom seldom import twice\n")
    monkeypatch.syspath_prepend(tmp_path)
    with lazy_modules({"seldom": ["twice"]}):
        library = importlib.import_module("library")
    assert "seldom" not in sys.modules
    assert (library.twice(n=4), library.seldom.SIZE) == (8, 3)
    assert sys.modules.pop("seldom").twice(1) == 2 and sys.modules.pop("library") is library


def test_a_lazy_name_is_imported_when_it_is_used(tmp_path, monkeypatch):
    (tmp_path / "far_away.py").write_text("class Thing:\n    size = 3\n")
    monkeypatch.syspath_prepend(tmp_path)
    usual = builtins.__import__
    with lazy_imports(globals()):
        from far_away import Thing
    assert "far_away" not in sys.modules and builtins.__import__ is usual
    assert Thing.size == 3 and isinstance(Thing(), loaded(Thing))
    assert loaded(Thing) is sys.modules.pop("far_away").Thing


def test_a_package_passes_on_the_real_things():
    namespace = {"__name__": "front", "lazy_exports": lazy_exports}
    exec("with lazy_exports(globals()):\n from parley.world.characters import Character", namespace)
    assert "Character" not in namespace and "Character" in namespace["__dir__"]()
    assert namespace["__getattr__"]("Character") is Character
    with pytest.raises(AttributeError, match="Nobody"):
        namespace["__getattr__"]("Nobody")


def test_every_lazy_import_can_be_made():
    blocks = [
        node
        for file in (ROOT / "src/parley").rglob("*.py")
        for node in ast.parse(file.read_text(encoding="utf-8")).body
        if isinstance(node, ast.With) and "lazy_" in ast.unparse(node.items[0])
    ]
    assert blocks
    for block in blocks:
        for line in block.body:
            assert isinstance(line, ast.ImportFrom), ast.unparse(line)
            exec(ast.unparse(line), {})
    package = importlib.import_module("parley.campaign")
    assert all(loaded(each := getattr(package, name)) is each for name in package.__all__)


def test_a_row_is_listed_under_its_own_table():
    assert all(kind.table == table for table, kind in RULEBOOK.rows.items())
    with pytest.raises(TypeError, match="listed under people"):
        Rulebook([RuleSet("Muddle", rows={"people": Character})]).rows["people"]


def test_a_name_that_is_taken_is_refused_and_changes_nothing():
    rules = Rulebook([])
    rules.add(RuleSet("One", actions=[RULEBOOK.actions["note"]]))
    with pytest.raises(TypeError, match="note, which is taken"):
        rules.add(RuleSet("Two", rows=[Character], actions=[RULEBOOK.actions["note"]]))
    assert list(rules.actions) == ["note"] and Character.table not in rules.rows
