"""Reading the choices that a mod pastes. A line is read whole, or flagged: nothing is guessed."""

from games.markup.pasted_choices.reader import Flag, Wish, read_choices
