"""Creating a game: a new one, a practice game, or the same again."""

from django.db import transaction

from engine import RuleError
from engine.contract import Preset
from engine.house_rules import read_house_rules
from engine.variants import AnyVariant
from games.actions import lobby, start
from games.actions.change import Change, changing
from games.models import Game, Moderator, User
from games.paces import PRACTICE, Pace
from games.records import seat_header
from games.refusals import Refusal, as_sentence


@transaction.atomic
def create_game(
    host: User,
    variant: AnyVariant,
    preset: Preset,
    pace: Pace,
    *,
    title: str = "",
    as_mod: bool = False,
    **flags: bool,
) -> Game:
    game = Game(
        host=host,
        title=title or f"{host.name}'s game",
        variant_key=variant.key,
        size=preset.size,
        options=preset.options,
        pace=pace.key,
        day_length=pace.day,
        night_length=pace.night,
        twilight_length=pace.twilight,
        prod_after=pace.prod_after,
        open_after=pace.open_after,
        **flags,
    )
    try:
        game.house_rules = read_house_rules(preset.house_rules, variant.house_rules)
        variant.open(seat_header(game, "00" * 32))
    except RuleError as error:
        raise Refusal(as_sentence(error)) from None
    game.save()
    if as_mod:
        Moderator.objects.create(game=game, user=host, role=Moderator.Role.LEAD)
    else:
        with changing(game.pk) as change:
            lobby.join(change, host, host.name)
    return game


@transaction.atomic
def create_practice_game(user: User, variant: AnyVariant) -> Game:
    title = "Practice game"
    game = create_game(user, variant, variant.practice, PRACTICE, title=title, is_practice=True)
    with changing(game.pk) as change:
        lobby.fill_with_bots(change, user)
        start.start(change, user)
        start.confirm(change, user)
    return game


def play_again(change: Change, user: User) -> Game:
    """The first to ask opens a new lobby, and the others find the same one."""
    old = change.game
    as_mod = change.mod_role(user.pk) is not None
    if not old.is_over or not (as_mod or change.seat_held_by(user.pk)):
        raise Refusal("Only those who were in this game can play it again, once it is over.")
    if old.is_practice:
        return create_practice_game(user, old.variant)
    if old.rematch is None or old.rematch.is_over:
        lengths = (old.day_length, old.night_length, old.twilight_length)
        old.rematch = create_game(
            user,
            old.variant,
            old.preset,
            Pace(old.pace, *lengths, old.prod_after, old.open_after),
            title=old.title,
            as_mod=as_mod,
            is_public=old.is_public,
            accounts_only=old.accounts_only,
        )
        change.refresh()
    return old.rematch
