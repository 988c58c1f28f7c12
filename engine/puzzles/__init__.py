"""Puzzles: a short game, everyone's claims, and one lie that the scoreboard exposes."""
