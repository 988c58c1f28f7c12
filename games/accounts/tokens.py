"""Making and revoking a person's tokens for the API."""

import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext

from games import limits
from games.delivery.frames import link_group, token_group
from games.delivery.publish import publish
from games.models import ApiToken, Bridge, Game, SeatLink, User
from games.reads.loaded import LoadedGame
from games.refusals import Code, Refusal

PREFIX = "qm_"  # so that a leaked one can be recognised


def issue_token(
    user: User, name: str, purpose: str, game: Game | None = None, bridge: Bridge | None = None
) -> str:
    """Returns the secret, which can never be read again."""
    limits.CHANGES.spend(user.pk)
    if user.api_tokens.count() >= limits.TOKENS_PER_USER:
        problem = ngettext(
            "You have {count} token, which is the most. Revoke one first.",
            "You have {count} tokens, which is the most. Revoke one first.",
            limits.TOKENS_PER_USER,
        ).format(count=limits.TOKENS_PER_USER)
        raise Refusal(Code.NOT_ALLOWED, problem)
    secret = PREFIX + secrets.token_urlsafe(32)
    digest = ApiToken.digest_of(secret)
    ApiToken.objects.create(
        user=user, name=name, purpose=purpose, game=game, bridge=bridge, digest=digest
    )
    return secret


def check_purpose(user: User, purpose: str, game: Game) -> None:
    """Refuses a token that would be turned away from its only game."""
    if purpose == ApiToken.Purpose.BRIDGE:
        raise Refusal(
            Code.WRONG_TOKEN, gettext("A bridge works in groups. Make its token for any game.")
        )
    is_mod = LoadedGame(game).mod_role(user.pk) is not None
    if is_mod and purpose != ApiToken.Purpose.MOD:
        raise Refusal(
            Code.WRONG_TOKEN, gettext("You are a mod of that game. Make the token for modding.")
        )
    if not is_mod and purpose == ApiToken.Purpose.MOD:
        raise Refusal(
            Code.WRONG_TOKEN, gettext("You aren't a mod of that game. Make it for playing.")
        )


def working_tokens() -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(user__is_active=True).select_related("user")


def token_with(secret: str) -> ApiToken | None:
    return working_tokens().filter(digest=ApiToken.digest_of(secret)).first()


def revoke(tokens: QuerySet[ApiToken]) -> int:
    """Returns how many there were. Their streams and their seats' open pages find them gone."""
    frames = [(token_group(pk), "{}") for pk in tokens.values_list("pk", flat=True)]
    links = SeatLink.objects.filter(token__in=tokens).values_list("seat__game", "seat")
    frames += [(link_group(game_id, seat_id), "{}") for game_id, seat_id in links]
    tokens.delete()
    transaction.on_commit(lambda: publish(frames, recheck=True))
    return len(frames)
