from django.contrib.auth import views as auth
from django.urls import URLPattern, URLResolver, include, path, reverse_lazy

from games.views import accounts, dashboard, game, health, home, lobby, play, reading, replay

_dashboard = [
    path("", dashboard.dashboard, name="dashboard"),
    path("catch-up", dashboard.catch_up, name="dashboard-catch-up"),
    *(path(key, dashboard.control, {"name": key}, f"mod-{key}") for key in dashboard.CONTROLS),
]

_replay = [
    path("", replay.replay, name="replay"),
    path("worlds/", replay.worlds, name="worlds"),
    path("log/", replay.log, name="audit-log"),
    path("record.json", replay.record_file, name="record-file"),
    path("thread.html", replay.thread_file, name="thread-file"),
    path("odds.csv", replay.table_file, name="table-file"),
]

_game: list[URLPattern | URLResolver] = [
    path("", game.game, name="game"),
    path("screen/", game.screen, name="screen"),
    path("catch-up", game.catch_up, name="catch-up"),
    path("qr.svg", lobby.qr_code, name="qr-code"),
    path("join", lobby.join, name="join"),
    path("leave", lobby.leave, name="leave"),
    path("remove", lobby.remove, name="remove"),
    path("add-bots", lobby.add_bots, name="add-bots"),
    path("cancel", lobby.cancel, name="cancel"),
    path("new-link", lobby.new_link, name="new-link"),
    path("start", lobby.begin, name="start"),
    path("confirm", lobby.confirm, name="confirm"),
    path("stop-waiting", lobby.stop_waiting, name="stop-waiting"),
    path("play-again", lobby.play_again, name="play-again"),
    path("post", play.post, name="post"),
    path("preview", play.preview, name="preview"),
    path("vote", play.vote, name="vote"),
    path("choose", play.choose, name="choose"),
    path("message", play.message, name="message"),
    path("away", play.away, name="away"),
    path("replace-me", play.replace_me, name="replace-me"),
    path("ask-to-resume", play.ask_to_resume, name="ask-to-resume"),
    path("host", play.host, name="host"),
    path("thread/", reading.thread, name="thread"),
    path("unread/", reading.first_unread, name="first-unread"),
    path("mark-read", reading.mark_read, name="mark-read"),
    path("posts/<int:number>/", reading.permalink, name="permalink"),
    path("posts/<int:number>/count/", reading.count_at_post, name="count-at"),
    path("posts/<int:number>/quote", reading.quote, name="quote"),
    path("votes/", reading.votes, name="votes"),
    path("notebook/", reading.notebook, name="notebook"),
    path("note", reading.save_note, name="note"),
    path("dashboard/", include(_dashboard)),
    path("replay/", include(_replay)),
]

_to_account = reverse_lazy("account")
_accounts = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/new-link", accounts.replace_link, name="replace-link"),
    path("account/export", accounts.export, name="export-account"),
    path("account/delete", accounts.delete, name="delete-account"),
    path(
        "account/password/",
        auth.PasswordChangeView.as_view(
            template_name="accounts/password.html", success_url=_to_account
        ),
        name="change-password",
    ),
    path("forgot/", accounts.ResetPassword.as_view(), name="password_reset"),
    path(
        "forgot/sent/",
        auth.PasswordResetDoneView.as_view(template_name="accounts/reset.html"),
        name="password_reset_done",
    ),
    path(
        "reset/<uidb64>/<token>/",
        auth.PasswordResetConfirmView.as_view(
            template_name="accounts/password.html", success_url=reverse_lazy("sign-in")
        ),
        name="password_reset_confirm",
    ),
    path("go/<slug:key>/", accounts.follow_link, name="follow-link"),
    path("unsubscribe/<token>/", accounts.unsubscribe, name="unsubscribe"),
    path("people/<slug:code>/", accounts.profile, name="profile"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", home.rules, name="rules"),
    path("practice", home.practice, name="practice"),
    path("new/", home.create, name="create"),
    path("new/estimate", home.estimate, name="estimate"),
    path("games/<slug:code>/", include(_game)),
    path("join/<slug:key>/", lobby.join_link, name="join-link"),
    path("invitation/<slug:key>/", lobby.invitation, name="invitation"),
    path("records/", replay.upload, name="upload"),
    path("records/<slug:code>/", replay.uploaded, name="uploaded"),
    path("records/<slug:code>/worlds/", replay.uploaded_worlds, name="uploaded-worlds"),
    path("healthz", health.healthz, name="healthz"),
    path("status/", health.status, name="status"),
    path("metrics", health.metrics, name="metrics"),
    *_accounts,
]
