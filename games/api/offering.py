"""Offering an action as a route. Its body is the action's own fields."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest
from ninja import Schema
from pydantic import BaseModel

from games.actions.door import AnyAction
from games.actions.seats.api_marks import mark_api_use
from games.api.routes import Router
from games.api.writers import Writer, writer_for
from games.reads.visibility import Viewer


class Done(Schema):
    cursors: dict[str, int]


def perform(writer: Writer, action: AnyAction, asked: BaseModel) -> tuple[Viewer, Any]:
    """Returns the game as its caller now sees it, and the action's result."""
    mark = partial(mark_api_use, user=writer.user, action=action)
    update, result = action.perform(writer.game.pk, writer.user, asked, then=mark)
    return Viewer(update, writer.user), result


def offer(
    router: Router,
    path: str,
    action: AnyAction,
    summary: str,
    caller: Callable[[HttpRequest, str], Writer] = writer_for,
) -> None:
    def with_fields(request: HttpRequest, code: str, asked: Any) -> Done:
        viewer, _ = perform(caller(request, code), action, asked)
        return Done(cursors=viewer.cursors)

    def with_none(request: HttpRequest, code: str) -> Done:
        return with_fields(request, code, action.fields())

    with_fields.__annotations__["asked"] = action.fields
    name = path.replace("/", "-")
    route = router.post(
        f"/games/{{slug:code}}/{path}", summary=summary, operation_id=name, url_name=name
    )
    route(with_fields if action.fields.model_fields else with_none)
