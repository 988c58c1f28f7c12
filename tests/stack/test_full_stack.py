import re

import httpx
from playwright.sync_api import expect

from ops.stack import APPLICATION, Stack
from tests.browser.pages import THREAD, play_a_whole_game
from tests.browser.shared_site import SEEDED, FastClock
from tests.playing import unindented
from tests.servers import Server, wait_until
from tests.visitors import Visitor


def commands(stack, folder, **changes):
    return Server(folder, **stack.settings | changes)


def test_a_browser_game_with_a_real_worker(visit, tmp_path):
    stack = Stack(METRICS_TOKEN="token", **SEEDED)
    clock = FastClock(stack.folder / "data")

    def is_healthy():
        token = {"Authorization": "Bearer token"}
        metrics = httpx.get(f"{stack.url}/metrics", headers=token, trust_env=False).text
        return "quantum_mafia_workers 1.0" in metrics and "quantum_mafia_redis_up 1.0" in metrics

    with stack:
        ada, _, _ = play_a_whole_game(visit, stack.url, 6, clock.skip)
        expect(ada.locator(THREAD)).not_to_contain_text("The site was down")
        wait_until(is_healthy)  # the last sign of life may be from before the clock's last jump
        wait_until(lambda: commands(stack, tmp_path).run("beat", "--check").returncode == 0)
        assert "--force" in commands(stack, tmp_path).run("demo").stderr
        assert not any('"level": "ERROR"' in stack.log(part) for part in APPLICATION)


def test_no_web_process_resolves_a_night(stack):
    stack.kill("worker")
    ada = Visitor(stack.url).create_game(night=5, night_unit="seconds")
    ada.send("choose", phase=1, lock="")
    wait_until(ada.deadline())
    with stack.connect() as database:
        assert database.execute("SELECT count(*) FROM games_move").fetchone() == (0,)
    stack.start("worker")
    wait_until(lambda: "Day 1 dawns" in ada.page(), 60)


def test_play_goes_on_while_redis_is_down(stack):
    ada = Visitor(stack.url).create_game(day=10, day_unit="seconds")
    with stack.connect() as database:
        locked = "SELECT count(*) FROM games_submission WHERE locked"
        wait_until(lambda: database.execute(locked).fetchone() == (4,))
    stack.kill("redis")
    ada.send("choose", phase=1, lock="")  # the last to lock in, which asks for the task
    assert "Ending" in ada.page()
    stack.start("redis")
    wait_until(lambda: "Day 1 dawns" in ada.page(), 90)


def test_a_game_in_progress_moves_to_postgres_and_survives_a_restore_there(tmp_path):
    with Server(tmp_path) as embedded:
        ada = Visitor(embedded.url).create_game()
        ada.send("choose", phase=1, **{"choice-investigate": 2})
    data = embedded.environment["QUANTUM_MAFIA_DATA"]
    with Stack(parts=("postgres", "redis")) as first:
        site = commands(first, tmp_path, QUANTUM_MAFIA_DATA=data)
        site.run("move-to-postgres", check=True)
        site.run("backup", "site.backup", check=True)
        assert "live already" in site.run("go-live").stdout
    with embedded:
        assert "This copy of the site is held" in ada.page()
    with Stack(parts=("postgres", "redis")) as second:
        commands(second, tmp_path).run("restore", "site.backup", check=True)
        second.start(*APPLICATION)
        commands(second, tmp_path).run("go-live", check=True)
        assert re.search(r'value="2"\s+checked', ada.move_to(second.url).page())
        ada.send("choose", phase=1, lock="", **{"choice-investigate": 2})
        wait_until(lambda: "If you are the cop, <strong>Photon" in unindented(ada.page()), 90)
