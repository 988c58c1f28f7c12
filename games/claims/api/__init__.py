"""Answering a program."""
