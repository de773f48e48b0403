"""What an action, a question, an actor and a rule set are. Nothing here knows a game."""
