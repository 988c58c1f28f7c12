"""Taking a deleted account's name out of what the site wrote. What people typed stays."""

import re

from django.utils.translation import gettext

from games import markup
from games.actions.update import GameUpdate
from games.delivery.words import words_of
from games.languages import worded
from games.models import FormerPlayer, Mail, Post, Seat, StoredReplay, User
from games.names import look_alike, name_key

# Japanese and Chinese put no space beside a name.
_SPACED_LETTER = r"[^\W\u3040-\u9fff]"

_Spans = list[tuple[int, int]]


def erase_name(update: GameUpdate, user: User) -> None:
    with worded(update.game.wording):
        deleted = gettext("Deleted player {number}")
        title = gettext("{name}'s game")
    numbered = (deleted.format(number=number) for number in range(1, 1000))
    holders: list[Seat | FormerPlayer] = [*update.seats.values(), *update.former_players]
    taken = [holder.real_name or holder.name for holder in holders]
    # One that they were given as they left an anonymous game is still theirs.
    own = [player.real_name for player in update.former_players if player.user_id == user.pk]
    taken = [name for name in taken if name not in own]
    placeholder = next(name for name in numbered if not look_alike(name, taken))
    names = _rename_seats(update, user, placeholder)
    if update.game.posts.filter(kind=Post.Kind.SPECTATOR, user=user).exists():
        names.add(user.name)
    default_titles = [f"{name}'s game" for name in (*names, user.name)]
    if update.game.named_after_id == user.pk or update.game.title in default_titles:
        update.game.title = title.format(name=placeholder)
    for name in names:
        _rename_where_recorded(update, name, placeholder)
        _rename_in_posts(update, name, placeholder)
        _rename_in_mail(update, name, placeholder)
    as_guest = user.graveyards.filter(game=update.game).exclude(name="")
    for name in {*names, *as_guest.values_list("name", flat=True)}:
        _rename_in_graveyard(update, name, placeholder)
    update.game.posts.exclude(topic="").update(words="")  # the next search fills them in
    StoredReplay.objects.filter(game=update.game).delete()
    update.refresh()


def _rename_seats(update: GameUpdate, user: User, placeholder: str) -> set[str]:
    """Returns the names that they had here. An alias isn't theirs, and stays."""
    former = FormerPlayer.objects.filter(seat__game=update.game, user=user)
    names = set(former.filter(real_name="").values_list("name", flat=True))
    tenures = set(former.values_list("seat_id", "tenure"))
    former.filter(real_name="").update(name=placeholder)
    former.exclude(real_name="").update(real_name=placeholder)
    update.reload("former_players")
    for seat in update.seats.values():
        is_theirs = seat.user_id == user.pk or (seat.pk, seat.tenure) in tenures
        if is_theirs and seat.real_name:
            seat.real_name = placeholder
        elif is_theirs:
            names.add(seat.name)
            seat.name = placeholder
            seat.name_key = name_key(placeholder)
    return names


def _rename_in_posts(update: GameUpdate, name: str, placeholder: str) -> None:
    """The heads of quotes, and the votes that record no names, which are older and in English."""
    written = re.escape(markup.escape(name))
    cited = re.escape(markup.citable(name))
    ballot = rf"\[b\](?:unvote, )?vote: ({written})\[/b\]"
    by_button = re.compile(
        rf'\A{ballot}\Z|\[quote="({cited})" (?=post=)|post=\d+\]\n{ballot}\n\[/quote\]'
    )
    by_bot = re.compile(rf"(?<!\w)({written})(?!\w)")
    posts = update.game.posts.filter(topic="").exclude(data__has_key="name_at")
    for post in posts.filter(text__contains="vote: ") | posts.filter(text__contains="[quote="):
        seat = update.seat_by_id(post.seat_id)
        is_bot = seat is not None and update.holder(seat, post.tenure).is_bot
        if is_bot and not re.search(rf"{ballot}\Z", post.text):
            continue
        found = (by_bot if is_bot else by_button).finditer(post.text)
        if spans := [match.span(match.lastindex or 0) for match in found]:
            _replace(update, post, spans, placeholder)


def _rename_in_graveyard(update: GameUpdate, name: str, placeholder: str) -> None:
    """There, the site writes a name only at the head of a quote."""
    cited = markup.citable(name)
    head = f'[quote="{cited}" post='
    for post in update.game.grave_posts.filter(text__contains=head):
        post.text = post.text.replace(head, f'[quote="{placeholder}" post=')
        post.save(update_fields=["text"])


def _rename_where_recorded(update: GameUpdate, name: str, placeholder: str) -> None:
    """A post that the site wrote records where each of its names starts and ends."""
    written = markup.escape(name)
    originals: dict[str, tuple[str, _Spans]] = {}
    for post in update.game.posts.filter(topic="", data__has_key="name_at"):
        edges = post.data["name_at"]
        spans = zip(edges[::2], edges[1::2], strict=True)
        theirs = [span for span in spans if post.text[slice(*span)] == written]
        if theirs:
            originals[str(post.number)] = (post.text, theirs)
            growth = len(placeholder) - len(written)
            post.data["name_at"] = [
                edge + growth * sum(end <= edge for _, end in theirs) for edge in edges
            ]
            _replace(update, post, theirs, placeholder)
    for post in update.game.posts.filter(topic="", text__contains="[quote="):
        if quoted := _spans_in_quotes(post.text, originals):
            _replace(update, post, quoted, placeholder)


def _spans_in_quotes(text: str, originals: dict[str, tuple[str, _Spans]]) -> _Spans:
    """Only where a post is quoted whole, as the quote button does."""
    found = []
    for head in re.finditer(r"post=(\d+)\]\n", text):
        original, spans = originals.get(head[1], ("", []))
        if text.startswith(f"{original}\n[/quote]", head.end()):
            found += [(head.end() + start, head.end() + end) for start, end in spans]
    return found


def _rename_in_mail(update: GameUpdate, name: str, placeholder: str) -> None:
    """Mail to others that is still to be sent."""
    for mail in Mail.objects.filter(game=update.game, subject__contains=name):
        whole = rf"(?<!{_SPACED_LETTER}){re.escape(name)}(?!{_SPACED_LETTER})"
        subject = re.sub(whole, placeholder, mail.subject, count=1)
        Mail.objects.filter(pk=mail.pk).update(subject=subject)


def _replace(update: GameUpdate, post: Post, spans: _Spans, placeholder: str) -> None:
    for start, end in reversed(spans):
        post.text = post.text[:start] + placeholder + post.text[end:]
        shift = len(placeholder) - (end - start)
        post.counted = [at + shift if at >= end else at for at in post.counted]
    post.words = words_of(update, post)
    post.save(update_fields=["text", "counted", "data", "words"])
