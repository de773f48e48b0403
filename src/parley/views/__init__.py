"""Typed views of a campaign, for the GM and for the players. Pages and commands show these."""
