"""No backup is lost to an older or a different file, and no draft is left for good."""

import shlex
import shutil
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest

from parley import campaign as play
from parley.campaign import Campaign, later_backup, set_aside_later_backups
from parley.storage.backups import FOLDER, continues, daily_backups
from parley.storage.drafts import new_file
from parley.web.shelf.backups import DailyBackups
from tests.helpers.paths import FORMATS

PATH, DAY = Path("Marsh.parley"), date(2030, 1, 1)
KILLED = """
import os, pathlib
from parley.storage.drafts import new_file
with new_file(pathlib.Path("never.bak")):
    os._exit(0)
"""


def night(*notes, day=DAY):
    """Serve, take notes and quit. Returns what the GM was told."""
    told = []
    backups = DailyBackups(PATH, told.append)
    with Campaign.open(PATH) as campaign:
        for note in notes:
            campaign.play(play.Note(note))
    backups.look(day)
    backups.look(day, is_last=True)
    return [each for each in told if each]


def notes_in(path):
    with Campaign.open(path, read_only=True) as campaign:
        return [entry.summary.rpartition(" ")[2] for entry in campaign.log()]


def go_back():
    Campaign.create(PATH).close()
    night("dawn")
    shutil.copy(PATH, "morning.bak")
    assert night("noon", "dusk") == [] and later_backup(PATH) is None
    shutil.copy("morning.bak", PATH)


@pytest.mark.skipif(sys.platform == "win32", reason="A link needs a privilege there.")
def test_a_link_to_nowhere_in_place_of_the_backups_holds_none():
    Campaign.create(PATH).close()
    Path(FOLDER).symlink_to(FOLDER)
    assert later_backup(PATH) is None


def test_a_file_that_has_gone_back_never_replaces_or_thins_out_its_later_backup():
    go_back()
    (later,) = daily_backups(PATH)
    (told,) = night()
    assert "gone back in time" in told and daily_backups(PATH) == [later]
    for day in range(12):
        assert night(f"other{day}", "more", "yet", day=DAY + timedelta(day))
    assert later_backup(PATH).path == later and len(daily_backups(PATH)) == 11
    (kept,) = set_aside_later_backups(PATH)
    assert notes_in(kept) == ["dawn", "noon", "dusk"]
    assert later_backup(PATH) is None and night("again") == []


def test_a_namesake_never_pushes_out_another_campaigns_backups():
    Campaign.create(PATH).close()
    night("first")
    (first,) = daily_backups(PATH)
    PATH.unlink()
    Campaign.create(PATH).close()
    for day in range(12):
        assert night(f"second{day}", day=DAY + timedelta(day)) == []
    assert notes_in(first) == ["first"] and len(daily_backups(PATH)) == 11


def test_an_undo_is_not_going_back():
    Campaign.create(PATH).close()
    night("slip")
    with Campaign.open(PATH) as campaign:
        campaign.undo()
    assert night("meant") == [] and [*map(notes_in, daily_backups(PATH))] == [["meant"]]


def test_an_upgraded_file_continues_its_older_backups():
    Path(FOLDER).mkdir()
    old = shutil.copyfile(FORMATS / "2.sqlite", Path(FOLDER, f"{PATH}.daily-{DAY}.bak"))
    shutil.copyfile(old, PATH)
    assert night("later") == [] and daily_backups(PATH) == [old]
    assert continues(PATH, Path(f"{PATH}.format-2.1.bak"))
    shutil.copyfile(FORMATS / "2.sqlite", PATH)
    assert later_backup(PATH).path == old


def test_the_terminal_warns_and_both_of_its_suggestions_work(cli):
    go_back()
    status = subprocess.run([sys.executable, "-m", "parley", "status"], capture_output=True)
    warning = status.stderr.decode()
    assert status.returncode == 0 and "Marsh.parley has gone back in time" in warning
    restore, set_aside = (shlex.split(each)[1:] for each in warning.split("`")[1::2])
    cli(shlex.join(restore))
    assert notes_in("Marsh (restored).parley") == ["dawn", "noon", "dusk"]
    assert "set-aside-1.bak" in cli(shlex.join(set_aside))
    assert later_backup(PATH) is None


def test_a_killed_programs_draft_is_deleted_and_a_running_ones_is_not(book, cli):
    with new_file(Path("slow.json")) as running:
        subprocess.run([sys.executable, "-c", KILLED], check=True)
        assert len(list(Path().glob(".parley-*.draft"))) == 2
        cli("status")
        assert list(Path().glob(".parley-*.draft")) == [running]
    assert sorted(path.name for path in Path().iterdir()) == ["slow.json", "table.parley"]


def test_commits_reach_the_disk_on_macos(book):
    assert book.read(lambda store: store.value("PRAGMA fullfsync")) == 1
