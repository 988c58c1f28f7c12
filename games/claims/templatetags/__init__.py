"""What the game's own templates show of this feature."""
