"""Whether all that the site acknowledged is stored, and has reached every page."""

from benchmarks.timing import Targets
from ops.load.sites import Site
from ops.load.traffic import Room, describe, pages_of, take_errors, take_refusals

_PLAYERS_POSTS = "SELECT game_id, count(*) FROM games_post WHERE kind = 'player' GROUP BY game_id"
_POST_EVENTS = """
    SELECT game_id, number, CAST(data ->> 'number' AS integer) FROM games_event
    WHERE audience = 'everyone' AND kind = 'post' ORDER BY number
"""


def check_nothing_is_lost(
    targets: Targets, site: Site, rooms: list[Room], errors: list[str]
) -> None:
    """Since it opened, each page must have been given the database's posts, once each."""
    posts_by_game = dict(site.rows(_PLAYERS_POSTS))
    stored = sum(posts_by_game.get(room.game["id"], 0) for room in rooms)
    events = site.rows(_POST_EVENTS)
    wrong_pages = 0
    for room in rooms:
        posts = [(event, post) for game, event, post in events if game == room.game["id"]]
        for page in room.pages:
            opened_at = page.reached[0][0]
            wrong_pages += page.posts != [post for event, post in posts if event > opened_at]
    sent = sum(room.acknowledged - room.repeated_votes for room in rooms)
    pages = pages_of(rooms)
    errors = errors + take_errors(pages) + take_refusals(rooms)
    targets.check(not errors, f"no request fails and no socket closes: {describe(errors)}")
    if errors and site.stack:
        print("  The web processes' log ends:", site.stack.log("web")[-3000:], sep="\n")
    targets.check(stored == sent, f"the database has each of {sent:,} posts once: {stored:,}")
    targets.check(
        not wrong_pages, f"each of {len(pages):,} pages has every post once: {wrong_pages} differ"
    )
