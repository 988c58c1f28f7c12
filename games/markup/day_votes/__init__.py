"""A day's votes as a mod pastes them: a forum's count, a list, a sheet or the players' messages."""

from games.markup.day_votes.reader import Ballot, Flag, PastedVotes, read_day
