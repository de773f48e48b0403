"""Posting what the players are told to a Discord channel, through its webhook."""
