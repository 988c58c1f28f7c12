"""Writing in the thread."""

from engine.fields import Json
from games import limits, markup
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.mod.audit import audit
from games.actions.play import quoting
from games.actions.play.bot_ears import tell_the_bots
from games.actions.play.calls import call_on_others
from games.actions.play.previews import offer_fixes
from games.actions.play.spellings import Spellings
from games.actions.play.vote import after_vote, post_count_if_due, record_vote
from games.actions.seats.activity import note_post
from games.actions.update import GameUpdate
from games.models import Post, User
from games.models.audit import Act
from games.reads import drafts, quotas
from games.reads.calls import check_has_a_mod_to_call
from games.reads.permissions import post_kind
from games.reads.visibility import Viewer


@action(rights.anyone, limits.POSTS, after_refusal=offer_fixes)
def write_post(
    update: GameUpdate,
    user: User,
    text: str,
    phase: Number = None,
    override: tuple[str, ...] = (),
) -> Post:
    """`override` names the warnings that the writer has seen and chosen to pass."""
    kind = post_kind(update, user.pk)
    seat = update.seat_held_by(user.pk)
    text = checked_text(update, text, kind)
    if seat is None:
        post = update.add_post(kind, user=user, text=text)
        if kind == Post.Kind.MOD:
            audit(update, user, Act.POST, new={"post": post.number})
        call_on_others(update, post, user.pk)
        return post

    plan = drafts.VotePlan(None, None)
    in_play = update.game.in_play
    vote_only = False
    data: Json = {}
    if in_play and drafts.TALK_ONLY in override:
        data["uncounted"] = bool(markup.read_votes(text, update.names))
    elif in_play:
        spellings = Spellings(update, user)
        spellings.notice_fix_in(text)
        plan = drafts.plan_votes(update, seat, text, phase, update.now, spellings.names)
        vote_only = quotas.is_vote_only(update, text, plan, spellings.names)
        spellings.settle(plan.voted_for)
        data |= {"vote": plan.new} if plan.counted else {}
    if quotas.has_quotas(update.game) and update.is_day:
        quotas.check_cap(update, seat, plan, vote_only, update.now)
        if vote_only:
            data |= quotas.vote_only_mark(update.game)
        update.refresh(seat)  # the composer says what is left
    if in_play and quoting.NOT_A_QUOTE not in override:
        quoting.check_not_quoting_the_mod(Viewer(update, user), text)
    if in_play:
        data |= tell_the_bots(update, seat, text)

    post = update.add_post(
        kind, seat=seat, tenure=seat.tenure, text=text, counted=plan.counted, data=data
    )
    if kind == Post.Kind.BAH:
        seat.may_bah = False
        update.refresh(seat)
    call_on_others(update, post, user.pk)
    if in_play:
        note_post(update, seat, post)
    if plan.moves:
        record_vote(update, seat, plan.new, post)
        after_vote(update)
    post_count_if_due(update, post)
    return post


def checked_text(update: GameUpdate, typed: str, kind: str) -> str:
    """What any post must pass, in the thread or in the graveyard."""
    text = markup.normalise(typed).rstrip()
    drafts.check_text(text, kind)
    check_has_a_mod_to_call(update, text)
    return text
