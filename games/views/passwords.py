"""Changing a password, resetting one, and being locked out for wrong ones."""

import math
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from axes.helpers import get_client_username
from axes.models import AccessAttempt
from axes.utils import reset as end_lock_out
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.translation import gettext

from games import limits
from games.accounts import resets
from games.callers import address_of
from games.delivery.mailboxes import site_sends_mail
from games.paces import spelled
from games.views import tokens
from games.views.access import next_path

_AFTER_RESET = "after_reset"  # in the session: where its visitor was going


class ChangePassword(auth.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(
            self.request, gettext("Your password is changed, and other devices are signed out.")
        )
        response = super().form_valid(form)  # it hashes, so no write comes before it
        tokens.revoke_all(self.request, form.user)
        return response


class AskForReset(auth.PasswordResetView):
    template_name = "accounts/reset.html"
    extra_context = {"sends_mail": site_sends_mail}

    def form_valid(self, form: Any) -> HttpResponse:
        resets.ask_for_reset(form.get_users(form.cleaned_data["email"]), address_of(self.request))
        if (then := next_path(self.request)) != "/":
            self.request.session[_AFTER_RESET] = then
        return redirect("password_reset_done")


class ResetAskedFor(auth.PasswordResetDoneView):
    template_name = "accounts/reset.html"
    extra_context = {"sends_mail": site_sends_mail}


class ResetPassword(auth.PasswordResetConfirmView):
    template_name = "accounts/password.html"

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        # Django finds its next address by replacing the token, which a path with a handle lacks.
        request.path = reverse("password_reset_confirm", kwargs=kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)  # it hashes, so no write comes before it
        end_lock_out(username=form.user.username)
        news = gettext(
            "Your password is changed, and other devices are signed out. Sign in as {username}."
        )
        messages.success(self.request, news.format(username=form.user.username))
        tokens.revoke_all(self.request, form.user)
        return response

    def get_success_url(self) -> str:
        then = self.request.session.pop(_AFTER_RESET, "")
        return reverse("sign-in") + (f"?{urlencode({'next': then})}" if then else "")


def locked_out(request: HttpRequest, response: HttpResponse, credentials: Any) -> HttpResponse:
    """Axes calls this in place of the sign-in page."""
    attempts = AccessAttempt.objects.filter(
        username=get_client_username(request, credentials),
        ip_address=request.axes_ip_address,  # type: ignore[attr-defined]
    )
    now = timezone.now()
    last_failure = attempts.aggregate(last=Max("attempt_time"))["last"] or now
    ends = last_failure + timedelta(hours=settings.AXES_COOLOFF_TIME)
    minutes = max(1, math.ceil((ends - now) / limits.MINUTE))
    context = {
        "failures": settings.AXES_FAILURE_LIMIT,
        "wait": spelled(minutes * limits.MINUTE),
        "sends_mail": site_sends_mail(),
    }
    page = render(request, "accounts/locked_out.html", context, status=429)
    page["Retry-After"] = minutes * 60
    return page
