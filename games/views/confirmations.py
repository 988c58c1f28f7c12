"""Asking for the link that confirms an email address, and following it."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.accounts import confirmations
from games.accounts.confirmations import Link
from games.delivery.mailboxes import must_confirm
from games.models import User
from games.refusals import OverLimit

_STATUSES = {Link.EXPIRED: 410, Link.UNKNOWN: 404}


def send_link(request: HttpRequest, user: User) -> None:
    """If the address needs one. Being over the limit undoes no sign-up or change."""
    if not must_confirm(user):
        return
    try:
        confirmations.ask_to_confirm(user)
    except OverLimit as refusal:
        unsent = gettext("No link was sent to {address}.").format(address=user.email)
        messages.warning(request, f"{unsent} {refusal}")
    else:
        messages.success(
            request,
            gettext("To confirm {address}, open the link that we are sending it.").format(
                address=user.email
            ),
        )


@require_POST
@login_required
def send_again(request: HttpRequest) -> HttpResponse:
    send_link(request, cast(User, request.user))
    return redirect("account")


def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners open links, so only the page's button confirms."""
    link, owner = confirmations.read_link(token)
    if request.method == "POST" and owner and link == Link.GOOD:
        link = Link.USED if confirmations.confirm(owner) else Link.UNKNOWN
    context = {"link": link, "owner": owner, "days": confirmations.LINK_LASTS.days}
    return render(request, "accounts/confirm_email.html", context, status=_STATUSES.get(link, 200))
