from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.models import Group


def page(request: HttpRequest, code: str) -> HttpResponse:
    group = get_object_or_404(Group, code=code, members__user=request.user.pk or 0)
    return render(request, "groups/page.html", {"group": group})
