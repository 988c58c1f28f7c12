"""Gods: every player runs a private game of Mafia over the others."""
