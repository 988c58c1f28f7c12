"""Every route that may take a POST, and the largest request that makes sense for it."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import URLResolver
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from benchmarks.locks.scenes import LONGEST_POST, NAMES, PASSWORD
from engine.superposition.claims.history import Cell
from engine.superposition.claims.story import Answer
from games import urls
from games.accounts import confirmations
from games.actions.fields import MAX_REASON
from games.actions.mod.staleness import dashboard_version
from games.actions.reading import MAX_LABEL, MAX_NOTE
from games.api.urls import api
from games.claims.reads.board import Filled, Source
from games.claims.reads.edits import entry_as_text
from games.claims.reads.history import public_history
from games.desk.actions.pastes import MAX_PASTE
from games.desk.reads.entries import digest_of, entries_of
from games.desk.reads.steps import steps_of
from games.faces import COLOURS, LOOKS
from games.groups.actions.bridges import MAX_MEMO
from games.groups.actions.founding import MAX_NAME
from games.models import BoardEntry, Group, Invitation, Message, RoomCode, SeatLink, User
from games.notices.delivery import mail
from games.reads.loaded import LoadedGame
from games.reads.records import export_record
from games.reads.settings import Settings

API = "/api/v1/"


@dataclass(frozen=True)
class Route:
    path: str
    takes: frozenset[str] | None = None  # an API route's fields. A form ignores any others.

    @property
    def tail(self) -> str:
        """The same for a page's route and the API's."""
        return re.sub(r"^/(api/v1/)?(games/\{code\}/)?", "", self.path)


def routes() -> Iterator[Route]:
    yield from (Route(path) for path in _pages(urls.urlpatterns, "/") if not path.startswith(API))
    schema = api.get_openapi_schema()
    for path, methods in schema["paths"].items():
        for operation in (methods[method] for method in methods.keys() - {"get"}):
            body = re.search(r'schemas/(\w+)"', json.dumps(operation.get("requestBody")))
            fields = schema["components"]["schemas"][body[1]]["properties"] if body else ()
            yield Route(path, frozenset(fields))


def _pages(patterns: list[Any], above: str) -> Iterator[str]:
    for each in patterns:
        path = above + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(each.pattern))
        yield from _pages(each.url_patterns, path) if isinstance(each, URLResolver) else [path]


@dataclass(frozen=True)
class Case:
    """`fields` come before `usual_fields`. One that is None is left out."""

    scene: str
    caller: str
    fields: dict[str, Any] = field(default_factory=dict)


_POSTS = {"sign_up_post": LONGEST_POST, "opening_post": LONGEST_POST}
_NEW = _POSTS | {"size": 100, "mafia": 25, "pace": "live", "access": "public", "post": None}
_ROSTER = _NEW | {"mode": "mod_run", "sign_up_post": "", "roster": NAMES[:100]}
_LINE = {"text": f"@{NAMES[1]} " * 8}
_CHOICES = "".join(f"{NAMES[n % 100]}: kill {NAMES[(n + 1) % 100]}\n" for n in range(1000))
_VOTES = "".join(f"{NAMES[n % 100]}: vote {NAMES[n % 2]}\n" for n in range(1000))
_GODS = {str(seat): (seat + 1) % 30 for seat in range(30)}
_PLAN = {
    "memo": {"a": "m" * (MAX_MEMO - 10)},
    "next_at": (timezone.now() + timedelta(days=2)).isoformat(),
    "settings": _POSTS | {"size": 100},
}
_LINK = {"link": "/go/{link_key}/"}

# By a route's tail. The first pattern that matches it stands.
_CASES: dict[str, list[Case]] = {
    r"status/|metrics|records/.+|people/.+|learn/.+|puzzle/.*": [],  # these only show a page
    r".*/post-controls|run/outbox/texts/.+|(dashboard|run)/(catch-up)?": [],
    r"groups": [Case("chat's day", "bridge", {"outside_id": "another"})],
    r"groups/\{group\}/(members|next-game)": [Case("chat's ending", "new outsider")],
    r"groups/\{group\}/(members/remove|memo|settings)": [Case("chat's day", "bridge", _PLAN)],
    r"groups/\{group\}/.+|seat-link": [Case("chat's day", "outsider", {"coming": "yes"})],
    r"seat/.+/confirm": [Case("chat's welcome", "visitor")],
    r"seat/.+/vote": [Case("chat's day", "visitor")],
    r"seat/.+/ask-to-resume": [Case("chat's pause", "visitor")],
    r"groups/": [Case("full group", "visitor")],
    r"groups/\{code\}/join|join-group/.+": [Case("full group", "visitor")],
    r"groups/\{code\}/settings/": [Case("full group", "mod", _NEW)],
    r"groups/\{code\}/manage/": [],
    r"groups/\{code\}/.+": [Case("full group", "mod")],
    r"games|new/(roster|estimate)?": [
        Case("empty lobby", caller, fields)
        for caller, fields in (("visitor", _NEW), ("mod", _ROSTER))
    ],
    r"practice|sign-up/|forgot/|room/|tv/|unsubscribe/.+|confirm-email/.+": [
        Case("lobby", "visitor")
    ],
    r"sign-in/": [
        Case("lobby", "visitor", {"username": "account", "password": password})
        for password in (PASSWORD, "wrong")
    ],
    r"link/|sign-in/link|go/.+|join/.+|reset/.+": [Case("lobby", "visitor", _LINK)],
    r"account/password/": [Case("lobby", "account")],
    r"records/": [Case("ending", "visitor")],
    r"join": [Case("lobby", "visitor")],
    r"wait": [Case("full lobby", "newcomer")],
    r"invitation/.+": [Case("day", "visitor")],
    r"leave": [Case("full lobby", "player")],
    r"face": [Case("lobby", "player")],
    r"add-friend": [Case("lobby", "first")],
    r"remove-friend": [Case("full lobby", "first", {"name": NAMES[99]})],
    r"lobby-chat|chat": [Case("lobby", "first", _LINE)],
    r"remove": [Case("full lobby", "mod", {"name": NAMES[1]})],
    r"add-bot": [Case("lobby", "mod")],
    r"choose-variant": [Case("party's lobby", "first", {"variant": "gods"})],
    r"choose-theme": [Case("full lobby", "mod", {"theme": "werewolf"})],
    r"(choose-)?language": [
        Case(scene, "mod", {"language": "es"}) for scene in ("full lobby", "day")
    ],
    r".*(skip|repeat)-lesson": [Case("party's lesson", "first")],
    r".*add-a-minute": [Case("party's night", "first")],
    r"leave-the-table|end-game": [Case("device", "mod")],
    r"guess": [Case("day", "dead")],
    r"guess-for": [Case("day with a friend out", "first", {"seat": 98})],
    r"seat/.+/guess": [Case("desk with a player out", "visitor")],
    r"board(/entries|/clear)?": [Case("full board", "player")],
    r"add-bots": [Case("empty lobby", "mod")],
    r"settings/?": [
        Case("full lobby", "mod", _NEW | {"size": 5, "mafia": 1}),
        Case("many reserves", "mod", _NEW),
    ],
    r"start": [Case("full lobby", "mod"), Case("anonymous lobby", "mod")],
    r"start-with-these": [Case("lobby", "mod", {"players": 99})],
    r"remove-reserve|hide-line|chat/.+|cancel|new-link|room-code|.*webhook.*|discord/": [
        Case("full lobby", "mod")
    ],
    r"host-instead": [Case("lobby with no host yet", "player")],
    r"stop-waiting": [Case("day", "reserve")],
    r"confirm": [Case("welcome", "player")],
    r"choose|form": [Case("night", "player", {"lock": True})],
    r"play-again": [Case("ending", "player"), Case("desk's ending", "mod")],
    r"turn/.+/claim": [Case("day", "first")],
    r"seat/.+/claim/": [Case("desk by day", "visitor")],
    r"turn/.+|choose-for|skip-round": [Case("night", "first", {"seat": 98})],
    r"vote-for": [Case("day", "first", {"seat": 98})],
    r"point-for-all": [Case("gods' device, night", "mod", {"point": _GODS})],
    r"end-day": [Case("gods' device, day", "mod", {"vote": _GODS})],
    r"run/end-day": [Case("gods' desk, day", "mod", {"vote": _GODS, "reviewed": None})],
    r"run/votes": [
        Case(
            "desk by day",
            "mod",
            {
                "text": _VOTES[:MAX_PASTE],
                "vote": dict.fromkeys(map(str, range(100)), 3),
                "was": None,
            },
        )
    ],
    r"run/enter": [
        Case("desk", "mod", {"text": _CHOICES[:MAX_PASTE], "was": None}),
        Case("gods' desk, setup", "mod", {"text": "", "was": None, "choice": {}, "fill": True}),
    ],
    r"dashboard/links-on": [Case("desk with no links", "mod")],
    r"run/.*|dashboard/(links-off|replace-link|replace-name|rename)": [Case("desk", "mod")],
    r"seat/.+": [Case("desk", "visitor", {"choice": {}})],
    r"ask-to-resume": [Case("pause", "player")],
    r"host/resume": [Case("pause with no mod", "first")],
    r"host.*": [Case("day with no mod", "first", {"seat": 5})],
    r"notes?": [Case("day", "player", {"text": LONGEST_POST[:MAX_NOTE], "was": None})],
    r"row-labels?": [Case("day", "player", {"text": LONGEST_POST[:MAX_LABEL], "was": None})],
    r".*(unhide|dashboard/resume)": [Case("pause", "mod")],
    r"graveyard/enter": [Case("day", "dead")],
    r"dashboard/(keep-player|invite|replace)": [Case("day", "mod", {"seat": 5})],
    r"dashboard/death-scene": [Case("twilight", "mod")],
    r"dashboard/take-over": [Case("day", "backup")],
    r"dashboard/answer": [Case("day", "mod", {"in_thread": True})],
    r".*opening/?": [Case("day", "mod", {"text": LONGEST_POST[1:]})],
    r"(dashboard|graveyard)/.*": [Case("day", "mod")],
    r".*": [Case("day", "player")],
}


def cases_for(route: Route) -> list[Case]:
    return next(cases for tail, cases in _CASES.items() if re.fullmatch(tail, route.tail))


def usual_fields(loaded: LoadedGame) -> dict[str, Any]:
    """By name, for whichever route takes it."""
    game = loaded.game
    today = timezone.now().date()
    point = ec.generate_private_key(ec.SECP256R1()).public_key()
    uncompressed = (serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    rows: dict[str, Any] = {
        "line": game.lobby_lines,
        "reserve": game.waiting,
        "waiting": game.waiting,
        "message": Message.objects,
        "mod": game.moderators.filter(role="co"),
        "link": game.invitations.filter(role=Invitation.GUEST),
        "guest": game.grave_readers.filter(is_guest=True),
        "room": RoomCode.objects,
    }
    fields = {name: found.values_list("pk", flat=True).first() for name, found in rows.items()}
    fields |= dict.fromkeys(
        ("password1", "password2", "new_password1", "new_password2"), "x y z " * 9
    )
    fields |= dict.fromkeys(("seat", "post", "row", "amount", "unit"), 1)
    fields |= {
        "text": LONGEST_POST,
        "reason": "r" * MAX_REASON,
        "name": NAMES[100],
        "phase": loaded.phase.index if loaded.phase else 0,
        "seen": dashboard_version(loaded),
        "reviewed": digest_of(entries_of(loaded)) if game.kind.has_desk else "",
        "was": Settings.of(game).model_dump_json(),
        "room": RoomCode.objects.values_list("code", flat=True).first(),
        "candidate": 9,
        "target": 9,
        "entries": _entries_again(loaded),
        "nights": _claimed_nights(loaded),
        "choice": _every_cell(loaded) if game.kind.has_desk else {},
        "key": str(steps_of(loaded)[-1].number) if game.kind.has_desk else "",
        "look": LOOKS[1],
        "colour": COLOURS[1],
        "first": str(today),
        "last": str(today + timedelta(days=60)),
        "until": timezone.now().isoformat(),
        "username": "somebody",
        "email": "a@example.com",
        "old_password": PASSWORD,
        "sure": "delete",
        "label": "A token",
        "purpose": "play",
        # Both are only stored: no sweep runs here.
        "address": f"https://{settings.DISCORD_HOSTS[0]}/api/webhooks/1/a",
        "endpoint": f"https://{settings.PUSH_HOSTS[0].lstrip('*.')}/a",
        "p256dh": urlsafe_base64_encode(point.public_bytes(*uncompressed)),
        "auth": urlsafe_base64_encode(bytes(16)),
    }
    group = Group.objects.filter(code=game.code).first()
    return fields | _group_fields(group) if group else fields


def _group_fields(group: Group) -> dict[str, Any]:
    assert group.next_game_at is not None
    return {
        "group_name": "g" * MAX_NAME,
        "member": group.members.latest("pk").pk,
        "person": group.removed.get().pk,
        "seen": group.next_game_at.isoformat(),
        "coming": "yes",
        "time": f"{group.next_game_at + timedelta(days=1):%Y-%m-%dT%H:%M}",
        "time_zone": "UTC",
    }


def _claimed_nights(loaded: LoadedGame) -> list[dict[str, Any]]:
    """They suit any living seat but the one that they name."""
    if not (loaded.variant.has_claims and loaded.is_day):
        return []
    history = public_history(loaded)
    nights: list[dict[str, Any]] = [{} for _ in history.nights]
    for ask in history.asks_of(history.living()[0]):
        nights[ask.cell.night][ask.cell.key] = {"targets": [] if ask.is_optional else [9]}
    return nights


def _entries_again(loaded: LoadedGame) -> list[dict[str, Any]]:
    """What is on the game's boards, to be entered anew."""
    rows = BoardEntry.objects.filter(seat__game=loaded.game)
    return [
        {"seat": row.player, "night": row.night, "key": row.question}
        | ({"targets": row.targets} if row.targets else {})
        for row in rows
    ]


