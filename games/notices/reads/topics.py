"""What people are told, and where each notice leads.

A notice may end up in an email or on a lock screen, so its sentence holds nothing secret.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db.models import Count, QuerySet
from django.urls import reverse
from django.utils import dateformat
from django.utils.translation import gettext, gettext_noop, ngettext, pgettext

from engine.fields import Json
from engine.phases import phase_title
from games.models import Game, Notice, User
from games.notices.reads.preferences import channels_for
from games.reads.loaded import LoadedGame
from games.reads.settings import listed


@dataclass(frozen=True)
class Topic:
    kind: str  # the setting that mutes it
    sentence: str | Callable[[Json], str]  # a function, if a number in its data governs a word
    page: str = "game"
    anchor: str = ""
    passes: bool = False  # the table itself shows it, and the next phase outdates it

    def pattern(self, data: Json) -> str:
        return self.sentence(data) if callable(self.sentence) else gettext(self.sentence)


def _too_few_posts(data: Json) -> str:
    return ngettext(
        "You made {posts} of the {minimum} post due in {phase}.",
        "You made {posts} of the {minimum} posts due in {phase}.",
        data["minimum"],
    )


def _missed_minimum(data: Json) -> str:
    return ngettext(
        "{name} made {posts} of the {minimum} post due in {phase}.",
        "{name} made {posts} of the {minimum} posts due in {phase}.",
        data["minimum"],
    )


TOPICS = {
    "started": Topic("phase", gettext_noop("The game has started. Please confirm."), passes=True),
    "phase": Topic("phase", gettext_noop("{phase} has begun."), passes=True),
    "paused": Topic("phase", gettext_noop("The game is paused."), passes=True),
    "resumed": Topic("phase", gettext_noop("The game has resumed."), passes=True),
    "deadline_moved": Topic("phase", gettext_noop("The deadline has moved."), passes=True),
    "over": Topic("phase", gettext_noop("The game is over."), passes=True),
    "cancelled": Topic("phase", gettext_noop("The game was cancelled.")),
    "settings": Topic("phase", gettext_noop("The host changed {changed}.")),
    # Stored notices and programs know it by this key.
    "rematch": Topic("phase", gettext_noop("The next game's lobby has opened.")),
    "out": Topic("phase", gettext_noop("You are out of the game.")),
    "form_due": Topic("form", gettext_noop("Your form for {phase} is due soon."), passes=True),
    "choose_again": Topic("form", gettext_noop("Look at your form again."), passes=True),
    "mention": Topic("mention", gettext_noop("{name} mentioned you in post {post}.")),
    "grave_mention": Topic(
        "mention", gettext_noop("You were mentioned in post {grave_post} of the graveyard.")
    ),
    "grave_hidden": Topic(
        "mod", gettext_noop("The mod hid your post {grave_post} in the graveyard.")
    ),
    "shown_out": Topic("mod", gettext_noop("You are no longer a guest in the graveyard.")),
    "danger": Topic("danger", gettext_noop("You are one vote from going out."), passes=True),
    "leading": Topic(
        "danger",
        gettext_noop("You lead the vote. The leader at the deadline is voted out."),
        passes=True,
    ),
    "lynched": Topic(
        "danger", gettext_noop("You have been voted out. The death scene is still to come.")
    ),
    "lynch_undone": Topic("danger", gettext_noop("You are no longer voted out.")),
    "message": Topic("mod", gettext_noop("The mod has written to you."), anchor="#messages"),
    "answered": Topic("mod", gettext_noop("The mod answered you in post {post}.")),
    "overridden": Topic("mod", gettext_noop("The mod changed your vote.")),
    "hidden": Topic("mod", gettext_noop("The mod hid your post {post}.")),
    "prodded": Topic("mod", gettext_noop("You have been prodded. Post soon to keep your seat.")),
    "too_few_posts": Topic("mod", _too_few_posts),
    "warned": Topic("mod", gettext_noop("The mod has warned you."), anchor="#messages"),
    "warned_again": Topic(
        "mod",
        gettext_noop("You have had a second warning, and have lost your seat."),
        anchor="#messages",
    ),
    "modkilled": Topic("mod", gettext_noop("You have been modkilled."), "notebook"),
    "seat_opened": Topic("mod", gettext_noop("Your seat has been opened for replacement.")),
    "seat_kept": Topic("mod", gettext_noop("The mod has kept you in your seat.")),
    "seat_lost": Topic("mod", gettext_noop("Your seat has gone to a replacement.")),
    "seat_given": Topic("mod", gettext_noop("You have been given a seat."), "notebook"),
    "removed": Topic("mod", gettext_noop("The host removed you from the lobby.")),
    "moved_up": Topic("mod", gettext_noop("A seat came free, and it is yours.")),
    "moved_down": Topic(
        "mod", gettext_noop("The host made the game smaller, so you are now a reserve.")
    ),
    "friend_unseated": Topic(
        "mod", gettext_noop("The host made the game smaller, and your friend has no seat.")
    ),
    "passed_over": Topic(
        "mod", gettext_noop("A seat came free, but the game's settings now keep you out.")
    ),
    "now_waiting": Topic(
        "phase", gettext_noop("The game has started. You are on its waiting list.")
    ),
    "start_put_off": Topic(
        "phase", gettext_noop("Seats were empty at the start time, so the game waits.")
    ),
    "start_is_yours": Topic(
        "mod",
        gettext_noop(
            "Seats were empty at the start time. Start with fewer, add bots or set a new time."
        ),
    ),
    "now_host": Topic("mod", gettext_noop("You are now the host.")),
    "no_mod": Topic("mod", gettext_noop("The game no longer has a mod. It goes on by its timers.")),
    "new_mod": Topic("mod", gettext_noop("The game has a new lead mod.")),
    "webhook_gone": Topic(
        "mod", gettext_noop("Discord refused the webhook, so it was removed."), "discord"
    ),
    "webhook_silent": Topic(
        "mod",
        gettext_noop("The game's Discord webhook failed for a day, so it was removed."),
        "discord",
    ),
    "webhook_refusing": Topic(
        "mod",
        gettext_noop("Discord refused an announcement, so the channel doesn't have it."),
        "discord",
    ),
    "webhook_barred": Topic(
        "mod",
        gettext_noop("This site no longer allows the Discord webhook, so it was removed."),
        "discord",
    ),
    # About a group, and no game.
    "game_planned": Topic(
        "phase", gettext_noop("The next game is on {time}. Say whether you are coming.")
    ),
    "game_moved": Topic(
        "phase", gettext_noop("The next game has moved to {time}. Say whether you are coming.")
    ),
    "game_called_off": Topic("phase", gettext_noop("The game on {time} is off.")),
    "reminder": Topic("phase", gettext_noop("A reminder: the next game is on {time}.")),
    "now_organiser": Topic("mod", gettext_noop("You are now the group's organiser.")),
    "not_a_member": Topic("mod", gettext_noop("The organiser removed you from the group.")),
    # For mods.
    "question": Topic("mod", gettext_noop("{name} has written to the mod."), "dashboard"),
    "call": Topic("mod", gettext_noop("{name} called the mod in post {post}."), "dashboard"),
    "report": Topic("mod", gettext_noop("{name} reported post {post}."), "dashboard"),
    "scene_due": Topic(
        "mod", gettext_noop("The day has ended. The death scene is due."), "dashboard"
    ),
    "time_is_up": Topic(
        "mod", gettext_noop("The deadline of {phase} has passed. End it at your desk."), "run"
    ),
    "hammer": Topic("mod", gettext_noop("The hammer has fallen.")),
    "missed_minimum": Topic("mod", _missed_minimum, "dashboard"),
    "vacancy": Topic(
        "mod", gettext_noop("The seat of {name} is open for replacement."), "dashboard"
    ),
    "now_lead": Topic("mod", gettext_noop("You are now the game's lead mod."), "dashboard"),
    "no_longer_lead": Topic("mod", gettext_noop("Another mod now leads the game."), "dashboard"),
    "mod_joined": Topic("mod", gettext_noop("Another mod has joined the game."), "dashboard"),
    "mod_left": Topic("mod", gettext_noop("One of the other mods has left the game."), "dashboard"),
    "dismissed": Topic("mod", gettext_noop("You are no longer a mod of this game.")),
}
# In place of its topic's sentence, for a notice whose data names a `case`.
_CASES = {
    ("started", "lesson"): gettext_noop("The game has started."),
    ("scene_due", "hammer"): gettext_noop("The hammer has fallen. The death scene is due."),
    ("scene_due", "last_two"): gettext_noop("The last two draw lots. The death scene is due."),
    ("mention", "by_mod"): gettext_noop("The mod mentioned you in post {post}."),
    ("mention", "by_other"): gettext_noop("You were mentioned in post {post}."),
    ("mention", "in_lobby"): gettext_noop("You were mentioned in the lobby's chat."),
    ("prodded", "confirm"): gettext_noop("You have been prodded. Confirm soon to keep your seat."),
    ("prodded", "lock_in"): gettext_noop(
        "You have been prodded. Lock in your form to keep your seat."
    ),
    ("prodded", "later"): gettext_noop(
        "You have been prodded. Once the thread opens, post to keep your seat."
    ),
}
PASSING = [key for key, topic in TOPICS.items() if topic.passes]
ABOUT_THE_TIME = ("game_planned", "game_moved", "game_called_off", "reminder")
TIME_KIND = TOPICS["reminder"].kind  # of a group's notices, only those have it
ON_A_PARTYS_SCREEN = {*PASSING, "out", "lynched", "rematch", "settings", "cancelled"}


def sentence(loaded: LoadedGame, topic: str, data: Json) -> str:
    words = dict(data)
    if "seat" in data:
        words["name"] = loaded.holder(loaded.seats[data["seat"]], data["tenure"]).name
    if "phase" in data:
        words["phase"] = phase_title({"kind": data["phase"], "number": data["number"]})
    if "changed" in data:
        words["changed"] = listed(data["changed"])
    case = data.get("case") or ("hammer" if data.get("by_hammer") else "")
    if (topic, case) in _CASES:
        return gettext(_CASES[topic, case]).format_map(words)
    return TOPICS[topic].pattern(data).format_map(words)


def path(game: Game, topic: str, data: Json) -> str:
    page = TOPICS[topic].page
    if "grave_post" in data:
        return reverse("grave-permalink", args=[game.code, data["grave_post"]])
    if topic == "shown_out":  # a private game has closed to them
        return reverse("home")
    if page == "game" and "post" in data:
        return reverse("permalink", args=[game.code, data["post"]])
    return reverse(page, args=[game.code]) + TOPICS[topic].anchor


def worded(notice: Notice, load: Callable[[Game], LoadedGame] = LoadedGame) -> tuple[str, str]:
    """A stored notice's sentence, and its path."""
    if notice.game:
        text = sentence(load(notice.game), notice.topic, notice.data)
        return text, path(notice.game, notice.topic, notice.data)
    assert notice.group is not None
    words = {}
    if "at" in notice.data:
        zone = notice.data["zone"]
        at = datetime.fromisoformat(notice.data["at"]).astimezone(ZoneInfo(zone))
        words["time"] = gettext("{date} at {hour} ({zone})").format(
            date=dateformat.format(at, pgettext("date format", "l j F")),
            hour=f"{at:%H:%M}",
            zone=zone.replace("_", " "),
        )
    page = reverse("home") if notice.topic == "not_a_member" else notice.group.get_absolute_url()
    return TOPICS[notice.topic].pattern(notice.data).format_map(words), page


def counted_as_unread(user: User) -> QuerySet[Notice]:
    off = [topic for topic in TOPICS if _is_turned_off(user, topic)]
    return Notice.objects.filter(user=user, is_read=False).exclude(topic__in=off)


def _is_turned_off(user: User, topic: str) -> bool:
    """A kind that is turned off in the page is listed, and calls for no attention."""
    return topic in TOPICS and "page" not in channels_for(user, TOPICS[topic].kind)


def unread_count(user: User, here: LoadedGame | None = None) -> int:
    if here is None:
        return counted_as_unread(user).count()
    by_topic = here.of_user(user.pk, _unread_by_topic) or {}
    return sum(count for topic, count in by_topic.items() if not _is_turned_off(user, topic))


def _unread_by_topic(here: LoadedGame, users: Collection[int]) -> dict[int, dict[str, int]]:
    """At a game's own table, what that table shows is no news."""
    unread = Notice.objects.filter(user__in=users, is_read=False).order_by()
    unread = unread.exclude(game=here.game, topic__in=PASSING)
    counts = defaultdict[int, dict[str, int]](dict)
    for user, topic, count in unread.values_list("user", "topic").annotate(Count("pk")):
        counts[user][topic] = count
    return counts
