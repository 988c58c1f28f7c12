from django.urls import path

from games.groups.views import page

urlpatterns = [
    path("groups/<slug:code>/", page.page, name="group"),
]
