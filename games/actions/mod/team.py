"""Who the mods are."""

from django.utils import timezone

from games.actions.change import Change
from games.actions.lobby import pass_host_on
from games.actions.mod.audit import audit
from games.models import Game, Invitation, Message, Moderator, User
from games.refusals import Refusal
from games.table import Table
from games.visibility import Viewer

Role = Moderator.Role


def invite_mod(change: Change, mod: User, role: str) -> None:
    _check_lead(change, mod)
    change.game.invitations.filter(role=role).delete()
    Invitation.objects.create(game=change.game, role=role)
    audit(change, mod, "Invite mod", after=Role(role).label)


def revoke_invitations(change: Change, mod: User) -> None:
    count, _ = change.game.invitations.all().delete()
    audit(change, mod, "Revoke links", before=f"{count} links", after="none")


def appoint(change: Change, by: User, user: User, role: str, reason: str = "") -> None:
    """A new lead makes the old one a co-mod."""
    if change.game.is_over:
        raise Refusal("The game is over.")
    held = next((mod for mod in change.moderators if mod.user_id == user.pk), None)
    if held is None and Viewer(change, user).has_seen_secrets:
        raise Refusal("Someone who holds or has held a seat in this game can't be its mod.")
    if held and held.role == Role.LEAD:
        raise Refusal(f"{user} is this game's mod already.")
    before = Role(held.role).label if held else "none"
    if role == Role.LEAD or not change.mods:
        role, change.game.host = Role.LEAD, user
        change.game.moderators.filter(role=Role.LEAD).update(role=Role.CO)
    Moderator.objects.update_or_create(game=change.game, user=user, defaults={"role": role})
    change.game.waiting.filter(user=user).delete()
    _team_changed(change)
    audit(change, by, "Appoint mod", reason, None, before, f"{user} is {Role(role).label}")


def hand_game_over(change: Change, mod: User, to: int) -> None:
    _check_lead(change, mod)
    appoint(change, mod, _teammate(change, to).user, Role.LEAD)


def take_over(change: Change, backup: User) -> None:
    role = change.mod_role(backup.pk)
    if role is None or role.role != Role.BACKUP or not lead_is_quiet(change):
        raise Refusal("The backup mod can take over once a question has waited a night's length.")
    appoint(change, backup, backup, Role.LEAD, "The mod has gone quiet.")


def lead_is_quiet(table: Table) -> bool:
    since = timezone.now() - table.game.night_length
    asked = Message.objects.filter(seat__game=table.game, is_open=True, created_at__lte=since)
    acted = table.game.audit.filter(user=table.game.host, created_at__gt=since)
    return asked.exists() and not acted.exists()


def dismiss(change: Change, mod: User, teammate: int) -> None:
    _check_lead(change, mod)
    step_down(change, _teammate(change, teammate).user, "", by=mod)


def step_down(change: Change, user: User, reason: str, by: User | None = None) -> None:
    """The backup takes over, or else a co-mod. With neither, the timers carry the game."""
    mod = change.mod_role(user.pk)
    assert mod is not None
    change.game.moderators.filter(pk=mod.pk).update(role=Role.FORMER)
    change.cut_off.add(user.pk)
    change.game.invitations.all().delete()  # they have seen these links
    _team_changed(change)
    audit(
        change, by or user, "Step down", reason, None, f"{user} is {Role(mod.role).label}", "none"
    )
    if mod.role != Role.LEAD:
        return
    if change.mods:
        heir = min(change.mods, key=lambda other: other.role != Role.BACKUP)
        appoint(change, user, heir.user, Role.LEAD, "The mod stepped down.")
    else:
        pass_host_on(change)
        if change.game.in_lobby and change.game.host_id is None:
            change.game.status, change.game.ended_at = Game.Status.CANCELLED, change.now


def _team_changed(change: Change) -> None:
    change.reload("moderators")
    change.refresh()


def _teammate(change: Change, moderator_id: int) -> Moderator:
    mod = next((mod for mod in change.mods if mod.pk == moderator_id), None)
    if mod is None:
        raise Refusal("They are no longer a mod of this game.")
    return mod


def _check_lead(change: Change, user: User) -> None:
    mod = change.mod_role(user.pk)
    if mod is None or mod.role != Role.LEAD:
        raise Refusal("Only the game's lead mod can change who its mods are.")
