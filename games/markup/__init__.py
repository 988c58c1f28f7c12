"""Posts as people type them: BBCode and Markdown, mixed. Nothing here needs Django.

One tree serves both the page and the vote count, so what is shown is what is counted.
"""

from games.locks.readers import unlocked
from games.markup import bare_votes, fixes, html, mentions, questions, readings, tree
from games.markup.fixes import Fix, ballot
from games.markup.quoting import citable, quotable, quote_of
from games.markup.readings import Reading
from games.markup.tree import MAX_DEPTH, MAX_LENGTH, escape, normalise, plain_text

# The site reads texts by these names, and so never a long one under a lock.
address = unlocked(questions.address)
calls_mod = unlocked(mentions.calls_mod)
fixes_for = unlocked(fixes.fixes_for)
is_bare_vote = unlocked(bare_votes.is_bare_vote)
mentioned = unlocked(mentions.mentioned)
parse = unlocked(tree.parse)
read_votes = unlocked(readings.read_votes)
render = unlocked(html.render)
