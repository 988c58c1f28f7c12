"""Changing a game's settings. All but its language are fixed at the start."""

from datetime import timedelta

from django.db.models import Q
from django.utils.translation import gettext

from engine.lists import with_commas
from engine.variants import VARIANTS
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.lobby import parties, reserves, seating
from games.actions.lobby.checks import BadSetting, check_settings, check_start_time
from games.actions.lobby.create import give_title, has_a_default_title, set_pace
from games.actions.update import GameUpdate
from games.languages import Theme, offered
from games.models import User
from games.names import one_line
from games.reads.parties import with_variant
from games.reads.settings import TEXTS, Settings, listed
from games.reads.succession import awaits_its_host
from games.refusals import Code, Refusal


class ChangedMeanwhile(Refusal):
    """`was` is what to send in order to overrule the other change."""

    def __init__(self, keys: list[str], was: Settings) -> None:
        super().__init__(
            Code.STALE,
            gettext(
                "Since you opened this form, there has been another change to {settings}."
                " Nothing is saved yet. Save again to put yours in its place."
            ).format(settings=listed(keys)),
        )
        self.was = was


@action(rights.host)
def change_settings(update: GameUpdate, host: User, was: Settings, wanted: Settings) -> None:
    """Only what differs from `was` is changed, so an old form undoes nobody else's work."""
    seating.check_in_lobby(update)
    now = Settings.of(update.game)
    changes = wanted.changes_from(was)
    meanwhile = now.changes_from(was)
    clashes = {
        key: value for key, value in meanwhile.items() if key in changes and changes[key] != value
    }
    if clashes:
        raise ChangedMeanwhile(list(clashes), was.but(**clashes))
    _apply(update, host, now.but(**changes))


@action(rights.host)
def choose_variant(update: GameUpdate, host: User, variant: str) -> None:
    seating.check_in_lobby(update)
    if not update.game.is_gathering or variant not in VARIANTS:
        raise Refusal(Code.INVALID, gettext("Choose the game in the settings."))
    _apply(update, host, with_variant(Settings.of(update.game), VARIANTS[variant]))


@action(rights.host)
def choose_theme(update: GameUpdate, host: User, theme: str) -> None:
    """Only in the lobby: from then on, the thread speaks of roles by the theme's names."""
    seating.check_in_lobby(update)
    if theme not in Theme.values:
        raise Refusal(Code.INVALID, gettext("Choose the game in the settings."))
    _apply(update, host, Settings.of(update.game).but(theme=theme))


@action(rights.host)
def choose_language(update: GameUpdate, host: User, language: str) -> None:
    game = update.game
    if language not in offered():
        problem = gettext("Choose a language from {choices}.").format(
            choices=with_commas(offered())
        )
        raise BadSetting("language", problem)
    if game.in_lobby:
        _apply(update, host, Settings.of(game).but(language=language))
    elif language != game.language:
        if not game.may_change_language:
            raise Refusal(Code.NOT_ALLOWED, gettext("This game's language can no longer change."))
        game.language = language
        update.refresh()


@action(rights.player)
def host_instead(update: GameUpdate, user: User) -> None:
    """So that a group can play without its organiser."""
    game = update.game
    seating.check_in_lobby(update)
    if game.host_id == user.pk:
        return
    if not awaits_its_host(update):
        raise Refusal(Code.STALE, gettext("This game's host is here now."))
    game.host = user
    if game.named_after_id:
        give_title(game, "", user)
    update.refresh()


@action(rights.host)
def start_with_these(update: GameUpdate, host: User, players: Number, mafia: Number = None) -> None:
    """`players` is how many the host saw seated."""
    seating.check_in_lobby(update)
    if players != len(update.seats):
        raise Refusal(
            Code.STALE,
            gettext("The table has changed, and now has {count}. Look again.").format(
                count=len(update.seats)
            ),
        )
    now = Settings.of(update.game)
    chosen = {}
    if suggested := update.variant.suggested_options(players).get("mafia"):
        chosen["mafia"] = suggested if mafia is None else mafia
    if not update.game.is_gathering:
        _apply(update, host, now.set_up_for(players, **chosen))
    elif chosen and mafia is not None:
        _apply(update, host, now.but(options=now.options | chosen))
    parties.start_any_game(update, host)


def _apply(update: GameUpdate, host: User, wanted: Settings) -> None:
    game = update.game
    before = Settings.of(game)
    changes = wanted.changes_from(before)
    if not changes:
        return
    is_untitled = has_a_default_title(game)
    for key, value in changes.items():
        if key not in ("title", "pace"):
            setattr(game, key, value)
    set_pace(game, wanted.pace)
    if "title" in changes:
        give_title(game, one_line(wanted.title), host)
    elif is_untitled and changes.keys() & {"language", "theme", "is_anonymous"}:
        give_title(game, "", game.named_after or game.host or host)
    check_settings(game, has_mod=bool(update.mods))
    if "starts_at" in changes:
        check_start_time(game)
        game.put_off_by = timedelta(0)
    if changes.get("accounts_only"):
        _check_no_guests(update, host)
    if game.is_anonymous and any(seat.device_owner_id for seat in update.seats.values()):
        raise BadSetting(
            "is_anonymous",
            gettext("Players who share a phone can't be anonymous. Remove the friend first."),
        )
    if "size" in changes:
        reserves.fit_to_size(update)
    if "is_public" in changes:
        update.link_replaced = True  # those who watch with no invitation are asked for one
    _tell(update, host, before)
    update.refresh()


def _check_no_guests(update: GameUpdate, host: User) -> None:
    people = User.objects.filter(Q(seats__game=update.game) | Q(waiting__game=update.game))
    if host.is_guest:
        problem = gettext("Create an account first, to limit a game to accounts.")
    elif any(person.is_guest for person in people) or any(
        seat.is_name_only for seat in update.seats.values()
    ):
        problem = gettext(
            "Some who have joined have no account. Have them create one, or remove them."
        )
    else:
        return
    raise BadSetting("accounts_only", problem, Code.ACCOUNTS_ONLY)


def _tell(update: GameUpdate, host: User, before: Settings) -> None:
    changed = Settings.of(update.game).changes_from(before)
    changed.pop("opening_post", None)  # nobody sees it before the start
    if not changed:
        return
    data = {"changed": list(changed), "was": before.model_dump(mode="json", exclude=TEXTS)}
    people = {seat.user_id for seat in update.seats.values()}
    people |= {mod.user_id for mod in update.mods}
    people |= set(update.game.waiting.values_list("user_id", flat=True))
    for user_id in people:
        if user_id is not None and user_id != host.pk:
            update.notify_person(user_id, "settings", data)
