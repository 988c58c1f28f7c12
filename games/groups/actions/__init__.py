"""Writes to groups. Each takes a group that `locking.locked` has given."""
