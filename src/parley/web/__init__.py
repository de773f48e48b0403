"""The server: the GM screen, the player view and the HTTP API, over the same actions."""
