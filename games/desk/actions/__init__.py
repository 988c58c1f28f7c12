"""What the mod enters or ticks off, and what comes by a seat link."""
