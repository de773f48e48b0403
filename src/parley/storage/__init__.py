"""The campaign file: rows, the journal, upgrades and checking. All SQL is here, and no rule."""
