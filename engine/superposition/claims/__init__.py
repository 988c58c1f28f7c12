"""What players say of their nights, and what the scoreboards make of it. See docs/claims.md."""
