"""Offering an action as a route. Its body is the action's own fields."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from ninja import Schema
from pydantic import BaseModel

from games.actions.door import AnyAction
from games.actions.seats.api_marks import mark_api_use
from games.api.access import viewer_for
from games.api.routes import Router
from games.reads.visibility import Viewer


class Done(Schema):
    cursors: dict[str, int]


def perform(viewer: Viewer, action: AnyAction, asked: BaseModel) -> tuple[Viewer, Any]:
    """Returns the game as its caller now sees it, and the action's result."""
    assert viewer.user is not None
    update, result = action.perform(viewer.loaded.game.pk, viewer.user, asked)
    return Viewer(mark_api_use(update, viewer.user, action), viewer.user), result


def offer(
    router: Router,
    path: str,
    action: AnyAction,
    summary: str,
    caller: Callable[[HttpRequest, str], Viewer] = viewer_for,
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
