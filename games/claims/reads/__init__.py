"""Claims and public facts, in the engine's terms."""
