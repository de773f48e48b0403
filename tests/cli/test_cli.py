"""The command line, in this process where that will do and in its own where it matters."""

import json
import os
import re
import shlex
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest

from parley.campaign.export import archive
from scripts.serving import PARLEY
from tests.helpers import processes
from tests.helpers.outside import SAMPLES, needs_outside_files
from tests.helpers.terminal import commands

TARGET = "--level 4 --wisdom 1 --bonus 8"
# What an example takes for granted, beyond the demo.
BEFORE = {
    "add": ["remove Voss"],
    "counter": ["bargain Mira Voss --roll 4"],
    "changed": ["bargain Mira Voss --roll 4"],
    "reopen": ["bargain Mira Voss --total 1"],
    "exit": ["enter Voss"],
    "announce": ["bargain Mira Voss"],
    "spend": ["bargain Mira Voss --roll 1"],
    "spend conviction": ["bargain Mira Voss --roll 1"],
    "spend fate": ["clock try Mira Orrow --attribute mighty --roll 2"],
    "group add": ["group remove 'Salt Guild'"],
    "group tie": ["group tie Council Guild --as none"],
    "group catch-up": ["deed Helped --pleases Council", "group join Council Voss"],
    "reveal group": ["hide group Council"],
    "reveal members": ["hide members Council"],
    "hide tie": ["reveal tie Council Guild"],
    **dict.fromkeys(["unretire", "reveal retired", "hide retired"], ("retire Factor",)),
    "motion": ["motion close"],
    "motion open": ["motion close"],
    "motion hide": ["motion announce"],
    "motion tell": ["motion set Ilse --vote for"],
    "call roll": ["call ask 1 --hero Mira"],
    "redo": ["undo"],
    "share": ["note x"],
    "clock reward": ["clock set party Orrow --progress 4"],
    **{f"downtime {verb}": ["downtime start 4 weeks"] for verb in ("show", "skip", "end")},
    "import": ["export cast cast.csv"],
    "restore": ["export json river.json"],
}


def process(line, typed=b"", **env):
    command = [*PARLEY, *shlex.split(line)]
    return subprocess.run(command, input=typed, capture_output=True, env=os.environ | env)


def at_a_terminal(line, typed="", **env):
    """All that a real terminal receives."""
    ours, theirs = os.openpty()
    plain = {k: v for k, v in os.environ.items() if "COLOR" not in k} | {"TERM": "xterm"}
    ends = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with processes.start([*PARLEY, *shlex.split(line)], env=plain | env, **ends):
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        # On Linux a terminal whose program has ended gives an error, not an empty read.
        with os.fdopen(ours, "rb", buffering=0) as screen, suppress(OSError):
            while part := screen.read(4096):
                shown += part
    return shown.decode()


@pytest.mark.parametrize("name", [name for name in commands() if name not in ("serve", "open")])
@pytest.mark.parametrize("flag", ["", " --json"])
def test_the_example_in_each_help_runs(demo, cli, name, flag):
    example = re.search(r"Example:\s+parley (.+)", cli(f"{name} --help"))[1]
    assert example.startswith(name)
    for line in BEFORE.get(name, []):
        cli(line)
    if name == "correct":
        example = example.replace("14", str(cli.json("bargain Mira Voss")["entry"]))
    shown = cli(example + flag)
    assert json.loads(shown) is not None if flag else shown.strip()


def test_help_explains_the_scales(cli):
    for words in ("--help", "bargain --help"):
        assert re.search(r"nemesis +\+10 +\w.*horrible +\+10 +\w", cli(words), re.DOTALL)


def test_the_fixed_keys_with_no_campaign(cli):
    told = cli.json(f"bargain {TARGET} --relationship ENEMY --deal favourable --roll 4")
    wanted = {"difficulty": 15, "total": 12, "margin": -3, "outcome": "counter-offer"}
    assert (wanted | {"counter_offer": "fantastic", "stance": None}).items() <= told.items()
    odds = cli.json(f"odds bargain {TARGET} --house ties=fail")
    assert odds["outcomes"]["accepted"] == {"exact": "13/20", "value": 0.65}
    never = cli.json(
        "odds clock --bonus 0 --defense 9 --successes 2 --windows 3 --house plain_d6=on"
    )
    assert (never["won"]["exact"], never["mean_windows"]) == ("0", None)
    assert list(Path().iterdir()) == []


