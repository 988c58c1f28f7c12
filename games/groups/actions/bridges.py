"""Giving a group a bridge, and the people whom it brings."""

import json

from django.db import transaction
from django.utils.translation import gettext, ngettext
from pydantic_core import from_json

from engine.fields import Json
from engine.words import grouped
from games import limits
from games.accounts import guests, tokens
from games.groups.actions.founding import create_group
from games.groups.actions.locking import locked
from games.groups.actions.members import add_member, shut_out_of_the_open_game
from games.groups.reads.games import open_game
from games.models import ApiToken, Bridge, Group, Member, User
from games.names import MAX_LENGTH, clean_name, one_line
from games.reads.bridges import bridges_of, players_of
from games.refusals import Code, Forbidden, Refusal

MAX_MEMO = 4000


def group_for_channel(token: ApiToken, outside_id: str, name: str) -> Group:
    """The same group each time. A token for one group gives it the first channel that asks."""
    bridges = bridges_of(token)
    if known := bridges.filter(outside_id=outside_id).first():
        return known.group
    limits.BRIDGED_GROUPS.spend(token.user_id)
    with transaction.atomic():
        # Locked, as two people in a new channel may ask at once.
        runner = User.objects.select_for_update(no_key=True).get(pk=token.user_id)
        if token.bridge_id:
            bridges.filter(outside_id="").update(outside_id=outside_id)
        if known := bridges.filter(outside_id=outside_id).first():
            return known.group
        if token.bridge_id:
            problem = gettext("This token is for one group, which has another channel.")
            raise Forbidden(Code.WRONG_TOKEN, problem)
        group = create_group(runner, name)
        # Their own name is left free, as they may well play from the chat too.
        pattern = gettext("{name} (bridge)")
        room = MAX_LENGTH - len(pattern.format(name=""))
        group.members.update(name=pattern.format(name=runner.name[:room]))
        Bridge.objects.create(group=group, runner=group.members.get(), outside_id=outside_id)
        return group


def new_token(group: Group, organiser: Member) -> str:
    """Returns its secret. Any token that the group had stops working."""
    game = open_game(group)
    if game and game.is_anonymous:
        problem = gettext(
            "A game in a chat can't be anonymous. Make the token when this one is over."
        )
        raise Refusal(Code.NOT_ALLOWED, problem)
    if Bridge.objects.filter(group=group).exclude(runner=organiser).exists():
        remove_bridge(group)
    bridge, _ = Bridge.objects.get_or_create(group=group, runner=organiser)
    tokens.revoke(bridge.tokens.all())
    return tokens.issue_token(organiser.user, group.name, ApiToken.Purpose.BRIDGE, bridge=bridge)


def remove_bridge(group: Group) -> None:
    """Its players stay, and are its own again if the same person brings it back."""
    tokens.revoke(ApiToken.objects.filter(bridge__group=group))
    Bridge.objects.filter(group=group).delete()
    shut_out_of_the_open_game(group)


def keep_memo(bridge: Bridge, memo: Json) -> None:
    limits.MEMOS.spend(bridge.pk)
    text = json.dumps(memo)
    if len(text) > MAX_MEMO:
        problem = ngettext(
            "A memo has at most {most} character, and this has {length}.",
            "A memo has at most {most} characters, and this has {length}.",
            MAX_MEMO,
        ).format(most=grouped(MAX_MEMO), length=grouped(len(text)))
        raise Refusal(Code.TOO_LONG, problem)
    try:
        from_json(text, allow_inf_nan=False)  # what it can't read, no answer could hold
    except ValueError:
        problem = gettext(
            "A memo has whole characters and finite numbers, and isn't deeply nested."
        )
        raise Refusal(Code.INVALID, problem) from None
    Bridge.objects.filter(pk=bridge.pk).update(memo=text)
    bridge.memo = text


def enrol(bridge: Bridge, outside_id: str, name: str) -> Member:
    """Makes them a member, unless they are one."""
    players = players_of(bridge).filter(outside_id=outside_id)
    members = Member.objects.filter(group=bridge.group_id, user__in=players.values("user"))
    if member := members.select_related("user").first():
        return member
    limits.OUTSIDE_PLAYERS.spend(bridge.pk)
    name = _usable(name)
    with locked(bridge.group_id) as group:
        player = players.first() or group.outside_players.create(
            user=guests.create_guest(name), runner_id=bridge.runner.user_id, outside_id=outside_id
        )
        return add_member(group, player.user, name, numbered=True)


def _usable(name: str) -> str:
    """They chose it for the chat, where nobody can be asked for another."""
    try:
        return clean_name(one_line(name)[:MAX_LENGTH])
    except Refusal:
        return gettext("Player")
