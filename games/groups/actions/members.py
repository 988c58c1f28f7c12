"""Who is in a group."""

from collections.abc import Mapping
from contextlib import suppress

from django.utils.translation import gettext, ngettext

from games import limits
from games.actions.lobby import seating
from games.actions.lobby.create import give_title
from games.actions.seats.departures import check_still_here, hold_account
from games.actions.seats.replace import leave_waiting_list
from games.actions.update import GameUpdate, updating
from games.groups.actions.locking import locked
from games.groups.actions.scores import move_score
from games.groups.reads.games import open_game
from games.languages import usual_wording, worded
from games.models import Group, Member, User
from games.models.keys import new_key
from games.names import clean_name, look_alike, numbered_if_taken
from games.notices.delivery.saving import tell_members, withdraw_all
from games.refusals import Code, Refusal


def check_not_removed(group: Group, user: User) -> None:
    if group.removed.filter(pk=user.pk).exists():
        raise Refusal(Code.BARRED, gettext("The organiser has removed you from this group."))


def add_member(group: Group, user: User, name: str = "", numbered: bool = False) -> Member:
    """A member stays as they are. With `numbered`, a name that is taken gets a number."""
    check_still_here(user)
    members = list(group.members.all())
    if already := next((member for member in members if member.user_id == user.pk), None):
        return already
    check_not_removed(group, user)
    if len(members) >= limits.MEMBERS_PER_GROUP:
        raise Refusal(
            Code.GROUP_FULL,
            ngettext(
                "A group has at most {most} member, and this one is full.",
                "A group has at most {most} members, and this one is full.",
                limits.MEMBERS_PER_GROUP,
            ).format(most=limits.MEMBERS_PER_GROUP),
        )
    name = _free_name(clean_name(name or user.name), [other.name for other in members], numbered)
    has_organiser = any(member.is_organiser for member in members)
    return group.members.create(user=user, name=name, is_organiser=not has_organiser)


def add_table(group: Group, names: Mapping[User, str]) -> None:
    """For a group that has just been made. In one query, as a hundred may come at once."""
    organiser = group.members.get()
    members = [organiser]
    for user, name in names.items():
        if user.pk != organiser.user_id and hold_account(user):
            free = numbered_if_taken(name or user.name, [member.name for member in members])
            members.append(Member(group=group, user=user, name=free))
    Member.objects.bulk_create(members[1 : limits.MEMBERS_PER_GROUP])


def leave(group: Group, user: User) -> None:
    """Their games, and any seat in the one that is open, stay theirs."""
    if group.members.filter(user=user).exists():
        shut_out_of_the_open_game(group)  # first, as the last to leave changes the group's key
        _drop(group, user.pk)


def remove_member(group: Group, member: Member) -> None:
    if member.is_organiser:
        raise Refusal(Code.NOT_ALLOWED, gettext("To go yourself, use “Leave the group”."))
    group.removed.add(member.user_id)
    leave(group, member.user)
    game = open_game(group)
    if game and not game.predates_group:
        with updating(game.pk) as update:
            leave_waiting_list(update, member.user)
            if update.game.in_lobby and not update.mod_role(member.user_id):
                _put_out_of_the_lobby(group, update, member.user)
    tell_members(group, [member.user_id], "not_a_member")


def let_back_in(group: Group, user: User) -> None:
    """The link admits them again."""
    group.removed.remove(user)
    if not group.members.filter(user=user).exists():
        withdraw_all(group, user.pk)


def hand_over(group: Group, member: Member) -> None:
    if member.is_organiser:
        return
    if group.outside_players.filter(user=member.user_id).exists():
        raise Refusal(
            Code.NOT_ALLOWED,
            gettext("{name} plays from a chat, and so can't open this group's page.").format(
                name=member
            ),
        )
    group.members.filter(is_organiser=True).update(is_organiser=False)
    group.members.filter(pk=member.pk).update(is_organiser=True)
    tell_members(group, [member.user_id], "now_organiser")


def take_over(group: Group, guest: User, user: User) -> None:
    """For a guest who has since signed in as someone else: their place and their score follow."""
    check_still_here(user)
    place = group.members.filter(user=guest).first()
    if place is None or guest == user:
        return
    check_not_removed(group, user)
    withdraw_all(group, guest.pk)
    if own := group.members.filter(user=user).first():
        if place.is_organiser:
            hand_over(group, own)
        place.delete()
    else:
        group.members.filter(pk=place.pk).update(user=user)
    move_score(group, guest, user)
    # The players of their bridge keep their seats, for the account's next token.
    if not group.outside_players.filter(runner=user).exists():
        group.outside_players.filter(runner=guest).update(runner=user)


def leave_every_group(user: User) -> None:
    for group_id in sorted(user.memberships.values_list("group", flat=True)):
        with suppress(Refusal), locked(group_id) as group:  # unless it has just been closed
            _drop(group, user.pk)


def return_to_groups(user: User) -> None:
    """Their ban was lifted before it took them out. Everyone else may have left meanwhile."""
    for group_id in sorted(user.memberships.values_list("group", flat=True)):
        with suppress(Refusal), locked(group_id) as group:
            if not group.members.filter(is_organiser=True).exists():
                _find_an_organiser(group)


def forget_in_groups(user: User) -> None:
    """For an account that is being deleted. Its rows go with it."""
    leave_every_group(user)
    with worded(usual_wording(user.language)):
        Group.objects.filter(named_after=user).update(name=gettext("A group"), named_after=None)


def shut_out_of_the_open_game(group: Group) -> None:
    if game := open_game(group):
        with updating(game.pk) as update:
            update.link_replaced = True  # so each open page is asked for its right again
            update.refresh()


def _drop(group: Group, user_id: int) -> None:
    if member := group.members.filter(user=user_id).first():
        member.delete()
        withdraw_all(group, user_id)
        if member.is_organiser:
            _find_an_organiser(group)


def _find_an_organiser(group: Group) -> None:
    """The member of longest standing, and for choice one who has been on the site itself."""
    heirs = group.members.filter(user__is_active=True, user__outside=None)
    if heir := heirs.exclude(user__last_login=None).first() or heirs.first():
        hand_over(group, heir)
        return
    # Nobody can come in, and the cleaning will delete it.
    closed = {"is_listed": False, "webhook_address": "", "next_game_at": None, "remind_at": None}
    Group.objects.filter(pk=group.pk).update(**closed, invite_key=new_key())


def _put_out_of_the_lobby(group: Group, update: GameUpdate, user: User) -> None:
    """It is the group's only one, so as its host they could keep everyone from playing."""
    game = update.game
    if seat := update.seat_held_by(user.pk):
        seating.drop_seat(update, seat)
        seating.seat_reserves(update)
    if game.host_id == user.pk:
        seating.pass_host_on(update)
        host = game.host or group.members.get(is_organiser=True).user
        game.host = host
        if game.named_after_id:
            give_title(game, "", host)
        update.refresh()


def _free_name(name: str, taken: list[str], numbered: bool) -> str:
    twin = look_alike(name, taken)
    if twin and not numbered:
        raise Refusal(
            Code.NAME_TAKEN,
            gettext(
                "“{name}” is too like “{other}”, who is in this group. Choose another name."
            ).format(name=name, other=twin),
        )
    return numbered_if_taken(name, taken)
