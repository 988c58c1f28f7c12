"""The organiser's pages. None shows the webhook's address."""

from collections.abc import Callable

from django.conf import settings as site
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.actions.fields import whole_number
from games.groups.actions import door, members, settings
from games.groups.reads import games
from games.groups.reads.next_settings import next_settings
from games.groups.views.access import organised_group, perform
from games.groups.views.forms import UsualSettingsForm
from games.models import Group, Member
from games.reads.settings import Settings
from games.refusals import Code, Refusal
from games.views.access import done
from games.views.create import form_context
from games.views.home import take_theme_asked_for, variant_asked_for


@require_safe
def manage(request: HttpRequest, code: str) -> HttpResponse:
    group = organised_group(request, code)
    context = {
        "group": group,
        "members": group.members.filter(is_organiser=False).select_related("user"),
        "removed": group.removed.order_by("name")[: limits.MEMBERS_PER_GROUP],
        "usual": games.usual_settings(group),
        "offers_discord": bool(site.DISCORD_HOSTS),
    }
    return render(request, "groups/manage.html", context)


def _change(
    request: HttpRequest,
    code: str,
    work: Callable[[Group], None],
    thanks: str,
    limit: limits.Limit = limits.CHANGES,
    page: str = "manage-group",
) -> HttpResponse:
    perform(request, code, door.organiser, lambda group, _: work(group), limit)
    messages.success(request, thanks)
    return done(request, reverse(page, args=[code]), go=True)


@require_POST
def describe(request: HttpRequest, code: str) -> HttpResponse:
    def save(group: Group) -> None:
        settings.rename(group, request.POST.get("group_name", ""))
        settings.set_listed(group, "is_listed" in request.POST)

    return _change(request, code, save, gettext("Saved."))


@require_POST
def replace_link(request: HttpRequest, code: str) -> HttpResponse:
    thanks = gettext("The old link no longer works. The new one is below.")
    return _change(request, code, settings.replace_link, thanks, page="group")


def _member_meant(request: HttpRequest, group: Group) -> Member:
    member = group.members.filter(pk=whole_number(request.POST.get("member")) or 0).first()
    if member is None:
        raise Refusal(Code.NOT_FOUND, gettext("That member has already left."))
    return member


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    def remove_them(group: Group) -> None:
        members.remove_member(group, _member_meant(request, group))

    thanks = gettext("Removed. If they might come back under another name, replace the link too.")
    return _change(request, code, remove_them, thanks)


@require_POST
def let_back_in(request: HttpRequest, code: str) -> HttpResponse:
    def let_in(group: Group) -> None:
        for user in group.removed.filter(pk=whole_number(request.POST.get("person")) or 0):
            members.let_back_in(group, user)

    return _change(request, code, let_in, gettext("They can join again, by the group's link."))


@require_POST
def hand_over(request: HttpRequest, code: str) -> HttpResponse:
    def hand(group: Group) -> None:
        members.hand_over(group, _member_meant(request, group))

    return _change(request, code, hand, gettext("The group has a new organiser."), page="group")


def usual_settings(request: HttpRequest, code: str) -> HttpResponse:
    group = organised_group(request, code)
    kind, now = next_settings(group)
    if not kind.has_size:  # a party's don't fit this form
        now = Settings.usual(now.variant).worded_in(now.wording)
    take_theme_asked_for(request, now.theme)
    sent = request.POST if request.method == "POST" else None
    form = UsualSettingsForm(variant_asked_for(request, now.variant_key), now, sent)
    if form.is_valid():
        thanks = gettext("Saved. Each new lobby starts with these settings.")
        try:
            return _change(request, code, lambda it: settings.set_usual(it, form.settings), thanks)
        except Refusal as refusal:
            form.refuse(refusal)
    context = form_context(form) | {"group": group}
    return render(request, "groups/settings.html", context, status=400 if form.errors else 200)


@require_POST
def forget_settings(request: HttpRequest, code: str) -> HttpResponse:
    thanks = gettext("Each new lobby now starts as the last game was set up.")
    return _change(request, code, lambda group: settings.set_usual(group, None), thanks)


@require_POST
def set_webhook(request: HttpRequest, code: str) -> HttpResponse:
    def connect(group: Group) -> None:
        settings.set_webhook(group, request.POST.get("address", ""))

    thanks = gettext("Saved. The channel gets a first message as soon as a lobby is open.")
    return _change(request, code, connect, thanks, limits.WEBHOOKS)


@require_POST
def remove_webhook(request: HttpRequest, code: str) -> HttpResponse:
    return _change(request, code, settings.remove_webhook, gettext("The webhook is removed."))
