"""What every rule set plays in: characters, names, groups, standings and what players have seen."""
