"""Superposition: every deal exists at once, and play removes deals."""
