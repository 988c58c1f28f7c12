"""Who the mods are."""

from typing import Annotated

from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from games.actions.door import mod_action
from games.actions.fields import (
    Remark,
    chosen,
)
from games.actions.lobby.seating import call_off, pass_host_on, replace_invite_link
from games.actions.mod.audit import audit, state
from games.actions.play.resolve import close_game
from games.actions.seats.departures import check_still_here, hold_account
from games.actions.update import GameUpdate
from games.desk.actions.seat_links import end_links, renew_link
from games.models import Game, Invitation, Message, Moderator, User
from games.models.audit import Act
from games.models.causes import Cause, stored_reason
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal

Role = Moderator.Role
ModNumber = Annotated[int, chosen(gettext_noop("Choose a mod first."))]


@mod_action(Act.INVITE_MOD)
def invite_mod(update: GameUpdate, mod: User, backup: bool = False) -> None:
    _check_lead(update, mod)
    role = Role.BACKUP if backup else Role.CO
    update.game.invitations.filter(role=role).delete()
    Invitation.objects.create(game=update.game, role=role)
    audit(update, mod, Act.INVITE_MOD, new={"role": role})


@mod_action(Act.REVOKE_LINKS)
def revoke_links(update: GameUpdate, mod: User) -> None:
    replace_invite_link(update, mod)
    count, _ = update.game.invitations.all().delete()
    count += end_links(update)
    audit(update, mod, Act.REVOKE_LINKS, old={"links": count}, new=state("none"))


def appoint(update: GameUpdate, by: User, user: User, role: str, reason: str = "") -> None:
    """A new lead makes the old one a co-mod."""
    if update.game.is_over:
        raise Refusal(Code.NOT_IN_PLAY, gettext("The game is over."))
    check_still_here(user)
    held = next((mod for mod in update.moderators if mod.user_id == user.pk), None)
    if held is None and Viewer(update, user).has_seen_secrets:
        raise Refusal(
            Code.BARRED,
            gettext("Someone who holds or has held a seat in this game can't be its mod."),
        )
    if held and held.role == Role.LEAD:
        raise Refusal(
            Code.ALREADY_SO, gettext("{name} is this game's mod already.").format(name=user)
        )
    before = {"role": held.role} if held else state("none")
    if role == Role.LEAD or not update.mods:
        _tell_of_a_new_lead(update, by, user)
        role = Role.LEAD
        update.game.host = user
        update.game.moderators.filter(role=Role.LEAD).update(role=Role.CO)
    else:
        update.notify_mods("mod_joined")
    Moderator.objects.update_or_create(game=update.game, user=user, defaults={"role": role})
    update.game.waiting.filter(user=user).delete()
    _team_changed(update)
    if role == Role.LEAD and update.game.in_play:
        update.announce("new_mod", {"user": user.code})
    audit(update, by, Act.APPOINT, reason, None, before, {"user": user.code, "role": role})


def _tell_of_a_new_lead(update: GameUpdate, by: User, lead: User) -> None:
    for mod in update.mods:
        if mod.user not in (by, lead):
            update.notify_person(
                mod.user_id, "no_longer_lead" if mod.role == Role.LEAD else "new_mod"
            )
    if lead != by:
        update.notify_person(lead.pk, "now_lead")
    for seat in update.seats.values():
        update.notify(seat, "new_mod")


@mod_action(Act.APPOINT)
def hand_game_over(update: GameUpdate, lead: User, mod: ModNumber) -> None:
    _check_lead(update, lead)
    appoint(update, lead, _teammate(update, mod).user, Role.LEAD)


@mod_action(Act.APPOINT)
def take_over(update: GameUpdate, backup: User) -> None:
    role = update.mod_role(backup.pk)
    if role is None or role.role != Role.BACKUP or not lead_is_quiet(update):
        raise Refusal(
            Code.NOT_ALLOWED,
            gettext("The backup mod can take over once a question has waited a night's length."),
        )
    appoint(update, backup, backup, Role.LEAD, Cause.LEAD_QUIET)


def lead_is_quiet(loaded: LoadedGame) -> bool:
    since = timezone.now() - loaded.game.night_length
    asked = Message.objects.filter(seat__game=loaded.game, is_open=True, created_at__lte=since)
    acted = loaded.game.audit.filter(user=loaded.game.host, created_at__gt=since)
    return asked.exists() and not acted.exists()


@mod_action(Act.DISMISS)
def dismiss(update: GameUpdate, lead: User, mod: ModNumber) -> None:
    _check_lead(update, lead)
    user = _teammate(update, mod).user
    if user == lead:
        step_down(update, lead)
    else:
        remove_mod(update, user, Act.DISMISS, by=lead)
        update.notify_person(user.pk, "dismissed")
        for seat in update.seats.values():
            renew_link(update, seat)  # or they could still play any seat


@mod_action(Act.STEP_DOWN)
def step_down(update: GameUpdate, user: User, reason: Remark = "") -> None:
    if needs_its_only_mod(update):
        raise Refusal(
            Code.NOT_ALLOWED,
            gettext("Nobody else can run this game. Invite a co-mod first, or abandon the game."),
        )
    remove_mod(update, user, Act.STEP_DOWN, user, reason)


def needs_its_only_mod(loaded: LoadedGame) -> bool:
    return loaded.game.kind.needs_a_mod and loaded.game.in_play and len(loaded.mods) == 1


def remove_mod(update: GameUpdate, user: User, act: Act, by: User | None, reason: str = "") -> None:
    """The backup takes over, or else a co-mod. With neither, the timers carry the game."""
    mod = update.mod_role(user.pk)
    assert mod is not None
    update.game.moderators.filter(pk=mod.pk).update(role=Role.FORMER)
    update.cut_off.add(user.pk)
    update.game.invitations.all().delete()  # they have seen these links
    _team_changed(update)
    audit(update, by, act, reason, None, {"user": user.code, "role": mod.role}, state("none"))
    if update.game.is_over:
        return
    if mod.role != Role.LEAD:
        if act != Act.DISMISS:
            update.notify_mods("mod_left")
        return
    heirs = sorted(update.mods, key=lambda other: other.role != Role.BACKUP)
    if heir := next((other.user for other in heirs if hold_account(other.user)), None):
        appoint(update, by or heir, heir, Role.LEAD, Cause.LEAD_GONE)
        if by is None:
            update.notify_person(heir.pk, "now_lead")
    else:
        _go_on_without_a_mod(update, user)


def _go_on_without_a_mod(update: GameUpdate, last_mod: User) -> None:
    pass_host_on(update)
    if update.game.in_lobby and update.game.host_id is None:
        call_off(update, last_mod)
        return
    if update.game.kind.needs_a_mod:
        close_game(update, Game.Status.ABANDONED, stored_reason(Cause.ONLY_MOD_GONE))
        return
    if update.game.in_play:
        update.announce("no_mod")
    for seat in update.seats.values():
        update.notify(seat, "no_mod")


def _team_changed(update: GameUpdate) -> None:
    update.reload("moderators")
    update.refresh()


def _teammate(update: GameUpdate, moderator_id: int) -> Moderator:
    mod = next((mod for mod in update.mods if mod.pk == moderator_id), None)
    if mod is None:
        raise Refusal(Code.NOT_FOUND, gettext("They are no longer a mod of this game."))
    return mod


def _check_lead(update: GameUpdate, user: User) -> None:
    mod = update.mod_role(user.pk)
    if mod is None or mod.role != Role.LEAD:
        raise Refusal(
            Code.NOT_THE_LEAD, gettext("Only the game's lead mod can change who its mods are.")
        )
