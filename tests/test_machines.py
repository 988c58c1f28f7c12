"""What differs between hosts' machines: adapters, limits, disks, mail servers and make."""

import errno
import os
import re
import resource
import sqlite3
import ssl
import subprocess
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection

import httpx
import ifaddr
import pytest
import trustme
import yaml
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from django.core.mail import send_mail

from quantum_mafia import environment
from quantum_mafia.cli import Failure
from quantum_mafia.commands import database, network, serve
from tests.servers import ROOT, Server, free_port

LINUX_ROUTES = """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
usb0\t00000000\t012AA8C0\t0003\t0\t0\t1000\t00000000\t0\t0\t0
wlan0\t00000000\t010014AC\t0003\t0\t0\t600\t00000000\t0\t0\t0
vboxnet0\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
WINDOWS_ROUTES = """\
          0.0.0.0        128.0.0.0         10.8.0.1         10.8.0.2      3
          0.0.0.0          0.0.0.0     192.168.42.1     192.168.42.7    100
          0.0.0.0          0.0.0.0       172.20.0.1       172.20.0.9     35
     192.168.56.0    255.255.255.0         On-link      192.168.56.1    281
          0.0.0.0          0.0.0.0       172.20.0.1       1
"""


def test_each_systems_table_gives_the_cheapest_default_route():
    assert network.linux_default(LINUX_ROUTES) == "wlan0"
    assert network.windows_default(WINDOWS_ROUTES) == "172.20.0.9"
    assert network.bsd_default("    gateway: 172.20.0.1\n  interface: en0\n") == "en0"
    assert (
        network.linux_default("") is network.windows_default("") is network.bsd_default("") is None
    )


@pytest.mark.parametrize(
    ("default", "order"),
    [
        ("wlan0", ["172.20.0.9", "192.168.56.1", "10.8.0.2"]),
        ("172.20.0.9", ["172.20.0.9", "192.168.56.1", "10.8.0.2"]),
        (None, ["192.168.56.1", "10.8.0.2", "172.20.0.9"]),
    ],
)
def test_the_default_routes_address_comes_before_a_virtual_adapters(monkeypatch, default, order):
    found = {"lo": "127.0.0.1", "tun0": "10.8.0.2", "vbox": "192.168.56.1", "wlan0": "172.20.0.9"}
    found |= {"public": "203.0.113.7", "carrier": "100.64.0.3"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "default_route", lambda: default)
    assert network.lan_addresses() == order


@pytest.mark.parametrize("value", ["", "0", "no", "False", "1", "yes"])
def test_make_opens_the_site_to_the_room_only_for_a_yes(value):
    command = ["make", "--dry-run", "run", f"LAN={value}"]
    planned = subprocess.check_output(command, cwd=ROOT, text=True)
    assert ("--lan" in planned) == (value in ("1", "yes"))


@pytest.mark.slow
@pytest.mark.parametrize(("host", "in_a_url"), [("::1", "[::1]"), ("127.0.0.2", "127.0.0.2")])
def test_the_site_answers_at_the_host_that_it_is_given(tmp_path, host, in_a_url):
    site = Server(tmp_path)
    site.url = f"http://{in_a_url}:{site.port}"
    site.start("--host", host)
    try:
        assert httpx.get(site.url, trust_env=False).status_code == 200
        assert f"is at {site.url}/" in site.log.read_text()
    finally:
        site.stop()


def test_a_room_is_served_on_loopback_and_private_addresses_alone(monkeypatch):
    bound = []

    def note(server, sockets):
        for listening in sockets:
            with listening:
                bound.append(listening.getsockname()[0])

    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(serve.settings, "PORT", free_port())
    monkeypatch.setattr(serve, "lan_addresses", lambda: ["127.0.0.2"])
    for step in ("set_up_django", "migrate", "fit_pools", "raise_open_file_limit", "say_if_held"):
        monkeypatch.setattr(serve, step, lambda: None)
    monkeypatch.setattr(serve.uvicorn.Server, "run", note)
    serve.run(Namespace(lan=True, host=None, port=None))
    assert bound == ["127.0.0.1", "127.0.0.2"]


@pytest.mark.slow
def test_a_second_server_on_one_folder_is_refused(tmp_path):
    with Server(tmp_path) as first:
        second = first.run("serve", "--port", str(free_port()), timeout=60)
        assert second.returncode == 1
        assert f"another server is using {tmp_path / 'data'}" in second.stderr
        assert first.is_up()


@pytest.mark.slow
def test_two_commands_can_be_the_first_on_a_folder(tmp_path):
    site = Server(tmp_path)
    with ThreadPoolExecutor() as pool:
        assert [done.stderr for done in pool.map(site.run, ["prepare"] * 2)] == ["", ""]


@pytest.mark.slow
def test_a_server_that_starts_with_256_open_files_holds_more_connections(tmp_path):
    site = Server(tmp_path)
    ours = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, ours)
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, ours[1]))
        stack.enter_context(site)
        resource.setrlimit(resource.RLIMIT_NOFILE, (1024, ours[1]))
        for _ in range(300):
            connection = HTTPConnection("127.0.0.1", site.port, timeout=30)
            stack.callback(connection.close)
            connection.request("GET", "/static/icon.svg")
            assert connection.getresponse().status == 200


def test_an_old_sqlite_is_named(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(Failure, match=r"has SQLite 3\.34\.1, and the site needs 3\.35"):
        database.migrate()


def test_racers_get_one_secret_on_a_disk_with_no_hard_links(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    with ThreadPoolExecutor(8) as pool:
        (secret,) = set(pool.map(environment.kept_secret, [tmp_path / "data" / "key"] * 8))
    assert len(secret) == 64


@pytest.mark.parametrize(
    ("start", "port", "at_once", "starttls"),
    [
        ("smtps", 465, True, False),
        ("smtp+tls", 465, True, False),
        ("smtps", 587, False, True),
        ("smtp+ssl", 1465, True, False),
        ("smtp", 25, False, False),
    ],
)
def test_port_465_starts_with_tls(start, port, at_once, starttls):
    found = environment.mail_settings(f"{start}://127.0.0.1:{port}")
    assert found.get("EMAIL_USE_SSL", False) == at_once
    assert found.get("EMAIL_USE_TLS", False) == starttls


@pytest.mark.parametrize(
    ("url", "starttls"),
    [
        ("smtp://ada:secret@mail.example:587", True),
        ("smtp://ada:secret@192.168.0.2?EMAIL_USE_TLS=0", True),
        ("smtp+ssl://ada:secret@mail.example:1465", False),
        ("smtp://ada:secret@localhost", False),
        ("smtp://mail.example", False),
    ],
)
def test_a_password_leaves_the_machine_only_under_tls(url, starttls):
    assert environment.mail_settings(url).get("EMAIL_USE_TLS", False) == starttls


def test_smtps_reaches_a_mail_server_that_starts_with_tls(settings, tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server = Controller(Sink(), hostname="127.0.0.1", port=free_port(), ssl_context=context)
    for name, value in environment.mail_settings("smtps://127.0.0.1:465").items():
        setattr(settings, name, value)
    settings.EMAIL_PORT = server.port  # only root may listen on 465
    server.start()
    try:
        assert send_mail("Dawn", "Day 1 dawns.", None, ["ada@example.com"]) == 1
    finally:
        server.stop()


def test_compose_passes_on_every_setting_in_the_guide():
    guide = (ROOT / "docs/operators.md").read_text().split("## Settings")[1].split("\n## ")[0]
    first_cells = re.findall(r"^\|([^|]+)", guide, re.MULTILINE)
    listed = set(re.findall(r"`(\w+)`", " ".join(first_cells)))
    passed = set(re.findall(r"\$\{(\w+)", (ROOT / "docker-compose.yml").read_text()))
    its_own = {"QUANTUM_MAFIA_DATA", "DATABASE_URL", "DATABASE_PASSWORD_FILE", "REDIS_URL"}
    assert listed - passed == its_own


def test_compose_publishes_on_loopback_trusts_its_gateway_and_is_bounded():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    published = [port for service in services.values() for port in service.get("ports", [])]
    assert published == ["${PUBLISH:-127.0.0.1:${PORT:-8000}}:8000"]
    assert "172.16.0.0/12" in services["web"]["environment"]["FORWARDED_ALLOW_IPS"]
    assert all(service["logging"]["options"]["max-size"] for service in services.values())
    assert "--maxmemory" in services["redis"]["command"]
