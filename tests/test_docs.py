"""The manual's examples run, and print what it says. `...` stands for any text."""

import doctest
import os
import re
import shlex
import subprocess
import sys
import threading
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from parley.web.app import routers
from scripts.serving import PARLEY, Server
from tests.helpers import processes
from tests.helpers.paths import ROOT
from tests.helpers.terminal import commands

PAGES = [
    page.relative_to(ROOT).as_posix()
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
]
API, CLI = "docs/reference/api.md", "docs/reference/cli.md"
COMMANDS, USED = set(commands()), set()


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def tokens_of(page):
    return MarkdownIt().enable("table").parse(text_of(page))


def examples(page, language):
    return [t.content for t in tokens_of(page) if t.type == "fence" and t.info == language]


def pages_with(language):
    return [page for page in PAGES if examples(page, language)]


def shell(line):
    if re.fullmatch(r"parley [^|<>&;$*?`#~]*", line):
        words = shlex.split(line)[1:]
        # The first use of each command loads Parley for itself, to show that it loads enough.
        command = " ".join(words[:2]) if " ".join(words[:2]) in COMMANDS else words[0]
        is_first = command not in USED
        USED.add(command)
        return processes.run([*PARLEY, *words], together=True, fresh=is_first).stdout
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "PYTHONUTF8": "1"}
    done = subprocess.run(f"({line}) 2>&1", shell=True, env=env, input=b"", capture_output=True)
    return done.stdout.decode()


@pytest.mark.parametrize("page", pages_with("console"))
def test_terminal_examples(page):
    for block in examples(page, "console"):
        assert block.startswith("$ ")
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            line, _, wanted = example.partition("\n")
            shown = shell(line)
            assert doctest.OutputChecker().check_output(wanted, shown, doctest.ELLIPSIS), shown


def run_python(page, **known):
    source = "\n".join(examples(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(source, known, page, None, None)
    results = doctest.DocTestRunner(verbose=False).run(test)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("page", [page for page in pages_with("pycon") if page != API])
def test_python_examples(page):
    run_python(page)


def test_api_examples(demo, tmp_path):
    with Server(tmp_path) as server:
        # An example that listens for a change would otherwise hear pings for ever if none came.
        last_resort = threading.Timer(300, server.stop)
        last_resort.start()
        try:
            run_python(API, gm_url=server.gm_url, player_url=server.player_url)
        finally:
            last_resort.cancel()


def test_every_command_and_route_is_in_the_manual():
    leaves = [name for name, command in commands().items() if not hasattr(command, "commands")]
    assert [name for name in leaves if f"`{name}`" not in text_of(CLI)] == []
    paths = [route.path for router in routers() for route in router.routes]
    routes = [path[5:].partition("{")[0] for path in paths if path.startswith("/api/")]
    assert [route for route in routes if f"`{route}" not in text_of(API)] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_example_with_a_prompt_is_run(page):
    prompts = re.findall(r"^\s*(?:\$|>>>) ", text_of(page), re.MULTILINE)
    terminal = re.findall(r"^\$ ", "".join(examples(page, "console")), re.MULTILINE)
    python = re.findall(r"^>>> ", "".join(examples(page, "pycon")), re.MULTILINE)
    assert len(prompts) == len(terminal) + len(python)


def links_in(page):
    """The file and anchor of each link or picture that stays within the project."""
    html = MarkdownIt().enable("table").render(text_of(page))
    for link in re.findall(r'(?:href|src)="(?!https?:)([^"]*)"', html):
        file, _, anchor = link.partition("#")
        yield ((ROOT / page).parent / file if file else ROOT / page).resolve(), anchor


def anchors_in(page):
    pairs = pairwise(tokens_of(page))
    headings = [words.content for tag, words in pairs if tag.type == "heading_open"]
    return [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for file, anchor in links_in(page):
        assert file.exists()
        assert not anchor or anchor in anchors_in(file)


def test_the_readme_links_to_every_page():
    linked = {file for file, _ in links_in("README.md")}
    assert [page for page in PAGES if (ROOT / page).resolve() not in linked] == ["README.md"]
