"""A group's people: who they are, how they have done, and coming and going."""

from functools import partial
from typing import Any

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from games import limits
from games.accounts import guests
from games.accounts.leaving import delete_account
from games.accounts.personal_data import personal_data
from games.api.access import acting_user, bridge_for
from games.api.paging import Page, Paging, Whole, page_by
from games.api.routes import Router
from games.api.schemas.games import outside_ids_for
from games.api.schemas.settings import Moment
from games.groups.actions import door, members, next_game
from games.groups.api.outsiders import enrolled
from games.groups.api.places import group_caller, place_in, place_inside
from games.groups.api.shapes import GroupView, MemberView, group_view
from games.groups.reads.games import planned_time
from games.groups.reads.scores import standings
from games.languages import ENGLISH, worded
from games.locks import transactions
from games.models import Group, Member, OutsidePlayer, Score, User
from games.refusals import Code, Forbidden, Refusal

router = Router(tags=["Groups"])


class Standing(BaseModel):
    member: int
    name: str
    games: int
    town_wins: int
    mafia_wins: int
    other_wins: int = Field(description="In Gods, which has no sides.")
    right_guesses: int


class JoiningAGroup(BaseModel):
    name: str = Field("", description="Yours in this group, if not your account's.")
    invite_key: str = Field("", description="For a group that isn't listed.")


class Removal(BaseModel):
    member: Whole


class Coming(BaseModel):
    coming: Member.Coming
    next_at: Moment | None = Field(None, description="As you read it. If it has moved: `stale`.")


class Left(BaseModel):
    """There is nothing more to show."""


@router.get_for_anyone("/groups/{slug:group}/members", summary="List a group's members")
def list_members(request: HttpRequest, group: str, paging: Query[Paging]) -> Page[MemberView]:
    place = place_in(request, group)
    is_planned = place.is_inside and planned_time(place.group) is not None
    outside_ids = outside_ids_for(request)

    def show(member: Member) -> MemberView:
        return MemberView.of(member, is_planned, outside_ids.get(member.user_id))

    return page_by("pk", place.group.members.all(), paging, show)


@router.get_for_anyone(
    "/groups/{slug:group}/standings", summary="See each member's games, wins and guesses"
)
def list_standings(request: HttpRequest, group: str, paging: Query[Paging]) -> Page[Standing]:
    """In the order of `members`. A game counts once it is over."""
    place = place_in(request, group)
    scores = standings(place.group, place.member.user_id if place.member else None)

    def show(member: Member) -> Standing:
        counts = {count: getattr(scores[member.user_id], count) for count in Score.COUNTS}
        return Standing(member=member.pk, name=member.name, **counts)

    return page_by("pk", place.group.members.all(), paging, show)


@router.post("/groups/{slug:group}/members", summary="Join a group")
def join_group(request: HttpRequest, group: str, asked: JoiningAGroup) -> GroupView:
    place = place_in(request, group, asked.invite_key)
    caller = group_caller(request)
    if place.bridge:
        place.member = enrolled(caller, asked.name)
        return group_view(request, place)
    user = acting_user(caller)
    join = partial(members.add_member, user=user, name=asked.name)
    with guests.naming(user, asked.name):
        place.member = door.perform(place.group.pk, user, door.anyone, join)
    return group_view(request, place)


@router.post("/groups/{slug:group}/members/remove", summary="Remove a member, as the organiser")
def remove_member(request: HttpRequest, group: str, asked: Removal) -> GroupView:
    place = place_inside(request, group)

    def remove(held: Group) -> None:
        member = held.members.filter(pk=asked.member).first()
        if member is None:
            raise Refusal(Code.NOT_FOUND, "They have already left.")
        if place.bridge and member.user_id not in outside_ids_for(request):
            raise Forbidden(Code.WRONG_TOKEN, "A bridge removes only its own players.")
        members.remove_member(held, member)

    door.perform(place.group.pk, place.would_be_organiser, door.organiser, remove)
    return group_view(request, place)


@router.post("/groups/{slug:group}/leave", summary="Leave a group")
def leave_group(request: HttpRequest, group: str) -> Left:
    place = place_inside(request, group)
    user = _user(request)
    door.perform(place.group.pk, user, door.anyone, partial(members.leave, user=user))
    return Left()


@router.post("/groups/{slug:group}/coming", summary="Say whether you are coming to the next game")
def say_if_coming(request: HttpRequest, group: str, asked: Coming) -> GroupView:
    place = place_inside(request, group)
    user = _user(request)
    answer = partial(next_game.answer, user=user, coming=asked.coming, seen=asked.next_at)
    door.perform(place.group.pk, user, door.member, answer)
    return group_view(request, place)


@router.get("/groups/{slug:group}/my-data", summary="Export an outside player's data")
def export_outside_player(request: HttpRequest, group: str) -> dict[str, Any]:
    bridge_for(request)
    user = _user(request)
    with worded(ENGLISH):
        return personal_data(user)


@router.post("/groups/{slug:group}/forget-me", summary="Delete an outside player")
def forget_outside_player(request: HttpRequest, group: str) -> Left:
    """As when an account is deleted. If the same id comes again, it is someone new."""
    bridge_for(request)
    user = _user(request)
    limits.CHANGES.spend(user.pk)

    def forget() -> None:
        delete_account(user)
        OutsidePlayer.objects.filter(user=user).delete()

    transactions.write(forget)
    return Left()


def _user(request: HttpRequest) -> User:
    return acting_user(group_caller(request))
