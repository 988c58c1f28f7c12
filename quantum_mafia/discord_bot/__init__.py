"""The Discord bot. It is a bridge like any other: it calls the public API, and holds no rules."""
