"""Nothing is lost. `make soak` runs these at length."""

import json
import os
import random
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from parley import campaign as play
from parley.campaign import Campaign
from parley.campaign.export import archive
from scripts.serving import PARLEY
from tests.conftest import seated
from tests.states import refused, state_of

SOAK = bool(os.environ.get("PARLEY_SOAK"))
KILLS, ROUNDS = (200, 25) if SOAK else (12, 2)
VILLAGERS = 3_000
SHEET = "Name,Level,Wis,Notes\n" + "".join(
    f"Villager {n},{n % 9},{8 + n % 9},{'Keeps bees. ' * 9}\n" for n in range(VILLAGERS)
)
# The real commands, over and over in one process, so that a kill lands in play and not start-up.
ENDLESS = """
import itertools, sys
from parley.cli.root import parley
print(flush=True)
for n in itertools.count():
    words = [word.format(n=n) for word in sys.argv[1:]]
    parley([*words, "--json"], standalone_mode=False)
"""


@pytest.fixture
def bestiary(tmp_path_factory):
    (file := tmp_path_factory.mktemp("input") / "villagers.csv").write_text(SHEET)
    return str(file)


def command(*words, **options):
    return subprocess.run([*PARLEY, *words, "--json"], capture_output=True, text=True, **options)


def killed(words, delay):
    """The reports that were printed whole before the kill, and whether it tore a write."""
    with tempfile.TemporaryFile() as out:
        with subprocess.Popen([sys.executable, "-c", ENDLESS, *words], stdout=out) as victim:
            while not os.fstat(out.fileno()).st_size and victim.poll() is None:
                time.sleep(0.001)
            time.sleep(delay)
            assert victim.poll() is None
            victim.kill()
        out.seek(0)
        reports = [json.loads(line) for line in out.read().split(b"\n")[1:-1]]
    return reports, Path("table.parley-journal").exists()


def test_a_kill_loses_nothing_that_was_reported_and_leaves_nothing_half_done(bestiary):
    rng, tally = random.Random(7), Counter()
    for n in range(KILLS):
        for file in Path().glob("table.parley*"):
            file.unlink()
        seated(Campaign.create("table.parley")).close()
        importing = n % 3 == 0
        bargain = ["bargain", "Mira", "Voss", "--about", "{n}", "--roll", "7"]
        words = ["import", bestiary] if importing else bargain
        reports, torn = killed(words, rng.uniform(0.05, 1.2 if importing else 0.4))
        with Campaign.open("table.parley") as campaign:
            rows, played = campaign.check(), [entry.report for entry in campaign.log()[4:]]
        assert [p["summary"] for p in played[: len(reports)]] == [r["summary"] for r in reports]
        assert len(played) - len(reports) in (0, 1)
        if importing:
            assert rows["characters"] == 4 + VILLAGERS * bool(played)
        else:
            assert rows["proposals"] == rows["offers"] == rows["sightings"] == len(played)
        with closing(sqlite3.connect("table.parley")) as raw:
            assert raw.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        tally.update(kills=1, in_an_import=importing, in_a_write=torn, reported=len(reports))
    print(dict(tally))
    assert tally["reported"]


def test_eight_command_lines_and_the_server_write_at_once(server, book):
    def write(who):
        for n in range(ROUNDS * (1 if who < 8 else 15)):
            if who < 8:
                done = command("bargain", "Mira", "Voss", "--about", f"{who}/{n}", "--roll", "20")
                assert (done.returncode, done.stderr) == (0, "")
            else:
                server.play("bargain", hero="Mira", npc="Voss", about=f"{who}/{n}", roll="20")
            yield f"{who}/{n}"

    with ThreadPoolExecutor(9) as pool:
        topics = [t for each in pool.map(lambda who: list(write(who)), range(9)) for t in each]
    assert sorted(entry.report["about"] for entry in book.log()[4:]) == sorted(topics)
    assert book.check()["proposals"] == len(topics) == ROUNDS * 23