def test_a_fraction_of_any_length_prints(cli):
    odds = cli.json("odds clock --bonus 0 --defense 200 --successes 100 --windows 1000")
    assert len(odds["won"]["exact"]) > 4300 and odds["mean_windows"]["value"] is None
    assert "0%" not in cli("odds clock --bonus 0 --defense 200 --successes 3 --windows 9").split()


def test_a_result_reads_as_a_gm_would_say_it(book, cli):
    shown = cli("bargain mira voss --deal unfavorable --roll 12 -m '+1 sweet talk'")
    for part in ("Difficulty", "unfavorable", "sweet talk", "counter-offer", "parley counter take"):
        assert part in shown
    assert "Counter-offers" in cli("status")
    assert "●○○○" in cli("befriend Mira Ilse --roll 12")
    assert re.search(r"Mira +indifferent; .*●○○○.*History.*befriend", cli("show Ilse"), re.DOTALL)


def test_a_refusal_names_the_rule_and_force_is_journalled(book, cli):
    cli("befriend Mira Voss --roll 15")
    assert re.search(r"already tried.*\n.*parley scene.*--force", cli.error("befriend Mira Voss"))
    cli("befriend Mira Voss --force")
    assert cli.json("log")[-1]["forced"]


def test_a_stranger_is_one_command_away(book, cli):
    suggested = re.search(r"`parley (.+)`", cli.error(["bargain", "Mira", "Old $(Tom)'s"]))[1]
    cli(suggested)
    assert cli.json("bargain Mira Old --roll 5")["difficulty"] == 11
    assert "Did you mean Captain Voss?" in cli.error("show Vosss")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bargain Mira Voss --deal great", "fantastic, favorable"),
        ("bargain Mira Voss --roll 21", "d20"),
        ("bargain Mira Voss --roll 3,4", "too many"),
        ("bargain Mira Voss --claim fantastic --roll 3", "target's die"),
        ("bargain Mira Voss --level 3", "do not mix"),
        ("bargain --level 3", "--wisdom and --bonus"),
        ("add Giant --level 201", "200"),
        ("add Giant --level high", "high"),
        (f"add {'x' * 201}", "200"),
        (f"odds befriend {TARGET} --scenes 1001", "1,000"),
        ("clock start Mira Voss --successes 101", "100"),
        ("advance 3 fortnights", "fortnight"),
        ("house tie=draw", "ties"),
        ("import nothing.csv", "nothing.csv"),
        ("new table.parley", "already exists"),
        ("status --campaign gone.parley", "no campaign at gone.parley"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input(book, cli, line, cause):
    before = archive(book)
    assert cause.lower() in cli.error(line).lower()
    assert archive(book) == before


def test_which_campaign(cli, monkeypatch):
    assert "parley new" in cli.error("status")
    cli("new one")
    cli("new two.parley")
    assert "one.parley and two.parley" in cli.error("status")
    monkeypatch.setenv("PARLEY_CAMPAIGN", "one.parley")
    assert cli.json("status")["title"] == "one"
    assert cli.json("--campaign two.parley status")["title"] == "two"


def test_a_file_that_is_not_a_campaign_is_left_alone(cli):
    Path("notes.txt").write_text("Dear diary, " * 20)
    Path("empty.txt").touch()
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    for file in list(Path().iterdir()):
        before = file.read_bytes()
        assert "not a Parley campaign" in cli.error(f"add Ash --campaign {file}")
        assert file.read_bytes() == before


@pytest.mark.parametrize("name", ['D\'Arcy "the Fox"', "[bold]", "Zoë", "李", "100%", ":smile:"])
def test_names_are_shown_as_typed(book, cli, name):
    cli(["add", name, "--level", "1", "--wisdom", "0"])
    for words in (["bargain", "Mira", name], ["show", name], ["list"], ["log"]):
        assert name in cli(words)
    assert name in [each["name"] for each in cli.json("list")]


def test_control_characters_never_reach_a_terminal(book, cli):
    name = "Ash\x1b]0;owned\x07\x9b2J\u202e"
    cli(["add", name, "--level", "1", "--wisdom", "0", "--note", name])
    cli(["bargain", "Mira", "Ash", "--about", name, "--total", "1"])
    lines = ["list", "show Ash", "log --full", "export cast", "export recap", "list --json", "undo"]
    for line in [*lines, shlex.join(["show", f"No{name}"]), shlex.join(["undo", name])]:
        shown = re.sub(r"\x1b\[[\d;]*m", "", at_a_terminal(line))
        assert "Ash" in shown and not set(shown) & set("\x1b\x07\x9b\u202e"), line


def test_colour_is_for_terminals_that_want_it(book):
    green, line = re.compile(r"\x1b\[[\d;]*32m"), "bargain Mira Voss --roll 20 --force"
    assert green.search(at_a_terminal(line))
    assert not green.search(at_a_terminal(line, NO_COLOR="1"))
    assert b"\x1b" not in process(line).stdout


def test_a_terminal_asks_for_the_die_that_is_missing(book, cli):
    cli("clock start Mira Voss --defense 12")
    shown = at_a_terminal("clock try Mira Voss --attribute deft --roll 6", "9\n3\n")
    assert shown.count("Roll ") == 2
    assert cli.json("log")[-1]["report"]["total"] == 13


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252"])
def test_a_terminal_that_is_not_utf8(demo, cli, encoding):
    cli("add 李 --hero --diplomacy 1")
    for line in ("show Ilse", "odds bargain 李 Voss", "bargain --help", "list --json"):
        done = process(line, PYTHONIOENCODING=encoding)
        assert (done.returncode, done.stderr) == (0, b"")
    assert "李" in [each["name"] for each in json.loads(done.stdout)]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="This system has no full disk to try.")
