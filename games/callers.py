"""What both the pages and the API ask of a request."""

from django.http import HttpRequest


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def is_for_the_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith("/api/v1/")
