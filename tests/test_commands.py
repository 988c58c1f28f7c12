"""The command line, run as its users run it."""

import json
import re
import shutil
import subprocess
import sys

import httpx
import psutil
import pytest

from quantum_mafia.commands.network import lan_addresses
from tests.engine.fair_games import fair_game
from tests.playing import unindented
from tests.records import NIGHT, VECTORS, assert_steps_match, record, vector
from tests.servers import ROOT, Server, wait_until
from tests.visitors import Visitor

PARADOX = VECTORS / "superposition/paradox.json"


@pytest.fixture
def site(tmp_path):
    return Server(tmp_path)


def test_replay_prints_a_line_for_each_file_and_goes_on_past_a_bad_one(site, tmp_path):
    known = vector("superposition/paradox.json")
    (tmp_path / "good.json").write_text(json.dumps(known["record"]), encoding="utf-16")
    (tmp_path / "bad.json").write_text(json.dumps(record(NIGHT, NIGHT)))
    done = site.run("replay", "bad.json", "good.json", "missing.json", "--json")
    assert done.returncode == 2
    assert_steps_match(json.loads(done.stdout)["steps"], known["steps"])
    bad, missing = done.stderr.splitlines()
    assert bad.startswith("bad.json: event 2: two nights in a row")
    assert missing.startswith("missing.json: can't be read")
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        (
            "superposition/paradox.json",
            ["== Night 3 ==", "Ada flips alpha mafia.", "The mafia won."],
        ),
        ("gods/eight.json", ["== Day 1 ==", "Bo votes for Gus."]),
    ],
)
def test_manage_py_replays_for_a_person_to_read(name, lines):
    command = [sys.executable, ROOT / "manage.py", "replay", VECTORS / name]
    assert set(lines) <= set(subprocess.check_output(command, text=True).splitlines())


def test_a_name_cannot_steer_the_terminal(site):
    sent = json.dumps(record(players=["\x1b[2J", "a\nb", "\ud800", "D", "E"]))
    done = site.run("replay", "-", input=sent, check=True)
    assert "\x1b" not in done.stdout and "a\\nb" in done.stdout


def test_verify_tells_unfair_from_invalid(site):
    assert site.run("verify", PARADOX).returncode == 1
    assert site.run("verify", "-", input="{}").returncode == 2


@pytest.mark.slow
def test_simulate_gives_one_answer_on_any_number_of_cores(site, tmp_path):
    common = "simulate --players 6-7 --games 120 --bots mixed --seed a --rule fate_after=1".split()
    one, three = (site.run(*common, "--json", "--jobs", jobs, check=True).stdout for jobs in "13")
    assert one == three
    assert [sum(json.loads(line)["wins"].values()) for line in one.splitlines()] == [120, 120]
    assert "| Players |" in site.run(*common, "--plot", "a.svg", check=True).stdout
    assert "<svg" in (tmp_path / "a.svg").read_text()


OWN_POLICIES = """
import os
from engine.policies import Policy

print("imported")

class Chatty(Policy):
    def vote(self, view, count, rng):
        print("thinking")
        return rng.choice(view.living)

class Crashes(Policy):
    def vote(self, view, count, rng):
        while view.seat % 2:  # the other process's game never ends
            pass
        return 1 / 0

class Dies(Policy):
    def vote(self, view, count, rng):
        os._exit(1)
"""


def test_simulate_tries_a_policy_from_the_working_folder(site, tmp_path):
    (tmp_path / "mine.py").write_text(OWN_POLICIES)
    common = "simulate --players 6 --games 20 --seed a --bots mine:Chatty".split()
    one, two = (site.run(*common, "--json", "--jobs", jobs, check=True).stdout for jobs in "12")
    assert one == two
    assert list(json.loads(one)["seat_wins"]) == ["policy", "practice", "lead", "interval"]
    table = site.run(*common, "--variant", "gods", check=True).stdout
    assert "by mine:Chatty against practice bots" in table
    assert "| Policy seats win | Practice seats win |" in table


