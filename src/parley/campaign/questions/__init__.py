"""Odds and advice, from the campaign's present state or from bare numbers."""
