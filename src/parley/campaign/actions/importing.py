from parley.world.importing.readings import SHEET, Found, Reading, Skip

__all__ = ["SHEET", "Found", "Reading", "Skip"]
