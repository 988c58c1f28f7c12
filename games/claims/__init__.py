"""What players say of their nights, the board that tests it, and the puzzles."""