@pytest.mark.parametrize(
    ("policy", "message"),
    [("Crashes", "ZeroDivisionError: division by zero, at line 16 of"), ("Dies", "a process died")],
)
def test_simulate_stops_at_once_for_a_policy_that_fails(site, tmp_path, policy, message):
    (tmp_path / "mine.py").write_text(OWN_POLICIES)
    done = site.run(*f"simulate --games 2 --jobs 2 --bots mine:{policy}".split(), timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


def test_simulate_adds_each_role_that_is_named(site):
    arguments = "simulate --players 7 --games 5 --role Doctor --role cupid".split()
    assert "1 mafia, 1 cop, doctor, Cupid" in site.run(*arguments, check=True).stdout


@pytest.mark.parametrize(
    ("arguments", "environment", "message"),
    [
        ("simulate --players 6 --mafia 3", {}, "fewer than half"),
        ("simulate --variant gods --mafia 3", {}, "Gods has no --mafia"),
        ("simulate --rule fate=1", {}, "unknown house rule"),
        ("simulate --role witch", {}, "not 'witch'"),
        ("simulate --variant gods --role doctor", {}, "Gods has no --role"),
        ("simulate --players 25 --role doctor --role cupid", {}, "at most 24 players"),
        ("simulate --games 0", {}, "at least 1"),
        ("simulate --bots clever", {}, "mixed or module:Class, not 'clever'"),
        ("simulate --bots absent:Bot", {}, "no module 'absent'"),
        ("serve", {"PORT": "http"}, "PORT must be a number"),
        ("serve", {"REDIS_URL": "redis://127.0.0.1:1"}, "REDIS_URL needs DATABASE_URL"),
        ("serve", {"DATABASE_URL": "mysql://u:hunter2@x"}, "must start with postgres://"),
        ("serve", {"PUSH_HOSTS": "https://push.example"}, "PUSH_HOSTS must list hosts"),
        ("serve", {"SECRET_KEY": "short"}, "at least 50"),
        ("serve", {"QUANTUM_MAFIA_DATA": str(PARADOX)}, "can't keep data"),
        ("worker", {}, "needs DATABASE_URL and REDIS_URL"),
        ("backup a.gz", {}, "there is no site"),
    ],
)
def test_a_bad_argument_or_setting_gets_one_line(tmp_path, arguments, environment, message):
    done = Server(tmp_path, **environment).run(*arguments.split())
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    assert message in line and "hunter2" not in line


@pytest.mark.slow
def test_the_deployment_checks_are_clean_behind_tls(tmp_path):
    site = Server(tmp_path, SITE_URL="https://mafia.example")
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
    with site:
        proxied = {"Host": "mafia.example", "X-Forwarded-Proto": "https"}
        page = httpx.get(site.url, headers=proxied, trust_env=False)
        assert page.status_code == 200 and "Secure" in page.headers["Set-Cookie"]
        plain = httpx.get(site.url, headers={"Host": "mafia.example"}, trust_env=False)
        assert plain.headers["Location"] == "https://mafia.example/"


@pytest.mark.slow
def test_a_crash_loses_nothing_and_no_time(tmp_path):
    site = Server(tmp_path, fresh=True)
    (site.folder / "data").mkdir(0o755)
    site.start()
    try:
        assert "can't listen on port" in site.run("serve").stderr
        assert httpx.post(site.url, content=b"x" * 6_000_001, trust_env=False).status_code == 413
        ada = Visitor(site.url).create_game(night=5, night_unit="seconds")
        ada.send("choose", phase=1, **{"choice-investigate": 2})
        deadline = ada.deadline()
        site.process.kill()
        site.process.wait()
        wait_until(deadline)
        site.start()
        wait_until(lambda: "Day 1 dawns" in ada.page())
        thread = ada.page("thread/")
        assert thread.count("Day 1 dawns") == 1
        assert thread.index("The site was down") < thread.index("Day 1 dawns")
        for path in (site.folder / "data", *(site.folder / "data").iterdir()):
            assert path.stat().st_mode & 0o077 == 0, path
        assert "Investigate: you chose <strong>Photon" in unindented(ada.page("notebook/"))
    finally:
        site.stop()
    assert site.errors == []


@pytest.mark.slow
def test_a_demo_of_each_variant_starts_by_day_with_no_votes(site):
    with site:
        for variant in ("superposition", "gods"):
            demo = site.demo("--variant", variant)
            assert len(demo["players"]) == 12
            assert demo["tokens"].keys() == {*demo["players"], "Demo host"}
            with httpx.Client(follow_redirects=True, trust_env=False) as browser:
                page = browser.get(demo["players"]["Ada"])
                assert (page.url, "No votes yet" in page.text) == (demo["game"], True)
                assert browser.get(demo["dashboard"]).status_code == 404
                browser.get(demo["mod"])
                assert "Override vote" in browser.get(demo["dashboard"]).text


@pytest.mark.slow
def test_only_lan_opens_the_server_to_the_room(site):
    for arguments, others in (((), []), (("--lan",), lan_addresses())):
        site.start(*arguments)
        try:
            sockets = psutil.Process(site.process.pid).net_connections()
            assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1", *others}
            for printed in re.findall(r"network: +http://(\S+)/", site.log.read_text()):
                assert httpx.get(site.url, headers={"Host": printed}, trust_env=False).is_success
        finally:
            site.stop()


@pytest.mark.slow
def test_a_backup_restores_a_game_in_progress_with_its_sign_ins(site, tmp_path):
    (tmp_path / "new").mkdir()
    new = Server(tmp_path / "new")
    file = tmp_path / "site.backup"
    with site:
        ada = Visitor(site.url).create_game()
        ada.send("choose", phase=1, **{"choice-investigate": 2})
        site.run("create-admin", "root", input="a long enough phrase\n", check=True)
        with file.open("wb") as piped:
            backup = [site.command, "backup", "-"]
            subprocess.run(backup, env=site.environment, stdout=piped, check=True)
        push_key = re.search(r'name="push-key" content="[\w-]{87}"', ada.page())[0]
    assert file.stat().st_mode & 0o077 == 0
    assert "needs an empty one" in site.run("restore", file).stderr
    assert "Is a directory" in new.run("restore", tmp_path).stderr
    with file.open("rb") as piped:
        assert "go-live" in new.run("restore", "-", stdin=piped, check=True).stdout
    with new:
        assert "go-live" in new.log.read_text()
        ada.move_to(new.url).send("choose", phase=1, lock="", **{"choice-investigate": 2})
        assert "This copy of the site is held" in ada.page()
        new.run("go-live", check=True)
        wait_until(lambda: "The site was down" in ada.page("thread/"))
        assert push_key in ada.page()


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_from_outside_the_checkout(tmp_path, source):
    copy = tmp_path / "copy"
    packages = tmp_path / "packages"
    not_in_a_clone = (".*", "__pycache__", "*.mo", "node_modules")
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(*not_in_a_clone, "tests"))
    shutil.copy(ROOT / ".gitignore", copy)  # which the build heeds
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if source == "git":
        author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        for arguments in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "All"]):
            subprocess.run(["git", *arguments], cwd=copy, check=True)
        wanted = f"git+{copy.as_uri()}"
    else:
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, copy], check=True)
        wanted = next(tmp_path.glob("*.whl"))
    subprocess.run([*pip, "install", "--no-deps", "--target", packages, wanted], check=True)
    shutil.rmtree(copy)

    command = str(packages / "bin/quantum-mafia")
    site = Server(tmp_path, command, fresh=True, PYTHONPATH=str(packages))
    assert str(packages / "quantum_mafia/static") in site.run("findstatic", "icon.svg").stdout
    with site:
        script = httpx.get(f"{site.url}/static/js/main.js", trust_env=False)
        assert "javascript" in script.headers["Content-Type"]
        link = site.demo()["players"]["Ada"]
        assert "Your post" in httpx.get(link, follow_redirects=True, trust_env=False).text
        in_japanese = httpx.get(site.url, headers={"Accept-Language": "ja"}, trust_env=False)
        assert "量子人狼" in in_japanese.text


def test_verify_says_what_it_checked_and_names_a_changed_flip(site):
    game = fair_game(0)
    done = site.run("verify", "-", input=json.dumps(game), check=True)
    assert re.match(r"Verified: the seed and \d+ draws\.", done.stdout)
    assert "choices are not covered" in done.stdout
    flips = game["events"][1]["flips"]
    flips["Ada"] = "townie" if flips["Ada"].startswith("mafia") else "mafia-1"
    done = site.run("verify", "-", input=json.dumps(game))
    assert done.returncode == 1
    assert done.stderr.startswith('Not verified: event 2 (Day 1): the flip of "Ada"')
