"""What both the pages and the API ask of a request."""

from django.http import HttpRequest

OUTSIDE_ID_HEADER = "Outside-Id"
OUTSIDE_ID_PATTERN = r"^[!-~]{1,100}$"


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def is_for_the_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith("/api/v1/")


def outside_id_of(request: HttpRequest) -> str:
    """Whom a bridge is acting for."""
    return request.headers.get(OUTSIDE_ID_HEADER, "")
