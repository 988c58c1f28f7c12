"""A group as one caller may see it."""

import json
from datetime import datetime
from typing import Any, Self

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from pydantic import BaseModel, Field

from games.api.schemas.settings import SettingsView, VariantKey
from games.groups.api.places import Place
from games.groups.reads.games import planned_time
from games.groups.reads.next_settings import next_settings
from games.locks.transactions import end_the_writing
from games.models import Bridge, Game, Group, Member
from games.pages.panels import reachable_site


class LatestGame(BaseModel):
    code: str
    status: Game.Status
    last_post: int
    last_event: int = Field(description="It moves whenever anything public happens.")


class ListedGroup(BaseModel):
    code: str
    name: str
    url: str = Field(description="Its page.")
    is_listed: bool
    game: LatestGame | None = Field(description="Its latest: a lobby, in play, or over.")
    outside_id: str | None = Field(description="Its channel's. Only its bridge is told.")
    memo: dict[str, Any] | None = Field(description="Only its bridge is told.")

    @classmethod
    def fields_of(
        cls, site: str, group: Group, game: Game | None, bridge: Bridge | None
    ) -> dict[str, Any]:
        return {
            "code": group.code,
            "name": group.name,
            "url": site + group.get_absolute_url(),
            "is_listed": group.is_listed,
            "game": game and LatestGame.model_validate(game, from_attributes=True),
            "outside_id": bridge.outside_id or None if bridge else None,
            "memo": json.loads(bridge.memo) if bridge else None,
        }


class MemberView(BaseModel):
    id: int
    name: str
    is_organiser: bool
    coming: Member.Coming | None = Field(description="To the next game, if it has a time.")
    outside_id: str | None = Field(description="For a bridge, if the member is one of its own.")

    @classmethod
    def of(cls, member: Member, shows_answer: bool, outside_id: str | None) -> Self:
        return cls(
            id=member.pk,
            name=member.name,
            is_organiser=member.is_organiser,
            coming=Member.Coming(member.coming) if shows_answer and member.coming else None,
            outside_id=outside_id,
        )


class UsualSettings(SettingsView):
    variant: VariantKey
    size: int


class GroupView(ListedGroup):
    invite_key: str | None = Field(description="For its members, but never through a bridge.")
    next_at: datetime | None = Field(description="When the next game is to be.")
    settings: UsualSettings | None = Field(description="The next game's, for those in the group.")
    bridge: str | None = Field(description="Who runs its bridge, for those in the group.")
    you: MemberView | None


def with_latest_game(groups: QuerySet[Group], is_inside: bool) -> QuerySet[Group]:
    """Each gets `latest`: that game's id."""
    seen = Q(predates_group=False) if is_inside else Q(is_public=True)
    games = Game.objects.filter(seen, group=OuterRef("pk")).order_by("-pk")
    return groups.annotate(latest=Subquery(games.values("pk")[:1]))


def group_view(request: HttpRequest, place: Place) -> GroupView:
    end_the_writing()
    group = with_latest_game(Group.objects.filter(pk=place.group.pk), place.is_inside).get()
    game = Game.objects.filter(pk=vars(group)["latest"]).first()
    user = place.caller.user if place.caller else None
    member = group.members.filter(user=user).first() if user else None
    outside_id = place.caller.outside_id or None if place.caller else None
    bridge = Bridge.objects.filter(group=group).select_related("runner__user").first()
    next_at = planned_time(group)
    return GroupView(
        **ListedGroup.fields_of(reachable_site(request), group, game, place.bridge),
        invite_key=group.invite_key if member and not place.bridge else None,
        next_at=next_at,
        settings=_usual(group) if place.is_inside else None,
        bridge=bridge.runner.user.name if bridge and place.is_inside else None,
        you=MemberView.of(member, next_at is not None, outside_id) if member else None,
    )


def _usual(group: Group) -> UsualSettings:
    _, settings = next_settings(group)
    shown = SettingsView.of(settings, may_edit=False)
    return UsualSettings(**dict(shown), variant=settings.variant_key, size=settings.size)
