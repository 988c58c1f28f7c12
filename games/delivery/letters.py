"""Wording a letter, from the templates that the site itself shows, and templates/letters/."""

from django.template.loader import render_to_string
from django.urls import reverse

from engine.fields import Json
from games import markup
from games.delivery.paste import read_html
from games.delivery.paste.blocks import Block
from games.links import sendable, works_only_here
from games.reads.bridges import bridge_of
from games.reads.letters import Letter
from games.reads.loaded import LoadedGame


def public_blocks(loaded: LoadedGame, letter: Letter, site: str) -> list[Block]:
    """`site` is the address that links begin with. Write the result with `paste.parts_of`."""
    context = context_of(loaded, letter)
    if letter.post.is_opening:
        return read_html(markup.render(letter.post.text))
    then = context["loaded"]
    game = loaded.game
    topic = letter.post.topic
    context |= {
        "wordings": [f"letters/announcements/{topic}.html", f"announcements/{topic}.html"],
        "bridge": bridge_of(game),
        "data": letter.post.data,
        "own_part": f"letters/{loaded.variant.key}/",
        "living": [
            then.name_of(seat.number)
            for seat in loaded.seats.values()
            if seat.out_since_post is None or seat.out_since_post > letter.post.number
        ],
        "table": link_to(site, game.get_absolute_url()),
        "replay": link_to(site, reverse("replay", args=[game.code])),
        "invitation": link_to(site, sendable(reverse("join-link", args=[game.invite_key]))),
    }
    context["majority"] = loaded.variant.thresholds(len(context["living"])).majority
    return read_html(render_to_string("letters/public.html", context))


def greeting_blocks(loaded: LoadedGame, site: str) -> list[Block]:
    context = {"game": loaded.game, "table": link_to(site, loaded.game.get_absolute_url())}
    return read_html(render_to_string("letters/greeting.html", context))


def link_to(site: str, path: str) -> str:
    """Empty if its reader couldn't open it."""
    return "" if works_only_here(site) else site + path


def context_of(loaded: LoadedGame, letter: Letter) -> Json:
    return {
        "loaded": loaded.as_of(letter.post.number),
        "game": loaded.game,
        "letter": letter,
        "phase": letter.phase,
        "standalone": True,
    }
