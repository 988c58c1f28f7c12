"""Creating a game: a real one, or one for practice."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.utils.translation import gettext

from engine.contract import Preset
from engine.variants import AnyVariant
from games import kinds, limits
from games.actions.lobby import seating, start
from games.actions.lobby.checks import check_settings, check_start_time
from games.actions.lobby.room_codes import issue_room_code
from games.actions.seats.departures import check_still_here
from games.actions.update import updating
from games.languages import Wording, worded
from games.locks import transactions
from games.models import Game, Moderator, User
from games.paces import PRACTICE, Pace
from games.reads.settings import Settings
from games.refusals import Code, Refusal


def host_game(host: User, settings: Settings, **how: Any) -> Game:
    """What a person asks for. `how` is the rest of what `create_game` takes."""
    if settings.accounts_only and host.is_guest:
        raise Refusal(
            Code.ACCOUNTS_ONLY, gettext("Create an account first, to limit a game to accounts.")
        )
    limits.GAMES.spend(host.pk)
    create = partial(create_game, host, settings.variant, settings.preset, settings.pace)
    return transactions.write(lambda: create(**settings.extras, **how))


def practise(user: User, variant: AnyVariant, address: str, wording: Wording) -> Game:
    limits.PRACTICE_GAMES.spend(address)
    return create_practice_game(user, variant, wording)


@transaction.atomic
def create_game(
    host: User,
    variant: AnyVariant,
    preset: Preset,
    pace: Pace,
    *,
    title: str = "",
    as_mod: bool = False,
    seats_host: bool = True,
    name: str = "",
    kind: kinds.Kind = kinds.OWN_DEVICES,
    roster: Sequence[str] = (),
    **flags: Any,
) -> Game:
    """A game with no lobby has a `roster`, and starts at once."""
    check_still_here(host)
    game = Game(
        host=host,
        mode=kind.mode,
        is_practice=kind.is_practice,
        variant_key=variant.key,
        size=preset.size,
        options=preset.options,
        house_rules=preset.house_rules,
        **flags,
    )
    if roster and not host.chosen_name:
        with worded(game.wording):
            title = title or gettext("{game} for {count}").format(
                game=variant.title, count=len(roster)
            )
    give_title(game, title, host)
    set_pace(game, pace)
    as_mod = as_mod or kind.needs_a_mod
    check_settings(game, has_mod=as_mod)
    check_start_time(game)
    game.save()
    if as_mod:
        Moderator.objects.create(game=game, user=host, role=Moderator.Role.LEAD)
    with updating(game.pk) as update:
        if not kind.has_lobby:
            seating.seat_names_only(update, roster, host if kind.is_passed_round else None)
            start.start(update, host)
        elif seats_host and not as_mod:
            seating.join(update, host, name or str(host))
        if kind.has_company:
            issue_room_code(update)
    return game


def give_title(game: Game, title: str, host: User) -> None:
    """With no title, a game is named after its host, unless that would say who is in it."""
    with worded(game.wording):
        if game.is_anonymous:
            title = title or gettext("An anonymous game")
        game.named_after = None if title else host
        game.title = title or gettext("{name}'s game").format(name=host)


def has_a_default_title(game: Game) -> bool:
    """An anonymous game is named after nobody, so only its title's words can tell."""
    with worded(game.wording):
        return game.named_after_id is not None or game.title == gettext("An anonymous game")


def set_pace(game: Game, pace: Pace) -> None:
    game.pace = pace.key
    game.day_length = pace.day
    game.night_length = pace.night
    game.twilight_length = pace.twilight
    game.prod_after = pace.prod_after
    game.open_after = pace.open_after


@transaction.atomic
def create_practice_game(user: User, variant: AnyVariant, wording: Wording) -> Game:
    with worded(wording):
        title = gettext("Practice game")
    game = create_game(
        user,
        variant,
        variant.practice,
        PRACTICE,
        title=title,
        kind=kinds.PRACTICE,
        language=wording.language,
        theme=wording.theme,
    )
    with updating(game.pk) as update:
        seating.fill_with_bots(update, user)
        start.start(update, user)
        start.confirm(update, user)
    return game
