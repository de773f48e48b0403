import shutil
from itertools import product
from pathlib import Path

from parley.web import assets
from parley.web.assets import STATIC
from parley.web.pages.arms import arms_of
from scripts.serving import fonts_of


def test_a_name_keeps_its_arms_however_it_is_typed():
    assert arms_of("Captain Voss") == arms_of("captain  VOSS") != arms_of("Captain Vos")


def test_thirty_people_have_thirty_coats_of_arms():
    titles = ["Captain", "Lady", "Warden", "Old", "Brother"]
    names = ["Voss", "Venn", "Ilse", "Pike", "Orrow", "Wick"]
    coats = {arms_of(f"{title} {name}") for title, name in product(titles, names)}
    assert len(coats) == 30


def test_every_font_is_served_by_parley_itself(server):
    assert [font[:4] for font in fonts_of(server.stranger)] == [b"OTTO"] * 6
    styles = server.stranger.get(f"{STATIC}/base.css").text
    assert styles.count("url(") == 6


def test_a_browser_may_keep_scripts_and_styles_and_nothing_else(server):
    def keeping(path):
        return server.gm.get(path).headers["cache-control"]

    for file in ("gm.js", "players/seat.css", "fonts/sans/SourceSansPro-It.otf"):
        assert keeping(f"{STATIC}/{file}") == "max-age=31536000, immutable"
    for path in ("/gm", "/player", "/api/status", f"{STATIC}/missing.js", "/static/older/gm.js"):
        assert keeping(path) == "no-store"


def test_a_change_to_any_script_gives_them_all_a_new_address(tmp_path):
    folder = shutil.copytree(Path(assets.__file__).with_name("static"), tmp_path / "static")
    assert assets.address_of(folder) == STATIC
    (folder / "players/room.js").write_text("")
    assert assets.address_of(folder) != STATIC
