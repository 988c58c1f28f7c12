"""One transaction on one game: lock it, check, write rows and events, and publish on commit."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from datetime import datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from engine.contract import News
from engine.fields import Json
from games import queue
from games.actions import schedule
from games.delivery import bursts, frames
from games.delivery.words import words_of
from games.models import AuditEntry, Event, Game, LobbyLine, Notice, Post, Seat, Vote
from games.models.rows import add_rows, row_of, save_rows
from games.notices.delivery.saving import save_notices
from games.reads.boards import public_choices
from games.reads.dangers import dangers
from games.reads.hold import is_held
from games.reads.loaded import LoadedGame
from games.reads.succession import last_tables


class GameUpdate(LoadedGame):
    """Fields of the game, its seats and its phase are saved when the update ends."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.now = timezone.now()
        self.events: list[Event] = []
        self.posts: list[Post] = []
        self.cut_off: set[int] = set()  # users who have just lost a seat or a role
        self.stale_users: set[int] = set()  # whose pages alone must fetch their panels again
        self.hurried = False
        self.link_replaced = False
        self.logged: list[AuditEntry] = []
        self._status_as_loaded = game.status
        self._notices: list[Notice] = []
        self._voters_as_loaded = self._voters()
        self._before: LoadedGame | None = None  # this update's first vote or point
        self._as_loaded: dict[int, Json] = {}
        for row in self._rows():
            self.watch(row)

    @property
    def clock(self) -> datetime:
        """What new timers count from. It stands still in a pause, and on a held site."""
        return self.game.paused_at or self.game.down_since or self.now

    def emit(
        self, to: Seat | str, kind: str, data: Json | None = None, is_news: bool = False
    ) -> None:
        event = Event(game=self.game, phase=self.phase, kind=kind, data=data or {}, is_news=is_news)
        if isinstance(to, Seat):
            event.audience = Event.Audience.SEAT
            event.seat = to
            to.last_event += 1
            event.number = to.last_event
        elif to == Event.Audience.MODS:
            event.audience = to
            self.game.last_mod_event += 1
            event.number = self.game.last_mod_event
        else:
            event.audience = Event.Audience(to)
            self.game.last_event += 1
            event.number = self.game.last_event
        self.events.append(event)

    def refresh(self, to: Seat | str = Event.Audience.EVERYONE) -> None:
        """Have an audience's pages fetch their panels again."""
        self.emit(to, "refresh")

    def redraw(self, part: frames.Part, **which: int) -> None:
        """In place of `refresh`, for a change that the frame itself can show on every page."""
        self.emit(Event.Audience.EVERYONE, "refresh", {"part": part, **which})

    def add_post(self, kind: str, **fields: Any) -> Post:
        assert self.phase is not None
        self.game.last_post += 1
        post = Post(
            game=self.game,
            number=self.game.last_post,
            phase=self.phase,
            kind=kind,
            created_at=self.now,
            **fields,
        )
        if not post.topic:  # an announcement gets its words from a template, at the next search
            post.words = words_of(self, post)
        post.save()
        self.show_post(post)
        return post

    def show_post(self, post: Post) -> None:
        self.posts.append(post)
        self.emit(Event.Audience.EVERYONE, "post", {"number": post.number})

    def announce(self, topic: str, data: Json | None = None) -> Post:
        return self.add_post(Post.Kind.ANNOUNCEMENT, topic=topic, data=data or {})

    def count_vote(self, vote: Vote) -> None:
        self._remember_the_board()
        self.last_vote = vote
        self.emit(Event.Audience.EVERYONE, "count")

    def count_point(self) -> None:
        """Call it before the form is saved."""
        self._remember_the_board()
        self.emit(Event.Audience.EVERYONE, "pointed")

    def _remember_the_board(self) -> None:
        """Pages have that one, so the frame need only say how the next differs."""
        if self._before is None:
            before = copy(self)
            before.phase = copy(self.phase)
            before.last_vote = self.last_vote
            before.held_points = public_choices(self)
            self._before = before

    def tell(self, news: News) -> None:
        if news.audience == "everyone":
            self.announce(f"{self.variant.key}/{news.kind}", news.data)
        else:
            to = self.seats[news.audience] if isinstance(news.audience, int) else news.audience
            self.emit(to, news.kind, news.data, is_news=True)

    def notify(self, seat: Seat, topic: str, data: Json | None = None) -> None:
        if seat.user_id is not None:
            self.emit(seat, "notice", {"topic": topic, "data": data or {}})
            self._store_notice(seat.user_id, topic, data)

    def notify_mods(self, topic: str, data: Json | None = None) -> None:
        if self.mods:
            self.emit(Event.Audience.MODS, "notice", {"topic": topic, "data": data or {}})
        for mod in self.mods:
            self._store_notice(mod.user_id, topic, data)

    def notify_person(self, user_id: int, topic: str, data: Json | None = None) -> None:
        """For someone who may have no place at the table any more."""
        if seat := self.seat_held_by(user_id):
            self.notify(seat, topic, data)
        else:
            self._store_notice(user_id, topic, data)
            self.stale_users.add(user_id)  # for the count of unread notices

    def _store_notice(self, user_id: int, topic: str, data: Json | None) -> None:
        self._notices.append(
            Notice(
                user_id=user_id, game=self.game, topic=topic, data=data or {}, created_at=self.now
            )
        )

    def hurry(self) -> None:
        """A timer is due now: ask for its task at once, and don't wait for the sweep."""
        self.hurried = True

    def repay_outage(self) -> None:
        game = self.game
        since = game.down_since
        if since is None or is_held():
            return
        game.down_since = None
        if self.phase is None:
            if schedule.put_off_the_start(game, self.now - since, self.now):
                game.lobby_lines.create(topic=LobbyLine.Topic.START_MOVED, created_at=self.now)
        elif game.paused_at:
            game.put_off_by += self.now - since  # its other clocks are repaid when it resumes
        elif game.in_play:
            lost = self.now - max(since, self.phase.started_at)
            deadline = schedule.give_time_back(self, lost, self.now)
            if self.phase.due_at:
                self.announce("outage", {"seconds": round(lost.total_seconds())} | deadline)
        self.refresh()

    def reload(self, cached: str) -> None:
        self.__dict__.pop(cached, None)

    def watch(self, row: Model) -> None:
        self._as_loaded[id(row)] = vars(row).copy()

    def save(self, *rows: Model) -> None:
        """Those that changed alike, as a table's seats often do, share a statement."""
        alike = defaultdict(list)
        for row in rows:
            before = self._as_loaded.get(id(row), {})
            if before != vars(row):
                changed = [k for k, v in _values(row).items() if before.get(k, ...) != v]
                alike[type(row), tuple(changed)].append(row)
                self.watch(row)
        for (_, names), group in alike.items():
            if names:
                save_rows(group, names)

    def finish(self) -> None:
        if self.game.kind.waits_for_its_player and schedule.end_the_wait(self, self.clock):
            self.refresh()
        self._warn_of_danger()
        if any(event.seat for event in self.events) and self.mods:
            self.refresh(Event.Audience.MODS)
        schedule.keep_daytime(self, self.game.down_since or self.now)
        self.game.wake_at = schedule.next_wake(self, self.now)
        self.save(*self._rows())
        self._save_log()
        add_rows(self.events)
        if self._notices:
            save_notices(self, self._notices)
        if self._before:  # by the time that the frame is drawn, others may have pointed
            self.held_points = public_choices(self)
        transaction.on_commit(self._publish)
        if self.game.group_id and self.game.status != self._status_as_loaded:
            # Afterwards, so that no two games' locks are held at once.
            transaction.on_commit(self._tell_the_last_tables, robust=True)

    def _tell_the_last_tables(self) -> None:
        """Their endings say whether the group's next lobby is open."""
        tables = last_tables(self.game.group_id, before=self.game)
        for table in tables:
            with updating(table.pk) as update:
                update.refresh()
        Notice.objects.filter(game__in=[self.game, *tables], topic="rematch").update(is_read=True)

    def _save_log(self) -> None:
        if self.logged:
            for number, entry in enumerate(self.logged, self.game.audit.count() + 1):
                entry.number = number
            AuditEntry.objects.bulk_create(self.logged)

    def _voters(self) -> dict[int, int | None]:
        """While votes can be cast, each living seat's user."""
        if not self.is_day or self.phase is None or not self.phase.is_open:
            return {}
        return {seat.number: seat.user_id for seat in self.living}

    def _warn_of_danger(self) -> None:
        """Whatever caused it: a vote, an override, a modkill, a reopened day or a replacement."""
        voters = self._voters()
        if voters == self._voters_as_loaded and self._before is None:
            return
        first_vote = (self._before or self).last_vote
        before = self._in_danger(first_vote, self._voters_as_loaded)
        after = self._in_danger(self.last_vote, voters)
        for user_id, topic in before - after:
            Notice.objects.filter(game=self.game, user=user_id, topic=topic).update(is_read=True)
        for user_id, topic in after - before:
            self.notify_person(user_id, topic)

    def _in_danger(self, vote: Vote | None, voters: dict[int, int | None]) -> set[tuple[int, str]]:
        if vote is None or not voters:
            return set()
        count = self.count_after(vote, [self.seats[number] for number in voters])
        return {(user, topic) for seat, topic in dangers(count).items() if (user := voters[seat])}

    def _publish(self) -> None:
        """Only now are templates rendered, so that a fault in one can't undo the update."""
        stale = self.cut_off | self.stale_users
        recheck = self.link_replaced or bool(self.cut_off)
        bursts.push(bursts.Change(self, self.events, self.posts, self._before, stale, recheck))

    def _rows(self) -> list[Model]:
        return [self.game, *self.seats.values(), *([self.phase] if self.phase else [])]


def _values(row: Model) -> Json:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def _locked_game(game_id: int) -> Game:
    # On SQLite, the transaction already holds the one write lock.
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    game = row_of(Game, f"id = %s {lock}", game_id)
    if game is None:
        raise Game.DoesNotExist
    return game


@contextmanager
def updating(game_id: int, savepoint: bool = True) -> Iterator[GameUpdate]:
    with transaction.atomic(savepoint=savepoint):
        update = GameUpdate(_locked_game(game_id))
        update.repay_outage()  # first, so that nothing meets a deadline that is owed time
        yield update
        update.finish()
        due = update.game.wake_at is not None and update.game.wake_at <= update.now
        if update.hurried and due:
            queue.send_after_commit("run_timers", game_id)
