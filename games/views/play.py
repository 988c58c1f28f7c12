"""What a player does during a game."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from games import drafts, limits, markup
from games.actions import messages, pause, prods
from games.actions.change import Change
from games.actions.choose import submit_form
from games.actions.mod import clock, players
from games.actions.mod.thread import post_in_blue
from games.actions.post import write_post
from games.actions.vote import cast_vote
from games.models import User
from games.permissions import post_kind, seated
from games.refusals import Refusal
from games.views import inputs
from games.views.access import game_action, limited, viewer_for
from games.views.errors import as_json

_CHOICE = "choice-"


@limited(limits.POSTS)
@game_action
def post(request: HttpRequest, change: Change, user: User) -> None:
    sent = request.POST
    text, token = sent.get("text", ""), markup.normalise(sent.get("token", ""))
    if change.mod_role(user.pk):
        post_in_blue(change, user, text, token)
    else:
        write_post(
            change, user, inputs.number(sent, "phase"), text, token, sent.getlist("override")
        )


@require_POST
def preview(request: HttpRequest, code: str) -> HttpResponse:
    """How a draft will look, and what it will do."""
    viewer, text = (
        viewer_for(request, code),
        markup.normalise(request.POST.get("text", "")).rstrip(),
    )
    table, answer = viewer.table, {"html": "", "effect": ""}
    try:
        user_id = viewer.user.pk if viewer.user else None
        kind = post_kind(table, user_id)
        limits.PREVIEWS.spend(user_id)
        drafts.check_text(text, kind)
        answer["html"] = markup.render(text, f"{table.game.get_absolute_url()}posts/{{}}/")
        if viewer.seat and table.game.in_play:
            made_for = inputs.number(request.POST, "phase")
            plan = drafts.plan_votes(table, viewer.seat, text, made_for, timezone.now())
            answer["effect"] = plan.effect(table)
            drafts.check_not_quoting_the_mod(viewer, text)
    except Refusal as refusal:
        return JsonResponse(answer | as_json(refusal))
    return JsonResponse(answer)


@limited(limits.POSTS)
@game_action
def vote(request: HttpRequest, change: Change, user: User) -> None:
    sent, seat = request.POST, seated(change, user.pk)
    candidate = None if "unvote" in sent else inputs.required_number(sent, "candidate", "a player")
    cast_vote(change, seat, inputs.number(sent, "phase"), candidate)


@game_action
def choose(request: HttpRequest, change: Change, user: User) -> None:
    sent = request.POST
    answers = {key: inputs.number(sent, key) for key in sent if key.startswith(_CHOICE)}
    choices = {key.removeprefix(_CHOICE): to for key, to in answers.items() if to is not None}
    made_for = inputs.number(sent, "phase")
    submit_form(change, seated(change, user.pk), made_for, choices, "lock" in sent, "fill" in sent)


@limited(limits.MESSAGES)
@game_action
def message(request: HttpRequest, change: Change, user: User) -> None:
    sent = request.POST
    messages.write_to_mods(change, user, sent.get("text", ""), inputs.number(sent, "post"))


@limited(limits.MESSAGES)
@game_action
def away(request: HttpRequest, change: Change, user: User) -> None:
    sent = request.POST
    if "back" in sent:
        prods.end_absence(change, user)
    else:
        first, last = inputs.day(sent, "first"), inputs.day(sent, "last")
        prods.file_absence(change, user, first, last, in_public="private" not in sent)


@game_action
def replace_me(request: HttpRequest, change: Change, user: User) -> None:
    prods.ask_to_be_replaced(change, user)


@game_action
def ask_to_resume(request: HttpRequest, change: Change, user: User) -> None:
    pause.ask_to_resume(change, user)


@limited(limits.MESSAGES)
@game_action
def host(request: HttpRequest, change: Change, user: User) -> None:
    """A playing host's controls. None shows a secret or changes a vote."""
    sent = request.POST
    if change.game.host_id != user.pk or change.mods:
        raise Refusal("Only the host of a game with no mod can do that.")
    if "pause" in sent:
        clock.pause_game(change, user, "")
    elif "resume" in sent:
        clock.resume_game(change, user)
    else:
        seat = change.seats.get(inputs.required_number(sent, "seat", "a seat"))
        if seat is None:
            raise Refusal("There is no such seat.")
        players.hand_on_overdue_seat(change, user, seat, to_bot="bot" in sent)
