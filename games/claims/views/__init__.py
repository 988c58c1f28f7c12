"""Answering a person."""
