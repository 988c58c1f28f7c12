"""People who play together, game after game: their link, their next game and their standings."""
