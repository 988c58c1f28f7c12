"""Keeping an answer where only its own request can open it, and forgetting it again."""

import base64
import json
from datetime import timedelta
from time import sleep

from cryptography.fernet import Fernet
from django.db import connection
from django.http import HttpResponse, HttpResponseRedirect
from django.utils import timezone

from games.models.rows import row_of
from games.models.site import Receipt
from games.views.once.requests import Intent

_CLAIM = """
    INSERT INTO games_receipt ("key", form, answer, created_at) VALUES (%s, %s, %s, %s)
    ON CONFLICT ("key") DO NOTHING
"""
_TO_BUILD_AN_ANSWER = timedelta(seconds=5)
_LOOKS = 100  # for it, in that time


def find(intent: Intent) -> Receipt | None:
    return row_of(Receipt, '"key" = %s', intent.key)


def claim(intent: Intent, response: HttpResponse | None = None) -> bool:
    """False if a twin has. On PostgreSQL, it waits here for one that has yet to commit."""
    if not _insert(intent, response):
        return False
    # A retry has the old cookies if nothing arrived, and the new ones if only the headers did.
    later = intent if response is None else intent.after(response)
    if later != intent:
        _insert(later, response)
    if intent.form:
        # One form sent as A, B and then A again means A: only its latest use can be a retry.
        uses = Receipt.objects.filter(form__in=[intent.form, later.form])
        uses.exclude(key__in=[intent.key, later.key]).delete()
    return True


def add_answer(intent: Intent, response: HttpResponse) -> None:
    Receipt.objects.filter(key=intent.key).update(answer=_sealed(intent, response))


def first_answer(intent: Intent, receipt: Receipt) -> HttpResponse | None:
    """None once it is too old to be given again. One that is being built is waited for."""
    age = timezone.now() - receipt.created_at
    for _ in range(_LOOKS):
        if receipt.answer or age > _TO_BUILD_AN_ANSWER:
            break
        sleep(_TO_BUILD_AN_ANSWER.total_seconds() / _LOOKS)
        receipt = find(intent) or receipt
    if not receipt.answer or age >= Receipt.ANSWER_KEPT:
        return None
    return _unpack(_cipher(intent).decrypt(receipt.answer))


def _insert(intent: Intent, response: HttpResponse | None) -> bool:
    answer = "" if response is None else _sealed(intent, response)
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(_CLAIM, [intent.key, intent.form, answer, now])
        return bool(cursor.rowcount)


def _sealed(intent: Intent, response: HttpResponse) -> str:
    return _cipher(intent).encrypt(_pack(response)).decode()


def _cipher(intent: Intent) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(intent.secret))


def _pack(response: HttpResponse) -> bytes:
    answer = {
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": {name: [cookie.value, cookie] for name, cookie in response.cookies.items()},
        "body": base64.b64encode(response.content).decode(),
    }
    return json.dumps(answer).encode()


def _unpack(packed: bytes) -> HttpResponse:
    answer = json.loads(packed)
    location = answer["headers"].get("Location")
    response = HttpResponseRedirect(location) if location else HttpResponse()
    response.status_code = answer["status"]
    response.content = base64.b64decode(answer["body"])
    for name, value in answer["headers"].items():
        response[name] = value
    for name, (value, attributes) in answer["cookies"].items():
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    return response
