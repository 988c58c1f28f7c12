from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from games.actions.door import AnyAction
from games.actions.lobby import chat, parties, reserves, seating, start
from games.actions.lobby.room_codes import ask_for_room_code
from games.actions.lobby.settings import (
    choose_language,
    choose_theme,
    choose_variant,
    host_instead,
    start_with_these,
)
from games.actions.mod import host
from games.actions.play import choose, guess, lesson, messages, pause, post, turns, vote
from games.actions.seats import faces, prods, replace
from games.api.urls import api
from games.claims import urls as claims_urls
from games.controls import CONTROLS
from games.desk import urls as desk_urls
from games.graveyard import urls as graveyard_urls
from games.groups import urls as groups_urls
from games.groups.views.again import play_again
from games.notices import urls as notices_urls
from games.views import (
    catch_up,
    create,
    dashboard,
    game,
    health,
    home,
    installed_app,
    kit,
    lessons,
    lobby,
    opening,
    posting,
    reading,
    replay,
    room_codes,
    screen,
    script_words,
    settings,
    webhooks,
)
from games.views import turns as turn_views
from games.views.access import action_view


def _action(route: str, usual: AnyAction, **by_button: AnyAction) -> URLPattern:
    return path(route, action_view(usual, **by_button), name=route)


_dashboard = [
    path("", dashboard.dashboard, name="dashboard"),
    path("catch-up", dashboard.catch_up, name="dashboard-catch-up"),
    path("post-controls", dashboard.post_controls, name="post-controls"),
    *(
        path(name, dashboard.control_view(action), name=f"mod-{name}")
        for name, (action, _) in CONTROLS.items()
    ),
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
    path("screen/", screen.screen, name="screen"),
    path("screen/showing", screen.showing, name="screen-showing"),
    path("screen/next/", screen.follow, name="next-screen"),
    path("catch-up", catch_up.catch_up, name="catch-up"),
    path("qr.svg", lobby.qr_code, name="qr-code"),
    path("join", lobby.join, name="join"),
    path("leave", lobby.leave, name="leave"),
    _action("remove", seating.remove),
    _action("add-friend", seating.add_friend),
    _action("remove-friend", seating.remove_friend),
    _action("remove-reserve", reserves.remove_reserve),
    _action("lobby-chat", chat.say),
    _action("hide-line", chat.hide_line, show=chat.show_line),
    _action("add-bot", parties.add_bot),
    _action("add-bots", seating.fill_with_bots),
    _action("choose-variant", choose_variant),
    _action("choose-theme", choose_theme),
    _action("choose-language", choose_language),
    _action("cancel", seating.cancel),
    _action("new-link", seating.replace_invite_link),
    _action("room-code", ask_for_room_code),
    _action("start", parties.start_any_game, lesson=parties.start_with_any_lesson),
    _action("start-with-these", start_with_these),
    path("settings/", settings.settings, name="settings"),
    path("rules/", settings.game_rules, name="game-rules"),
    path("discord/", webhooks.page, name="discord"),
    path("webhook", webhooks.connect, name="set-webhook"),
    path("remove-webhook", webhooks.remove, name="remove-webhook"),
    _action("face", faces.change_face),
    _action("confirm", start.confirm),
    _action("skip-lesson", lesson.skip_lesson, repeat=lesson.repeat_lesson),
    _action("stop-waiting", replace.leave_waiting_list),
    path("play-again", play_again, name="play-again"),
    path("host-instead", action_view(host_instead), name="host-instead"),
    _action("post", post.write_post),
    path("preview", posting.preview, name="preview"),
    _action("vote", vote.vote),
    _action("choose", choose.choose),
    path("turn/<int:number>/", turn_views.turn, name="turn"),
    path("turn/<int:number>/show", turn_views.show, name="show-turn"),
    path("turn/<int:number>/choose", turn_views.choose, name="choose-in-turn"),
    path("turn/<int:number>/end", turn_views.end, name="end-turn"),
    _action("end-day", turns.end_day),
    _action("skip-round", turns.skip_round),
    _action("guess", guess.guess),
    _action("guess-for", guess.guess_for),
    _action("vote-for", turns.vote_for),
    _action("choose-for", turns.choose_for),
    _action("point-for-all", turns.point_for_all),
    _action("leave-the-table", turns.leave_the_table),
    _action("end-game", turns.end_game),
    _action("message", messages.write_to_mods),
    _action("away", prods.file_absence, back=prods.end_absence),
    _action("replace-me", prods.ask_to_be_replaced),
    _action("ask-to-resume", pause.ask_to_resume),
    _action("host", host.hand_on_overdue_seat, pause=host.pause, resume=host.resume),
    _action("add-a-minute", host.add_a_minute),
    path("thread/", reading.thread, name="thread"),
    path("unread/", reading.first_unread, name="first-unread"),
    path("mark-read", reading.mark_read, name="mark-read"),
    path("posts/<int:number>/", reading.permalink, name="permalink"),
    path("posts/<int:number>/count/", reading.count_at_post, name="count-at"),
    path("posts/<int:number>/quote", reading.quote, name="quote"),
    path("votes/", reading.votes, name="votes"),
    path("notebook/", reading.notebook, name="notebook"),
    path("note", reading.save_note, name="note"),
    path("row-label", reading.save_row_label, name="row-label"),
    path("opening/", opening.page, name="opening"),
    path("edit-opening", opening.edit, name="edit-opening"),
    path("dashboard/", include(_dashboard)),
    path("", include(claims_urls.game_patterns)),
    path("graveyard/", include(graveyard_urls)),
    path("run/", include(desk_urls.mod_patterns)),
    path("replay/", include(_replay)),
]

