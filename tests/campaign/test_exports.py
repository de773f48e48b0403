import csv
import io
import json
from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley import campaign as play
from parley.campaign import Campaign, export
from parley.errors import ParleyError
from tests.helpers.importing import take
from tests.helpers.states import attempt, standing

ODD = ["=1+1", "+x", "-y", "@z", "'=q", 'D\'Arcy "the Fox"', "a,b;c", "李", "007", "TRUE"]


def test_the_cast_and_the_grid_import_again_and_no_cell_is_a_formula(demo):
    for name in ODD:
        demo.play(play.Add(name, level=1, wisdom=-2, note=f"{name}\nand more"))
    demo.play(play.Add("=Hero", hero=True, diplomacy=12))
    demo.play(play.Relate("=Hero", "=1+1", "enemy", -2, "=spared (twice)"))
    cast, grid = export.cast_csv(demo), export.grid_csv(demo)
    cells = [cell for text in (cast, grid) for row in csv.reader(io.StringIO(text)) for cell in row]
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} == {"-2"}
    with Campaign.in_memory() as fresh:
        assert take(fresh, cast).skipped == take(fresh, grid, "grid.csv").skipped == ()
        assert (export.cast_csv(fresh), export.grid_csv(fresh)) == (cast, grid)
        assert standing(fresh, "=Hero", "=1+1").reason == "=spared (twice)"
    assert take(demo, cast).added == take(demo, grid, "grid.csv").added == ()


def test_obsidian_notes_link_to_each_other(demo):
    demo.play(play.Edit("Tobin", rename="Tob/in"))
    notes = export.obsidian_notes(demo)
    assert "[[Tob_in]]: indifferent, likes Tob" in notes["Captain Voss.md"]
    assert "[[Captain Voss]]" in notes["Tob_in.md"]


@given(
    st.lists(st.text(min_size=1) | st.sampled_from(["../x", "CON", "nul.txt", "a:b", "a?b", "."]))
)
def test_note_names_are_safe_and_distinct(names):
    with Campaign.in_memory() as campaign:
        # Some are no names, such as “party” or a lone accent, and some repeat an earlier one.
        names = [name for name in names if attempt(campaign, play.Add(name))]
        files = list(export.obsidian_notes(campaign))
    assert len({file.casefold() for file in files}) == len(names)
    for file in files:
        assert not set(file) & set('<>:"/\\|?*\0\n') and not file.startswith(".")
        assert len(file.encode()) < 255
        assert PureWindowsPath(file).name.split(".")[0].upper() not in ("CON", "NUL")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda saved: saved.update(version=99), "newer Parley"),
        (lambda saved: saved.pop("journal"), "not a Parley export"),
        (lambda saved: saved["tables"]["characters"].pop(3), "missing characters"),
        (lambda saved: saved["tables"]["characters"][0].update(level="high"), "damaged"),
    ],
)
def test_a_spoilt_export_restores_nothing(demo, tmp_path, spoil, cause):
    spoil(saved := json.loads(export.archive(demo)))
    with pytest.raises(ParleyError, match=cause):
        export.restore(json.dumps(saved), tmp_path / "back.parley")
    assert [path.name for path in tmp_path.iterdir()] == ["demo.parley"]
