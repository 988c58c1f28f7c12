"""The dashboard as data. As on the page, the game's secrets come only when they are asked for."""

from datetime import date, datetime
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from pydantic import BaseModel, Field

from games.api.access import mod_for
from games.api.routes import Router
from games.languages import ENGLISH, worded
from games.links import sendable
from games.models import Moderator, Seat
from games.pages.dashboard import Dashboard
from games.pages.panels import reachable_site
from games.reads.loaded import LoadedGame

router = Router(tags=["Modding"])


class ModsSeat(BaseModel):
    number: int
    name: str
    real_name: str = Field(description="Who is behind an alias. Blank in any other game.")
    is_bot: bool
    is_vacant: bool
    is_out: bool
    fate: str
    confirmed: bool
    last_post: int | None
    last_post_at: datetime | None
    prods: int
    prodded: bool = Field(description="And silent since.")
    warnings: int
    modkill_ordered: bool
    opened: str = Field(description="Why the seat is open. Blank if it isn't.")
    open_until: datetime | None
    away_from: date | None
    away_until: date | None
    away_in_public: bool


class Teammate(BaseModel):
    id: int = Field(description="The `mod` of a control.")
    name: str
    role: Moderator.Role
    is_you: bool


class WaitingPlayer(BaseModel):
    id: int = Field(description="The `waiting` of the control `replace`.")
    name: str


class GraveyardGuest(BaseModel):
    id: int = Field(description="The `guest` of `graveyard/show-out`.")
    name: str


class OneUseLink(BaseModel):
    id: int = Field(description="For a guest's link, the `link` of `graveyard/withdraw`.")
    link: str
    seat: int | None
    role: str = Field(description="For a link to no seat: `co`, `backup` or `guest`.")


class ModsDashboard(BaseModel):
    seen: str = Field(description="Send it with a control, which is refused if it has gone stale.")
    seats: list[ModsSeat]
    open_questions: int
    waiting: list[WaitingPlayer]
    team: list[Teammate]
    join_link: str
    invitations: list[OneUseLink]
    graveyard_guests: list[GraveyardGuest]
    may_move_deadline: bool
    may_step_down: bool
    may_take_over: bool


class PrivateLink(BaseModel):
    seat: int
    name: str
    link: str


class SeatLinks(BaseModel):
    links: list[PrivateLink] = Field(description="Empty while seat links are off.")


class SentForm(BaseModel):
    seat: int
    is_locked: bool
    choices: dict[str, int]


class Secrets(BaseModel):
    overview: dict[str, Any] | None = Field(description="Each seat's odds, or each god's realm.")
    forms: list[SentForm] = Field(description="Those of the present phase.")


@router.get("/games/{slug:code}/dashboard", operation_id="dashboard", summary="Read the dashboard")
def read_dashboard(request: HttpRequest, code: str) -> ModsDashboard:
    return _dashboard(Dashboard(mod_for(request, code)), reachable_site(request))


@worded(ENGLISH)
def _dashboard(board: Dashboard, site: str) -> ModsDashboard:
    guests = board.game.grave_readers.filter(is_guest=True)
    return ModsDashboard(
        seen=board.seen,
        seats=[
            ModsSeat.model_validate(seat, from_attributes=True)
            for seat in board.loaded.seats.values()
        ],
        open_questions=len(board.questions),
        waiting=[WaitingPlayer(id=each.pk, name=each.name) for each in board.waiting],
        team=[
            Teammate(
                id=mod.pk,
                name=str(mod.user),
                role=Moderator.Role(mod.role),
                is_you=mod == board.viewer.mod,
            )
            for mod in board.loaded.mods
        ],
        join_link=site + sendable(reverse("join-link", args=[board.game.invite_key])),
        invitations=[
            OneUseLink(
                id=each.pk,
                link=site + sendable(each.get_absolute_url()),
                seat=_number(board.loaded.seat_by_id(each.seat_id)),
                role=each.role,
            )
            for each in board.invitations
        ],
        graveyard_guests=[GraveyardGuest(id=each.pk, name=each.name) for each in guests],
        may_move_deadline=board.game.has_clocks and board.may_move_deadline,
        may_step_down=board.may_step_down,
        may_take_over=board.may_take_over,
    )


@router.get(
    "/games/{slug:code}/dashboard/seat-links",
    operation_id="seat-links",
    summary="Read each seat's private link",
)
def read_seat_links(request: HttpRequest, code: str) -> SeatLinks:
    site = reachable_site(request)
    links = [
        PrivateLink(seat=seat.number, name=seat.name, link=site + sendable(path))
        for seat, path in Dashboard(mod_for(request, code)).seat_links
    ]
    return SeatLinks(links=links)


@router.get(
    "/games/{slug:code}/dashboard/secrets",
    operation_id="secrets",
    summary="Read the game's secrets",
)
def read_secrets(request: HttpRequest, code: str) -> Secrets:
    board = Dashboard(mod_for(request, code))
    with worded(ENGLISH):
        return Secrets(overview=board.overview, forms=_forms(board.loaded))


def _forms(loaded: LoadedGame) -> list[SentForm]:
    if loaded.phase is None or not loaded.game.in_play:
        return []
    forms = {form.seat_id: form for form in loaded.phase.submissions.all()}
    return [
        SentForm(seat=seat.number, is_locked=form.locked, choices=form.choices)
        for seat in loaded.living
        if (form := forms.get(seat.pk))
    ]


def _number(seat: Seat | None) -> int | None:
    return seat.number if seat else None
