"""Posts as people type them: BBCode and Markdown, mixed. Nothing here needs Django.

One tree serves both the page and the vote count, so what is shown is what is counted.
"""

from games.markup.bare_votes import is_bare_vote
from games.markup.fixes import Fix, ballot, fixes_for
from games.markup.html import render
from games.markup.mentions import calls_mod, mentioned
from games.markup.quoting import citable, quotable, quote_of
from games.markup.readings import Reading, read_votes
from games.markup.tree import MAX_DEPTH, MAX_LENGTH, escape, normalise, parse, plain_text
