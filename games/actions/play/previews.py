"""Seeing what a draft will do. It writes only which fixes the writer was shown."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from games import markup
from games.actions.play import quoting
from games.actions.play.spellings import Spellings
from games.models import Game, Seat, User
from games.reads import drafts, quotas
from games.reads.calls import check_has_a_mod_to_call
from games.reads.loaded import LoadedGame
from games.reads.permissions import post_kind
from games.reads.visibility import Viewer
from games.refusals import Refusal


@dataclass
class Preview:
    html: str = ""
    effect: str = ""
    refusal: Refusal | None = None  # what posting it would meet


def preview(viewer: Viewer, text: str, phase_index: int | None) -> Preview:
    loaded = viewer.loaded
    text = markup.normalise(text).rstrip()
    user_id = viewer.user.pk if viewer.user else None
    shown = Preview()
    try:
        kind = post_kind(loaded, user_id)
        drafts.check_text(text, kind)
        shown.html = markup.render(text, f"{loaded.game.get_absolute_url()}posts/{{}}/")
        check_has_a_mod_to_call(loaded, text)
        if viewer.user and viewer.seat and loaded.game.in_play:
            shown.effect = _effect(loaded, viewer.user, viewer.seat, text, phase_index)
            quoting.check_not_quoting_the_mod(viewer, text)
    except Refusal as refusal:
        shown.refusal = refusal
    return shown


def offer_fixes(game_id: int, user: User, asked: Any, refusal: Refusal) -> None:
    """After a refused post, whose fixes are now on the writer's screen."""
    loaded = LoadedGame(Game.objects.get(pk=game_id))
    if loaded.game.in_play and loaded.seat_held_by(user.pk):
        spellings = Spellings(loaded, user)
        spellings.notice_fix_in(markup.normalise(asked.text))
        spellings.offer(refusal.fixes)


def _effect(loaded: LoadedGame, user: User, seat: Seat, text: str, phase_index: int | None) -> str:
    spellings = Spellings(loaded, user)
    spellings.notice_fix_in(text)
    try:
        plan = drafts.plan_votes(loaded, seat, text, phase_index, timezone.now(), spellings.names)
    except Refusal as refusal:
        spellings.offer(refusal.fixes)
        raise
    spellings.offer(())
    vote_only = quotas.is_vote_only(loaded, text, plan, spellings.names)
    quotas.check_cap(loaded, seat, plan, vote_only, timezone.now())
    return plan.effect(loaded)
