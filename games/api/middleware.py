"""An error that arises before a route is reached is JSON too."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games.api.errors import Error
from games.callers import is_for_the_api
from games.refusals import Code

Handler = Callable[[HttpRequest], HttpResponse]

_BY_STATUS = {
    404: (Code.NOT_FOUND, "There is no such route. /api/v1/openapi.json lists them."),
    405: (Code.WRONG_METHOD, "This route doesn't take that method. The Allow header says which."),
    500: (Code.SERVER_FAULT, "The server failed. Try again, with the same Idempotency-Key."),
}
_UNREADABLE = (Code.INVALID, "The request is too large, or can't be read.")


def json_errors(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        status = response.status_code
        is_page = response.get("Content-Type", "").startswith("text/html")
        if status >= 400 and is_page and is_for_the_api(request):
            code, problem = _BY_STATUS.get(min(status, 500), _UNREADABLE)
            response.content = Error(code=code, problem=problem).model_dump_json()
            response["Content-Type"] = "application/json"
            response["Content-Length"] = len(response.content)
        return response

    return middleware
