"""Keeping slow work from under a lock. On SQLite, a transaction that writes holds up every game."""
