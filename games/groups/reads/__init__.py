"""What a group has, and who may see it."""
