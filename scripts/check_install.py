"""Install a wheel, then the latest commit, in clean environments; run the demo and its pages."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin

from scripts.serving import Server, fonts_of, static_of

ROOT = Path(__file__).parents[1]
WEB = ROOT / "src/parley/web"


def run(*words, **options):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def files_of(client, page):
    """Fetch a page, and each style, script and module that it leads to."""
    wanted, fetched = [page], {}
    while wanted:
        response = client.get(path := wanted.pop()).raise_for_status()
        fetched[path] = response.text
        named = re.findall(r'"((?:/static|\.\.?)/[\w./]+)"', response.text)
        wanted += {urljoin(path, name) for name in named} - fetched.keys()
    return fetched


def check(source, folder):
    run(sys.executable, "-m", "venv", folder / "env")
    run(folder / "env/bin/pip", "install", "--quiet", source, cwd=folder)
    parley = folder / "env/bin/parley"
    assert "Captain Voss" in run(parley, "demo", "demo.parley", cwd=folder)
    run(folder / "env/bin/python", "-c", EVERY_MODULE, cwd=folder)
    run(folder / "env/bin/python", "-c", TYPED, cwd=folder)
    with Server(folder, command=[parley]) as server:
        seat = server.client(server.gm.get("/api/links").json()["seats"]["Mira"])
        pages = {"/shelf": server.gm, "/gm": server.gm, "/player": server.player, "/seat": seat}
        fetched = {}
        for page, client in pages.items():
            fetched |= files_of(client, page)
        fonts_of(server.stranger)
        static = static_of(server.stranger)
    assert "The Salt Road" in fetched["/gm"] and "The Salt Road" in fetched["/player"]
    served = {WEB / path.replace(static, "static") for path in fetched if path.startswith(static)}
    kept = {path for path in (WEB / "static").rglob("*") if path.is_file()}
    assert served == kept, f"No page leads to {kept - served}"


# Many are loaded only when they are wanted, so playing the demo would not show a missing library.
EVERY_MODULE = """
import importlib, pkgutil, parley
for module in pkgutil.walk_packages(parley.__path__, "parley."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
"""
TYPED = "import importlib.resources as r; assert r.files('parley').joinpath('py.typed').is_file()"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as built:
        run(sys.executable, "-m", "build", "--wheel", "--outdir", built, ROOT)
        sources = {"The wheel": next(Path(built).iterdir()), "git": f"git+{ROOT.as_uri()}"}
        for name, source in sources.items():
            with tempfile.TemporaryDirectory() as folder:
                check(source, Path(folder))
            print(f"{name}: installs, plays the demo and serves its pages.")
