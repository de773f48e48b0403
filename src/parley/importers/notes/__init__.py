"""Notes and pastes, read by their structure.

`markup` and `neighbours` make the text into lines with titles, and `outline` nests those as
sections. `evidence` and `weighing` give each its chance of being a person, and `people` names them
and marks the close calls. `stats` and `drafting` then look for a person's labelled values.
"""
