"""The page for house rules and the table's settings."""

from parley.web.screen import Area, Page


class TableRulesArea(Area):
    name = "table_rules"
    pages = {"table": Page("table_rules/table.html", "Table", order=80)}
