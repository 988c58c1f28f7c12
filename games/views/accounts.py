"""Accounts, guests' links, and a person's own settings and data."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, pgettext
from django.views.decorators.http import require_POST

from games import limits
from games.accounts import guests, profiles
from games.accounts.leaving import delete_account
from games.accounts.personal_data import personal_data
from games.actions.seats.faces import change_face
from games.callers import address_of
from games.delivery.mailboxes import site_sends_mail
from games.faces import Face
from games.links import sendable
from games.models import User
from games.notices.reads import preferences
from games.pages.panels import reachable_site
from games.reads import game_lists
from games.refusals import Code, Refusal
from games.views import tokens
from games.views.access import keeping_invitations, next_path, sign_in, stay_signed_in
from games.views.account_forms import ProfileForm, SignInForm, SignUpForm
from games.views.confirmations import send_link
from games.views.fields import read


class SignIn(auth.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limits.SIGN_INS.spend(address_of(request))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        before = self.request.user
        guests_key = before.link_key if isinstance(before, User) and before.is_guest else ""
        with keeping_invitations(self.request):
            response = super().form_valid(form)
        if guests_key:
            self.request.session[guests.FORMER_GUEST] = guests_key
        return response


def sign_up(request: HttpRequest) -> HttpResponse:
    guest = User.objects.filter(pk=request.user.pk or 0).first()
    if guest and not guest.is_guest:
        then = next_path(request)
        return redirect("account" if then == "/" else then)
    form = SignUpForm(request.POST if request.method == "POST" else None, instance=guest)
    if form.is_valid():
        user = form.save(commit=False)
        try:
            profiles.open_account(user, address_of(request))
        except Refusal as refusal:
            if refusal.code != Code.NAME_TAKEN:
                raise
            form.add_error("username", str(refusal))
        else:
            _welcome(request, user)
            send_link(request, user)
            return redirect(next_path(request))
    return render(request, "accounts/sign_up.html", {"form": form})


def _welcome(request: HttpRequest, user: User) -> None:
    if request.user.is_authenticated:
        stay_signed_in(request, user)
        welcome = gettext(
            "Your account is ready. Other devices are signed out: sign in there as {username}."
        ).format(username=user.username)
        messages.success(request, welcome)
    else:
        sign_in(request, user)
        messages.success(request, gettext("Your account is ready."))


def follow_link(request: HttpRequest, key: str) -> HttpResponse:
    try:
        guest = guests.owner_of_link(key)
    except Refusal as refusal:
        return render(request, "accounts/link_gone.html", {"refusal": refusal}, status=404)
    # Switching would strand whoever is signed in, so a link can't do that unasked.
    would_switch = request.user.is_authenticated and request.user != guest and not guest.is_demo
    if would_switch and request.method != "POST":
        return render(request, "accounts/switch.html", {"guest": guest})
    sign_in(request, guest)
    return redirect(next_path(request))


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=request.user.pk or 0)
    form = ProfileForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        has_new_address = profiles.save_profile(user, request.POST.getlist("notice"))
        messages.success(request, gettext("Saved."))
        if has_new_address:
            send_link(request, user)
        return redirect("account")
    channels = preferences.CHANNELS
    rows = [
        (label, [(f"{channel}:{kind}", where) for channel, where in channels.items()])
        for kind, label in preferences.KINDS.items()
    ]
    context = {
        "form": form,
        "channels": channels.values(),
        "notices": rows,
        "link": reachable_site(request) + sendable(user.sign_in_path()),
        "sends_mail": site_sends_mail(),
        "tokens": tokens.panel(request, user),
    }
    return tokens.forget_the_secret(request, render(request, "accounts/account.html", context))


@require_POST
@login_required
def choose_face(request: HttpRequest) -> HttpResponse:
    asked = dict(read(change_face.fields, request.POST))
    profiles.choose_face(cast(User, request.user), Face(**asked))
    messages.success(request, gettext("That is your face in the games that you join from now on."))
    return redirect("account")


@require_POST
@login_required
def replace_link(request: HttpRequest) -> HttpResponse:
    if guest := guests.replace_link(cast(User, request.user)):
        stay_signed_in(request, guest)
        messages.success(
            request, gettext("The old link no longer works, and other devices are signed out.")
        )
        tokens.revoke_all(request, guest)
    return redirect("account")


@login_required
def export(request: HttpRequest) -> HttpResponse:
    response = JsonResponse(
        personal_data(cast(User, request.user)), json_dumps_params={"indent": 1}
    )
    response["Content-Disposition"] = 'attachment; filename="quantum-mafia-account.json"'
    return response


@require_POST
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=request.user.pk or 0)
    words = ("delete", pgettext("typed to confirm", "delete").casefold())
    if request.POST.get("sure", "").strip().casefold() not in words:
        # Translators: Use your translation of "delete" in the context "typed to confirm".
        problem = gettext("Nothing was deleted. Type the word “delete” to confirm.")
        raise Refusal(Code.INVALID, problem)
    delete_account(user)
    logout(request)
    messages.success(request, gettext("Your account is deleted."))
    return redirect("home")


def profile(request: HttpRequest, code: str) -> HttpResponse:
    person = get_object_or_404(User, code=code)
    seats = game_lists.finished_seats(person, with_private=person == request.user)
    page = Paginator(seats, 50).get_page(request.GET.get("page"))
    context = {"person": person, "page": page, "wins": seats.filter(won=True).count()}
    return render(request, "accounts/profile.html", context)