def _every_cell(loaded: LoadedGame) -> dict[str, int]:
    return {
        f"{entry.seat.number}-{key}": question["options"][0]
        for entry in entries_of(loaded)
        for key, question in entry.questions.items()
    }


def path_for(route: Route, loaded: LoadedGame, account: User) -> str:
    links = SeatLink.objects.filter(seat__game=loaded.game)
    keys: dict[str, Callable[[], str | None]] = {
        "seat": links.values_list("key", flat=True).first,
        "invitation": Invitation.objects.exclude(seat=None).values_list("key", flat=True).first,
        "join": lambda: loaded.game.invite_key,
        "join-group": Group.objects.values_list("invite_key", flat=True).last,
        "go": User.objects.filter(is_guest=True).values_list("link_key", flat=True).first,
        "reset": lambda: default_token_generator.make_token(account),
        "unsubscribe": lambda: mail._signer().sign(account.code),
        "confirm-email": lambda: confirmations._signer(account).sign(account.code),
    }
    key = keys.get(route.tail.partition("/")[0], str)()
    uid = urlsafe_base64_encode(str(account.pk).encode())
    values = {"code": loaded.game.code, "key": key, "token": key, "uidb64": uid, "number": 98}
    values["group"] = loaded.game.code
    return route.path.format_map(defaultdict(lambda: "a", values))


def as_form(fields: dict[str, Any], route: Route, loaded: LoadedGame) -> dict[str, Any]:
    form: dict[str, Any] = {}
    for name, value in fields.items():
        if isinstance(value, dict):
            form |= {f"{name}-{key}": each for key, each in value.items()}
        elif name == "nights":
            form[name] = len(value)
            form |= {f"night-{night}-kill": 9 for night in range(len(value))}
        elif name == "entries":
            room = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS - 2 * len(fields)
            form["entry"] = [_as_written(**entry) for entry in value[:room]]
        elif name == "roster":
            form[name] = "\n".join(value)
        elif name == "link" and isinstance(value, str):
            guest = User.objects.filter(is_guest=True).earliest("pk")
            form[name] = value.format(link_key=guest.link_key)
        else:
            form[name] = value
    if route.tail == "records/":
        form["record"] = SimpleUploadedFile("a.json", json.dumps(export_record(loaded)).encode())
    return form


def _as_written(seat: int, night: int, key: str, targets: Sequence[int] = ()) -> str:
    return entry_as_text(Cell(seat, night, key), Filled(Answer(tuple(targets)), Source.GUESS))
