"""Which account someone means by what they typed, and the failed tries that are kept about it."""

from axes.handlers.proxy import AxesProxyHandler
from axes.models import AccessAttempt
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.models import User

_MOST_SHARERS = 4  # of one address. Each costs a hash of the password.


def username_meant(request: HttpRequest, typed: str, password: str) -> str:
    """Failures are counted by username, so an address gets no more tries than its account."""
    with_address = User.objects.filter(email__iexact=typed, is_guest=False)
    # Anyone can type a stranger's address, so those who have confirmed it come first.
    sharers = with_address.order_by("unconfirmed_email", "pk")[:_MOST_SHARERS]
    accounts = list(dict.fromkeys(filter(None, [User.called(typed), *sharers])))
    if not accounts:
        return typed
    first, *others = accounts
    if others and AxesProxyHandler.is_allowed(request, {"username": first.username}):
        return next((each for each in accounts if each.check_password(password)), first).username
    return first.username


def failed_sign_ins(user: User) -> QuerySet[AccessAttempt]:
    """Under any of their names, unless that is somebody else's username."""
    theirs = Q()
    for name in filter(None, (user.username, user.email, user.name)):
        theirs |= Q(username__iexact=name)
    others = User.objects.exclude(pk=user.pk).values("username")
    attempts: QuerySet[AccessAttempt] = AccessAttempt.objects.filter(theirs)
    return attempts.exclude(username__in=others)
