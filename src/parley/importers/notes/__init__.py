"""Notes and pastes, read by their structure.

`outline` makes the text into sections, `evidence` and `weighing` give each its chance of being a
person, and `people` names them and marks the close calls. `stats` and `drafting` then look for
labelled values anywhere in a person's section.
"""
