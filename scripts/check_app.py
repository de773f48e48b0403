"""`python -m scripts.check_app FOLDER`: use a built app as a GM would, from wherever it is put."""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from urllib.parse import urljoin

import openpyxl
from PIL import Image
from websockets.sync.client import connect

from scripts.environments import ROOT
from scripts.launching import PATIENCE_SECONDS, browser_client, environment, launched
from scripts.serving import fonts_of, static_of, token_of

SOURCE = ROOT / "src/parley"
WINDOWS = os.name == "nt"
COMMAND_LINE = "parley.exe" if WINDOWS else "parley"
DOUBLE_CLICK = "Open Parley.exe" if WINDOWS else "parley"
# As Explorer starts a program: with no console, and so with no streams.
DETACHED = {"creationflags": subprocess.DETACHED_PROCESS} if WINDOWS else {}
VIEWS = (
    "people",
    "factions",
    "journal",
    "recap",
    "players",
    "settings",
    "import",
    "character&id=4",
)
FANTASY_GROUNDS = """<?xml version="1.0" encoding="utf-8"?>
<root version="4.1" dataversion="20210708"><npc>
<name type="string">Pell</name><cr type="string">2</cr>
<abilities><wisdom><score type="number">12</score></wisdom></abilities>
</npc></root>"""


def workbook(name):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Level", "Wis"])
    book.active.append([name, 3, 14])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def check_files(app):
    for file in SOURCE.rglob("*"):
        if file.is_file() and file.suffix not in (".py", ".pyc"):
            packed = app / "_internal/parley" / file.relative_to(SOURCE)
            assert packed.read_bytes() == file.read_bytes(), packed
    if WINDOWS:
        import pefile

        with pefile.PE(app / DOUBLE_CLICK, fast_load=True) as program:
            window = pefile.SUBSYSTEM_TYPE["IMAGE_SUBSYSTEM_WINDOWS_GUI"]
            assert program.OPTIONAL_HEADER.Subsystem == window


def check_command_line(app, folder):
    def parley(*words, **variables):
        options = {"cwd": folder, "env": environment(folder) | variables, "input": b""}
        done = subprocess.run([app / COMMAND_LINE, *words], capture_output=True, **options)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode(errors="replace")

    assert parley("--version").startswith("parley 2.")
    # The help loads every command.
    assert "bargain" in parley("--help")
    assert "Captain Voss" in parley("demo", "demo.parley")
    assert "accepted" in parley("bargain", "Mira", "Ilse", "--about", "a boat", "--roll", "20")
    (folder / "cast.xlsx").write_bytes(workbook("Zoë"))
    # These need the libraries that guess an encoding and read YAML.
    (folder / "cast.csv").write_bytes("Name,Level\nRenée,2\n".encode("cp1252"))
    (folder / "cast.md").write_text("---\nname: Wren\nlevel: 2\nwisdom: 12\n---\n")
    assert json.loads(parley("import", "cast.*", "--json"))["added"] == ["Renée", "Wren", "Zoë"]
    # And these need Markdown, XML and each kind of picture.
    (folder / "notes.md").write_text("# The docks\n\n### Odo Marsh\nLevel 2, Wis +1\n")
    (folder / "notes.xml").write_text(FANTASY_GROUNDS)
    assert json.loads(parley("import", "notes.*", "--json"))["added"] == ["Odo Marsh", "Pell"]
    for kind in ("jpeg", "png", "webp", "gif"):
        Image.radial_gradient("L").save(folder / f"face.{kind}")
        parley("add", f"Drawn in {kind}", "--portrait", f"face.{kind}")
    assert json.loads(parley("check", "--json"))["rows"]["journal"]
    typed = {"COMP_WORDS": "parley barg", "COMP_CWORD": "1"}
    assert "bargain" in parley(_PARLEY_COMPLETE="bash_complete", **typed)


def check_shelf(app, folder):
    command = [app / DOUBLE_CLICK]
    with launched(command, folder, **DETACHED) as (process, shelf_url):
        with browser_client(base_url=urljoin(shelf_url, "/")) as browser:

            def post(route, token, **content):
                headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": uuid.uuid4().hex}
                response = browser.post(f"/api/{route}", headers=headers, **content)
                assert response.status_code == 200, response.text
                return response.json()

            shelf = token_of(shelf_url)
            assert "Try the demo" in browser.get(shelf_url).text
            post("shelf/start", shelf, json={"title": "The Winter Court"})
            assert (folder / "shelf/The Winter Court.parley").exists()
            gm_url = urljoin(shelf_url, post("shelf/demo", shelf, json={})["go"])
            assert "The Salt Road" in browser.get(gm_url).text
            script = browser.get(f"{static_of(browser)}/gm.js")
            assert "javascript" in script.headers["Content-Type"]
            fonts_of(browser)
            for view in VIEWS:
                browser.get(f"{gm_url}&view={view}").raise_for_status()

            gm = token_of(gm_url)
            links = browser.get(f"/api/links?token={gm}").json()
            for url in (links["player_url"], links["seats"]["Mira"]):
                assert "Captain Voss" in browser.get(url).text
            socket_url = urljoin(gm_url, f"/api/socket?token={gm}").replace("http", "ws", 1)
            with connect(socket_url, proxy=None) as socket:
                first = json.loads(socket.recv(PATIENCE_SECONDS))
                roll = {"hero": "Mira", "npc": "Ilse", "about": "a boat", "roll": "20"}
                assert post("bargain", gm, json=roll)["outcome"] == "accepted"
                while (change := json.loads(socket.recv(PATIENCE_SECONDS)))["event"] == "ping":
                    pass
                assert change["event"] == first["event"] and change["data"] != first["data"]
            sheet = {"files": ("cast.xlsx", workbook("Zoë"))}
            assert post("import", gm, files=sheet)["added"] == ["Zoë"]

            with launched(command, folder, **DETACHED) as (second, same_url):
                assert (same_url, second.wait(PATIENCE_SECONDS)) == (shelf_url, 0)
            post("shelf/quit", shelf, json={})
        assert process.wait(PATIENCE_SECONDS) == 0


def check_failure(app, folder):
    (folder / "shelf").write_text("A file is in the way of the shelf's folder.")
    quiet = DETACHED or {"stderr": subprocess.DEVNULL}
    with launched([app / DOUBLE_CLICK], folder, **quiet) as (process, url):
        with browser_client() as browser:
            assert "Parley could not start" in browser.get(url).text
        assert process.wait(PATIENCE_SECONDS) == 1


def main(built):
    with tempfile.TemporaryDirectory() as home:
        app = shutil.copytree(built, Path(home, "Zoë's games/Parley"), symlinks=True)
        check_files(app)
        for check in (check_command_line, check_shelf, check_failure):
            (folder := Path(home, check.__name__)).mkdir()
            check(app, folder)
    print(f"{built}: the command line and the shelf both play, and a failed start is shown.")


if __name__ == "__main__":
    main(sys.argv[1])
