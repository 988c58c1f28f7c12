"""Random names for what appears in links."""

import secrets


def new_key() -> str:
    """144 bits, for a link that grants something."""
    return secrets.token_urlsafe(18)


def new_code() -> str:
    """A game's address. It grants nothing, and is easy to read aloud."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(10))
