"""Every error has a code and a sentence."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from ninja import NinjaAPI, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser

from games.refusals import Code, OverLimit, Refusal, first_few

MOST_VALUES = 10_000  # a whole desk, with `was`, has far fewer


class Fix(Schema):
    label: str
    text: str


class Error(Schema):
    code: Code
    problem: str
    fixes: list[Fix] = []
    override: str = ""  # what to send in a post's `override`, to post it in spite of this


ERRORS = dict.fromkeys((400, 401, 403, 404, 409, 422, 429), Error)


class _TooManyValues(Exception):
    pass


class BoundedParser(Parser):
    """Each value can be a fault, which takes a hundred times the memory that it took to send."""

    def parse_body(self, request: HttpRequest) -> Any:
        body = super().parse_body(request)
        values: list[Any] = [body]
        for value in values:
            if isinstance(value, dict | list):
                values += value.values() if isinstance(value, dict) else value
            if len(values) > MOST_VALUES:
                raise _TooManyValues
        return body


def error_of(refusal: Refusal) -> Error:
    fixes = [Fix(label=fix.label, text=fix.text) for fix in refusal.fixes]
    return Error(code=refusal.code, problem=str(refusal), fixes=fixes, override=refusal.override)


def _answer(status: int, code: Code, problem: str) -> HttpResponse:
    return JsonResponse(Error(code=code, problem=problem).model_dump(), status=status)


def answer_errors(api: NinjaAPI) -> None:
    @api.exception_handler(Http404)
    def not_found(request: HttpRequest, error: Exception) -> HttpResponse:
        return _answer(404, Code.NOT_FOUND, gettext("That doesn't exist, or it isn't open to you."))

    @api.exception_handler(Refusal)
    def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
        if refusal.code == Code.NOT_A_MOD:
            return not_found(request, refusal)
        response = JsonResponse(error_of(refusal).model_dump(), status=refusal.status)
        if isinstance(refusal, OverLimit):
            response["Retry-After"] = refusal.retry_after
        return response

    @api.exception_handler(AuthenticationError)
    def no_token(request: HttpRequest, error: Exception) -> HttpResponse:
        problem = "Send a working token from your account page, as “Authorization: Bearer TOKEN”."
        response = _answer(401, Code.NO_TOKEN, problem)
        response["WWW-Authenticate"] = "Bearer"
        return response

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
        faults = [f"{str(fault['loc'][-1])[:60]}: {fault['msg']}." for fault in error.errors]
        return _answer(422, Code.INVALID, " ".join(first_few(faults)))

    @api.exception_handler(HttpError)
    def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
        if isinstance(error.__cause__, _TooManyValues):
            problem = f"A request's body has at most {MOST_VALUES:,} values."
            return _answer(422, Code.INVALID, problem)
        return _answer(error.status_code, Code.INVALID, "The request's body must be JSON.")
