"""Writes to the graveyard."""
