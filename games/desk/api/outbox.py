"""The outbox of a game that the mod runs: what to send, to whom, and what has been sent."""

from django.http import Http404, HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from games.api.offering import offer
from games.api.paging import Page, Paging, page_of_list
from games.api.routes import Router
from games.api.schemas.posts import Texts
from games.desk.actions.ticks import tick_message
from games.desk.api.entries import running_mod_for, running_mod_writer
from games.desk.pages.outbox import Outbox
from games.languages import ENGLISH, worded
from games.pages.panels import reachable_site

router = Router(tags=["Running a game"])


class OutboxQuery(Paging):
    only_unsent: bool = Field(False, description="Only the steps with a letter still to send.")


class OutboxStep(BaseModel):
    number: int
    title: str
    total: int
    unsent: int


class OutboxLetter(BaseModel):
    key: str = Field(description="Tick it off with this.")
    seat: int | None = Field(description="The only one who may read it. Null if it is public.")
    to: str = Field(description="That seat's name, or the kind of public post.")
    is_sent: bool
    texts: Texts


class StepWithLetters(OutboxStep):
    letters: list[OutboxLetter]


@router.get(
    "/games/{slug:code}/run/outbox",
    summary="List the outbox's steps",
    operation_id="games_api_mod_outbox_list_steps",
)
def list_steps(request: HttpRequest, code: str, query: Query[OutboxQuery]) -> Page[OutboxStep]:
    """The oldest is first, and `after` is a step's number."""
    outbox = _outbox(request, code)
    with worded(ENGLISH):
        steps = [OutboxStep(**step) for step in reversed(outbox.steps)]
    wanted = [step for step in steps if step.unsent or not query.only_unsent]
    return page_of_list(wanted, query, lambda step: step.number)


@router.get(
    "/games/{slug:code}/run/outbox/{int:number}",
    summary="Read a step's letters",
    operation_id="games_api_mod_outbox_get_step",
)
def get_step(request: HttpRequest, code: str, number: int) -> StepWithLetters:
    outbox = _outbox(request, code)
    if not outbox.has_step(number):
        raise Http404
    with worded(ENGLISH):  # but for the texts, which are in the game's own words
        step = outbox.step(number)
    return StepWithLetters.model_validate({**step, "letters": step["messages"]})


offer(
    router, "run/outbox/tick", tick_message, "Tick a letter off, or undo that", running_mod_writer
)


def _outbox(request: HttpRequest, code: str) -> Outbox:
    return Outbox(running_mod_for(request, code).loaded, reachable_site(request))
