from django.urls import path

from games.graveyard import views
from games.graveyard.actions import guests, talk

urlpatterns = [
    path("", views.page, name="graveyard"),
    path("catch-up", views.catch_up, name="grave-catch-up"),
    path("preview", views.preview, name="grave-preview"),
    path("mark-read", views.mark_read),
    path("posts/<int:number>/", views.permalink, name="grave-permalink"),
    path("posts/<int:number>/quote", views.quote),
    path("post-controls", views.post_controls, name="grave-post-controls"),
    path("enter", views.action_view(talk.give_up_last_word, go=True), name="grave-enter"),
    path("post", views.action_view(talk.write_in_graveyard), name="grave-post"),
    path("hide", views.action_view(talk.hide_in_graveyard), name="grave-hide"),
    path("unhide", views.action_view(talk.unhide_in_graveyard), name="grave-unhide"),
    path("invite", views.action_view(guests.invite_guest), name="grave-invite"),
    path("withdraw", views.action_view(guests.withdraw_link), name="grave-withdraw"),
    path("show-out", views.action_view(guests.show_out), name="grave-show-out"),
]
