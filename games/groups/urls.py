from django.urls import include, path

from games.groups.views import bridge, joining, next_game, organising, page

_group = [
    path("", page.page, name="group"),
    path("join", joining.join, name="join-group"),
    path("leave", joining.leave, name="leave-group"),
    path("take-over", joining.take_over, name="take-over-in-group"),
    path("play", next_game.play, name="play-in-group"),
    path("time/", next_game.time, name="group-time"),
    path("call-off", next_game.call_off, name="call-off-group-game"),
    path("answer", next_game.answer, name="answer-group"),
    path("next-game.ics", next_game.calendar_file, name="group-calendar"),
    path("manage/", organising.manage, name="manage-group"),
    path("describe", organising.describe, name="describe-group"),
    path("new-link", organising.replace_link, name="new-group-link"),
    path("remove", organising.remove, name="remove-member"),
    path("let-back-in", organising.let_back_in, name="let-back-in"),
    path("hand-over", organising.hand_over, name="hand-group-over"),
    path("settings/", organising.usual_settings, name="usual-settings"),
    path("forget-settings", organising.forget_settings, name="forget-usual-settings"),
    path("webhook", organising.set_webhook, name="set-group-webhook"),
    path("remove-webhook", organising.remove_webhook, name="remove-group-webhook"),
    path("bridge-token", bridge.make_token, name="make-bridge-token"),
    path("remove-bridge", bridge.remove, name="remove-bridge"),
]

urlpatterns = [
    path("groups/", joining.groups, name="groups"),
    path("groups/<slug:code>/", include(_group)),
    path("join-group/<slug:key>/", joining.link, name="group-link"),
]
