"""Notes and pastes, read by their structure.

`markup` and `neighbours` make the text into lines with titles, `outline` nests those as sections,
and `naming` finds the names that come second. `evidence` and `weighing` give each section its
chance of being a person, and `people` takes them and marks the close calls. `stats` and `drafting`
then look for a person's labelled values.
"""