@pytest.mark.parametrize("line", ["status", "log --full", "export json"])
def test_output_that_cannot_be_written_is_a_failure(demo, line):
    """Python has two buffers. These outputs fit in both, in just one, and in neither."""
    buffered = {k: v for k, v in os.environ.items() if k != "PYTHONUNBUFFERED"}
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [*PARLEY, *line.split()], stdout=full, stderr=subprocess.PIPE, env=buffered, text=True
        )
    assert done.returncode == 1
    assert re.fullmatch(r"The output is cut short, because the disk is full.*\n", done.stderr)


def test_completion(book, cli):
    def offered(line):
        words = {"COMP_WORDS": f"parley {line}", "COMP_CWORD": str(len(line.split()))}
        done = process("", _PARLEY_COMPLETE="bash_complete", **words)
        return done.stdout.decode().replace("plain,", "").split()

    assert offered("bef") == ["befriend"]
    assert offered("bargain Mira vo") == ["Voss"]
    assert offered("bargain Mira Voss --deal f") == ["fantastic", "favorable"]
    assert "_PARLEY_COMPLETE" in cli("completion zsh")
    words = {"COMP_WORDS": "parley bargain --dea", "COMP_CWORD": "2"}
    assert b"fantastic, favorable" in process("", _PARLEY_COMPLETE="zsh_complete", **words).stdout


@needs_outside_files
def test_import_from_standard_input_and_a_dry_run(book, cli):
    sheet = (SAMPLES / "pf1-bestiary-excerpt.csv").read_bytes()
    assert len(cli.json("import --dry-run", input=sheet)["added"]) == 11
    assert len(cli.json("list")) == 4
    assert b"11 added" in process("import", sheet).stdout
    assert cli.json("add Snik --like Goblin")["name"] == "Snik"
    assert cli.json("bargain Mira Snik --roll 5")["difficulty"] == 10


def test_the_demo_is_seeded(cli):
    assert cli("demo") == cli("demo")
    kinds = {each.get("check_kind") for each in cli.json("demo")["played"]}
    assert kinds >= {"bargain", "befriend", "try"}


def test_help_lists_only_options_under_options(cli):
    assert cli("befriend --help").partition("Options:")[2].split()[0] == "--deal"
