"""All that the site holds about a person, as they may see it."""

from collections import defaultdict
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from engine.fields import Json
from games.accounts.signing_in import failed_sign_ins
from games.groups.reads.personal_data import groups_data
from games.models import (
    AuditEntry,
    BoardEntry,
    Game,
    GravePost,
    Mail,
    Moderator,
    Post,
    PostEdit,
    ReadMark,
    Seat,
    UsedInvitation,
    User,
)
from games.notices.actions import subscriptions
from games.reads.guesses import guesses_of
from games.reads.visibility import messages_of, notebooks_of


def personal_data(user: User) -> Json:
    mails = Mail.objects.filter(user=user)
    about = ("game__code", "group__code")
    return {
        "format": 1,
        "name": user.name,
        "face": user.face_key,
        "username": None if user.is_guest else user.username,
        "email": user.email,
        "email_is_unconfirmed": user.email_is_unconfirmed,
        "joined": user.date_joined,
        "last_signed_in": user.last_login,
        "muted": user.muted,
        "notices": list(user.notices.values(*about, "topic", "data", "created_at")),
        "push_subscriptions": subscriptions.exported(user),
        "lobby_chat": list(user.lobby_lines.values("game__code", "name", "text", "created_at")),
        "api_tokens": list(user.api_tokens.values("name", "purpose", "game__code", "created_at")),
        "waiting_for": list(user.waiting.values("game__code", "name")),
        "mail_to_be_sent": list(mails.exclude(subject="").values(*about, "subject")),
        "links_to_be_sent_to": list(mails.filter(subject="").values_list("address", flat=True)),
        "failed_sign_ins": list(
            failed_sign_ins(user).values("attempt_time", "ip_address", "user_agent")
        ),
        "removed_from": list(Game.objects.filter(removed=user).values_list("code", flat=True)),
        "invitations_used": list(UsedInvitation.objects.filter(user=user).values("game__code")),
        "read_up_to": list(ReadMark.objects.filter(user=user).values("game__code", "post")),
        "groups": groups_data(user),
        "games": _games(user),
    }


def _games(user: User) -> list[Json]:
    """Each table is read once, however many games there are."""
    games = _games_of(user)
    names = _by_game(Seat.objects.filter(game__in=games), "game", "name")
    seats = {seat.game_id: seat for seat in user.seats.all()}
    modded = set(user.moderating.exclude(role=Moderator.Role.FORMER).values_list("game", flat=True))
    grave_names = dict(user.graveyards.values_list("game", "name"))
    words = ("created_at", "text")
    posts = _by_game(_posts_of(user), "game", "number", *words)
    claims = _by_game(_posts_of(user).filter(topic=Post.CLAIM), "game", "number", "data")
    grave_posts = _by_game(GravePost.objects.filter(reader__user=user), "game", "number", *words)
    messages = _by_game(messages_of(user), "seat__game", "kind", "away", *words)
    notes = _by_game(user.notes.all(), "about__game", "about__name", "text")
    labels = _by_game(user.row_labels.all(), "game", "row", "text")
    cell = ("night", "player", "question", "targets", "result", "source")
    board = _by_game(BoardEntry.objects.filter(user=user), "seat__game", *cell)
    kept = _by_game(user.device_seats.all(), "game", "number", "name")
    left = _by_game(user.former_seats.all(), "seat__game", "seat__number", "name", "real_name")
    edits = PostEdit.objects.filter(post__user=user)
    old_texts = _by_game(edits, "post__game", "post__number", "created_at", "old_text")
    spellings = _by_game(user.spellings.all(), "game", "letters", "candidate")
    guesses = _by_game(guesses_of(user), "seat__game", "phase__number", "target")
    why = ("reason", "cause")
    log = _by_game(AuditEntry.objects.filter(user=user), "game", "created_at", "act", *why)
    news = defaultdict(list)
    for event in notebooks_of(user):
        news[event.game_id].append(event)

    def exported(game: Game) -> Json:
        seat = seats.get(game.pk)
        is_host = game.host_id == user.pk
        return {
            "title": game.title,
            "path": game.get_absolute_url(),
            "players": [row["name"] for row in names[game.pk]],
            "seat": seat.number if seat else None,
            "joined_as": seat.own_name if seat else None,
            "won": seat.won if seat else None,
            "played_through_the_api": bool(seat and seat.api_use),
            "is_mod": game.pk in modded and seat is None,
            "is_host": is_host,
            "sign_up_post": game.sign_up_post if is_host else "",
            "opening_post": game.opening_post if is_host else "",
            "seats_on_their_device": kept[game.pk],
            "seats_left": left[game.pk],
            "posts": posts[game.pk],
            "claims": claims[game.pk],
            "posts_before_edits": old_texts[game.pk],
            "spellings": spellings[game.pk],
            "guesses": guesses[game.pk],
            "log": log[game.pk],
            "graveyard_name": grave_names.get(game.pk, ""),
            "graveyard_posts": grave_posts[game.pk],
            "notebook": [
                {"kind": event.kind, "data": event.worded_news(game.variant)}
                for event in news[game.pk]
            ],
            "messages": messages[game.pk],
            "notes": notes[game.pk],
            "row_labels": labels[game.pk],
            "board_entries": board[game.pk],
        }

    return [exported(game) for game in sorted(games, key=str)]


def _games_of(user: User) -> QuerySet[Game]:
    ids = {
        *user.seats.values_list("game", flat=True),
        *user.former_seats.values_list("seat__game", flat=True),
        *user.moderating.values_list("game", flat=True),
        *user.posts.values_list("game", flat=True),
        *user.notes.values_list("about__game", flat=True),
        *user.row_labels.values_list("game", flat=True),
        *user.graveyards.values_list("game", flat=True),
        *user.device_seats.values_list("game", flat=True),
        *AuditEntry.objects.filter(user=user).values_list("game", flat=True),
        *Game.objects.filter(Q(host=user) | Q(named_after=user)).values_list("pk", flat=True),
    }
    return Game.objects.filter(pk__in=ids).order_by("pk")


def _posts_of(user: User) -> QuerySet[Post]:
    """Those under their own name, and those of a seat while they held it."""
    now = user.seats.filter(pk=OuterRef("seat"), tenure=OuterRef("tenure"))
    earlier = user.former_seats.filter(seat=OuterRef("seat"), tenure=OuterRef("tenure"))
    # Naming the seats lets an index find the posts.
    seats = {
        *user.seats.values_list("pk", flat=True),
        *user.former_seats.values_list("seat", flat=True),
    }
    return Post.objects.filter(Q(user=user) | Q(Exists(now) | Exists(earlier), seat__in=seats))


def _by_game(rows: QuerySet[Any], game: str, *fields: str) -> defaultdict[int, list[Json]]:
    grouped = defaultdict(list)
    for game_id, *values in rows.values_list(game, *fields):
        grouped[game_id].append(dict(zip(fields, values, strict=True)))
    return grouped