urlpatterns = [
    path("", home.home, name="home"),
    # With a token, every page would set a cookie. A forged switch changes only the words.
    path("language", csrf_exempt(set_language), name="set-language"),
    path("words/<slug:language>.<slug:checksum>.js", script_words.catalogue, name="script-words"),
    path("rules/", home.rules, name="rules"),
    path("learn/", lessons.lesson, name="learn"),
    path("learn/<slug:key>/", lessons.lesson, name="lesson"),
    path("practice", home.practice, name="practice"),
    path("party", home.party, name="party"),
    path("new/", create.create, name="create"),
    path("new/roster", create.roster, name="read-roster"),
    path("new/estimate", create.estimate, name="estimate"),
    path("games/<slug:code>/", include(_game)),
    path("join/<slug:key>/", lobby.join_link, name="join-link"),
    path("seat/<slug:key>/", include(desk_urls.seat_patterns)),
    path("seat/<slug:key>/", include(claims_urls.seat_patterns)),
    path("", include(claims_urls.site_patterns)),
    path("room/", room_codes.enter, name="room"),
    path("tv/", room_codes.enter, {"for_screen": True}, name="tv"),
    path("invitation/<slug:key>/", lobby.invitation, name="invitation"),
    path("records/", replay.upload, name="upload"),
    path("records/too-large/", replay.upload_too_large, name="upload-too-large"),
    path("records/<slug:code>/", replay.uploaded, name="uploaded"),
    path("records/<slug:code>/worlds/", replay.uploaded_worlds, name="uploaded-worlds"),
    path("api/v1/", api.urls),
    path("kit/", kit.kit, name="kit"),
    path("healthz", health.healthz, name="healthz"),
    path("status/", health.status, name="status"),
    path("metrics", health.metrics, name="metrics"),
    path("", include("games.views.account_urls")),
    path("", include(groups_urls)),
    path("", include(notices_urls)),
    path("manifest.webmanifest", installed_app.manifest, name="manifest"),
    path("sign-in/link", installed_app.paste_link, name="paste-link"),
]