def test_a_campaign_that_grows_as_it_is_opened_is_not_taken_for_a_cut_one(book, monkeypatch):
    def stat_then_grow(path, stat=Path.stat, **options):
        found = stat(path, **options)
        rival = sqlite3.connect("table.parley", timeout=0, isolation_level=None)
        with closing(rival), suppress(sqlite3.OperationalError):
            rival.execute("INSERT INTO requests VALUES (NULL, random(), '', hex(zeroblob(9000)))")
        return found

    size = Path("table.parley").stat().st_size
    with monkeypatch.context() as patch:
        patch.setattr(Path, "stat", stat_then_grow)
        Campaign.open("table.parley").close()
    assert Path("table.parley").stat().st_size > size


def test_of_two_tries_in_one_window_exactly_one_counts(server, book):
    book.play(play.StartClock("Mira", "Voss", defense=1, successes=100, window="week"))
    attempt = {"hero": "Mira", "npc": "Voss", "attribute": "deft", "roll": "3"}
    typed = ["clock", "try", "Mira", "Voss", "--attribute", "deft", "--roll", "3"]
    rivals = [
        lambda _: server.post("clock/try", **attempt).text,
        lambda _: (done := command(*typed)).stdout + done.stderr,
    ]
    for n in range(ROUNDS * 2):
        with ThreadPoolExecutor(2) as pool:
            answers = list(pool.map(rivals[n % 2], range(2)))
        assert sorted('"progress"' in answer for answer in answers) == [False, True]
        assert book.status().clocks[0].progress == n + 1
        book.play(play.Advance("1 week"))


def test_a_backup_is_whole_while_the_server_writes(server, book):
    with ThreadPoolExecutor(1) as pool:
        backups = pool.submit(lambda: [command("backup", f"{n}.bak") for n in range(ROUNDS)])
        while not backups.done():
            server.play("bargain", hero="Mira", npc="Voss", roll="7", force=True)
    for n, done in enumerate(backups.result()):
        assert done.returncode == 0, done.stderr
        with Campaign.open(f"{n}.bak") as copy:
            assert copy.check()["offers"] > 0
            assert copy.log() == book.log()[: len(copy.log())]


def test_after_parley_exits_one_file_is_the_whole_campaign(server, tmp_path):
    server.play("note", text="the last word")
    server.stop()
    assert {path.name for path in tmp_path.iterdir()} == {"table.parley", "state"}
    Path("copy.bak").write_bytes(Path("table.parley").read_bytes())
    assert "the last word" in command("log", "--campaign", "copy.bak").stdout


@pytest.mark.parametrize("words", [["import", "{sheet}"], ["backup"], ["new", "next.parley"]])
def test_a_full_disk(book, bestiary, words):
    before, words = archive(book), [word.format(sheet=bestiary) for word in words]
    room = Path("table.parley").stat().st_size + 5000 if words[0] == "import" else 5000
    done = command(
        *words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room,) * 2)
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "disk is full" in done.stderr and "Traceback" not in done.stderr
    assert archive(book) == before and book.check()
    assert [path.name for path in Path().iterdir()] == ["table.parley"]


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_read_only(locked):
    # Not in pytest's folder, which only its owner may enter: root ignores permissions.
    with tempfile.TemporaryDirectory() as name:
        folder, file, user = Path(name), Path(name, "table.parley"), os.geteuid()
        seated(Campaign.create(file)).close()
        file.chmod(0o444 if locked == "file" else 0o666)
        folder.chmod(0o555 if locked == "folder" else 0o777)
        os.seteuid(user or 65534)
        try:
            with Campaign.open(file) as campaign:
                assert len(campaign.characters()) == 4
                with refused(campaign, "file", "read-only"):
                    campaign.play(play.NewScene())
        finally:
            os.seteuid(user)


@pytest.mark.parametrize("kept", [50, 4096, 30_000, -4096, -1])
def test_a_truncated_file(demo, cli, kept):
    Path("demo.parley").write_bytes(cut := Path("demo.parley").read_bytes()[:kept])
    for line in ("status", "scene", "check", "backup"):
        assert "damaged or cut short" in cli.error(line)
    assert [path.read_bytes() for path in Path().iterdir()] == [cut]


def test_check_finds_a_row_that_was_changed_behind_the_journal(demo, cli):
    assert cli.json("check")["rows"]["characters"] == len(state_of(demo)["characters"])
    with closing(sqlite3.connect("demo.parley")) as raw, raw:
        raw.execute("UPDATE characters SET body = json_set(body, '$.level', 9) WHERE id = 4")
    assert "number 4 of the characters" in cli.error("check")
