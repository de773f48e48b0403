"""The option that chooses a preset."""

from parley.cli.options import word
from parley.table import Preset

PRESET = word("--preset", Preset, "The Diplomacy rules to play by")
