"""What an organiser decides: the name, the link, the listing, the settings and the webhook."""

from django.utils.translation import gettext

from games.actions.lobby import webhooks
from games.actions.lobby.checks import BadSetting, check_settings
from games.actions.lobby.create import set_pace
from games.actions.update import updating
from games.delivery.discord import checked_address
from games.groups.actions.founding import clean_group_name
from games.groups.reads.games import open_game
from games.models import Game, Group, Webhook
from games.models.keys import new_key
from games.reads.settings import Settings
from games.refusals import Code, Refusal


def rename(group: Group, typed: str) -> None:
    name = clean_group_name(typed)
    if not name:
        raise Refusal(Code.EMPTY, gettext("Give the group a name."))
    if name != group.name:
        group.name = name
        group.named_after = None
        group.save(update_fields=["name", "named_after"])


def set_listed(group: Group, is_listed: bool) -> None:
    group.is_listed = is_listed
    group.save(update_fields=["is_listed"])


def replace_link(group: Group) -> None:
    tables = group.games.filter(leads_to_next=True).exclude(ended_at=None)
    newest_first = tables.select_for_update(no_key=True).order_by("-pk")
    tables.filter(pk__in=list(newest_first.values_list("pk", flat=True))).update(
        leads_to_next=False
    )
    group.invite_key = new_key()
    group.save(update_fields=["invite_key"])


def set_usual(group: Group, settings: Settings | None) -> None:
    """They are for a game on everyone's own device. A lobby that is open keeps its own."""
    group.settings = None
    if settings:
        settings = settings.but(starts_at=None)
        _check(group, settings)
        group.settings = settings.model_dump(mode="json")
    group.save(update_fields=["settings"])


def _check(group: Group, settings: Settings) -> None:
    game = Game(group=group, **settings.model_dump(exclude={"pace"}))
    set_pace(game, settings.pace)
    check_settings(game, has_mod=False)
    if settings.accounts_only and group.members.filter(user__is_guest=True).exists():
        raise BadSetting(
            "accounts_only",
            gettext("Some members are guests, and couldn't play. Have them create accounts first."),
            Code.ACCOUNTS_ONLY,
        )


def set_webhook(group: Group, address: str) -> None:
    """The open game gets it too, unless its host has given it another."""
    old = group.webhook_address
    group.webhook_address = checked_address(address)
    group.save(update_fields=["webhook_address"])
    game = open_game(group)
    if game is None or game.predates_group:
        return
    with updating(game.pk) as update:
        has_its_own = Webhook.objects.filter(game=game).exclude(address=old).exists()
        if not (has_its_own or update.game.is_over):
            webhooks.connect(update, group.webhook_address)


def remove_webhook(group: Group) -> None:
    Webhook.objects.filter(game__group=group, address=group.webhook_address).delete()
    group.webhook_address = ""
    group.save(update_fields=["webhook_address"])
