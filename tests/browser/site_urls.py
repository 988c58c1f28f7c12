"""The real routes, and one that makes a demo game without the cost of starting a command."""

from django.conf import settings
from django.http import JsonResponse
from django.urls import path, reverse
from django.views.decorators.csrf import csrf_exempt

from games.accounts.demo import create_demo
from quantum_mafia import urls


@csrf_exempt
def demo(request):
    game, mod, players = create_demo("superposition")
    dashboard = reverse("dashboard", args=[game.code])

    def link(user, then=None):
        return settings.SITE_URL + user.sign_in_path(then or game.get_absolute_url())

    links = {
        "dashboard": settings.SITE_URL + dashboard,
        "mod": link(mod),
        "mod_at_dashboard": link(mod, dashboard),
        "players": {user.name: link(user) for user in players},
    }
    return JsonResponse(links)


urlpatterns = [path("tests/demo", demo), *urls.urlpatterns]
