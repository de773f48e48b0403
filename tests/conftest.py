import gc
import os
import random
import shutil
import socket
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.internal.conjecture import providers

from parley.campaign import Campaign
from parley.demo import TITLE, play_demo
from parley.table import dice
from parley.world.calls import points
from scripts.serving import Server
from tests.helpers import processes
from tests.helpers.cast import seated
from tests.helpers.sampling import cases
from tests.helpers.terminal import Terminal

pytest_plugins = ["tests.helpers.browsing"]


def start_server(command, **options):
    """A script of a test's own may change Parley as it loads, so it loads it afresh."""
    return processes.start(command, fresh=command[1].endswith(".py"), **options)


Server.start = staticmethod(start_server)


# Each action waits for the disk. Where there is room in memory, the tests' files are kept there.
MEMORY = Path("/dev/shm")
if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2**30:
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=cases(60),
    # Shrinking a failed evening takes minutes. For a smaller case: --hypothesis-profile shrinking
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile("shrinking", settings.get_profile("seeded"), phases=list(Phase))
settings.load_profile("seeded")
# It would also draw on the constants in whichever of our modules earlier tests happened to load.
providers._get_local_constants = providers.Constants


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PARLEY_CAMPAIGN", raising=False)
    monkeypatch.setenv("PARLEY_STATE", str(tmp_path / "state"))
    monkeypatch.setenv("PARLEY_SHELF", str(tmp_path / "shelf"))


def seed_the_dice(monkeypatch):
    monkeypatch.setattr(dice, "_CHANCE", random.Random(1))
    seed_of = points.seed_of
    monkeypatch.setattr(points, "seed_of", lambda record: seed_of(record._replace(at=None)))


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """Dice fall alike in every run. A server's do not, so its tests must hold for any dice."""
    seed_the_dice(monkeypatch)


@pytest.fixture(scope="session")
def book_file(tmp_path_factory):
    with Campaign.create(file := tmp_path_factory.mktemp("book") / "table.parley") as campaign:
        seated(campaign)
    return file


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("demo") / "demo.parley"
    with Campaign.create(file, TITLE) as campaign, pytest.MonkeyPatch.context() as monkeypatch:
        seed_the_dice(monkeypatch)
        play_demo(campaign)
    return file


@pytest.fixture
def book(book_file, tmp_path):
    with Campaign.open(shutil.copy(book_file, tmp_path)) as campaign:
        yield campaign


@pytest.fixture
def demo(demo_file, tmp_path):
    with Campaign.open(shutil.copy(demo_file, tmp_path)) as campaign:
        yield campaign


@pytest.fixture(scope="session")
def usual_port():
    """A browser keeps files by port. Linux can hold one for us between servers."""
    if sys.platform != "linux":
        yield 0
        return
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture
def server(book, tmp_path, usual_port):
    with Server(tmp_path, port=usual_port) as running:
        yield running
        # Stopping gently takes longer than many a test. Those that start their own server do so.
        running.process.kill()


@pytest.fixture
def cli():
    return Terminal()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped.")


def pytest_itemcollected(item):
    """`make quick` leaves out the tests that are marked `served`."""
    named = {*item.fixturenames, *item.function.__code__.co_names}
    if named & {"browser", "server", "Server"}:
        item.add_marker("served")


def pytest_collection_finish():
    # What is loaded by now stays, and searching it for garbage would take much of each test.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_sessionfinish(session):
    terminal = session.config.pluginmanager.get_plugin("terminalreporter")
    is_worker = hasattr(session.config, "workerinput")
    if session.config.getoption("no_skips") and not is_worker and terminal.stats.get("skipped"):
        terminal.write_line("\nTests were skipped, and this run allows none.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
