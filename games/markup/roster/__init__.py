"""Reading a list of players as it was pasted: from a forum, a chat, a spreadsheet or a note."""

from games.markup.roster.entries import Entry, Reason
from games.markup.roster.lists import as_pasted, read_entries
