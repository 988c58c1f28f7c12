"""Writes, a function for each thing that can happen."""
