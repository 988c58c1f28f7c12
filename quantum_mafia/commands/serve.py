import errno
import os
import socket
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings

from games.links import works_only_here
from quantum_mafia.cli import Failure
from quantum_mafia.commands.database import fit_pools, migrate, only_server, set_up_django
from quantum_mafia.commands.go_live import say_if_held
from quantum_mafia.commands.network import lan_addresses
from quantum_mafia.commands.open_files import raise_open_file_limit

_EVERY_ADDRESS = ("0.0.0.0", "::")
_LOOPBACK = ("127.0.0.1", "::1", "localhost")
MAX_FRAME_BYTES = 1024  # a page sends nothing but heartbeats and read marks
_UVICORN: dict[str, Any] = {
    "app": "quantum_mafia.asgi:application",
    "log_config": None,
    "access_log": False,
    "ws_max_size": MAX_FRAME_BYTES,
    "ws_per_message_deflate": False,  # a compressor costs more memory than the rest of a socket
    "ws_ping_interval": 60,  # pages have a heartbeat of their own
    "ws_ping_timeout": 60,
    "timeout_graceful_shutdown": 5,
    "timeout_keep_alive": 65,
    "timeout_worker_healthcheck": 30,
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--lan", action="store_true", help="let in devices on a private network")
    parser.add_argument("--host", help="the address to listen on (default: loopback)")
    parser.add_argument("--port", help="default: $PORT, or 8000")


def run(arguments: Namespace) -> None:
    if arguments.port:
        os.environ["PORT"] = arguments.port
    host = (arguments.host or ("0.0.0.0" if arguments.lan else "127.0.0.1")).strip("[]")
    is_for_a_room = arguments.lan and host in _EVERY_ADDRESS
    if is_for_a_room:
        os.environ["WEB_PROCESSES"] = "1"  # uvicorn shares only one socket among several
        addresses = lan_addresses()
    else:
        addresses = [] if host in (*_EVERY_ADDRESS, *_LOOPBACK) else [_in_a_url(host)]
    if names := _site_names(host, addresses, arguments.lan):
        os.environ["QUANTUM_MAFIA_LAN"] = ",".join(names)
    set_up_django()
    hosts = list(dict.fromkeys(["127.0.0.1", *addresses])) if is_for_a_room else [host]
    for each in hosts:
        _listen(each).close()  # so that a taken port is named before anything is migrated
    raise_open_file_limit()
    with only_server():
        migrate()
        fit_pools()
        if not settings.PRODUCTION:
            print(*_greeting(host, addresses, arguments.lan), sep="\n", flush=True)
        say_if_held()
        _serve(hosts)


def _site_names(host: str, addresses: list[str], lan: bool) -> list[str]:
    """What the site answers to. Links and QR codes use the first."""
    if lan and addresses:
        name = socket.gethostname().split(".")[0]
        return [*addresses, name, f"{name}.local"]
    return addresses or (["localhost"] if ":" in host else [])  # IPv6 has no 127.0.0.1


def _in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _listen(host: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, settings.PORT), family=family)
    except OSError as error:
        reason = (error.strerror or "").partition(" (while")[0]
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            raise Failure(
                f"can't listen on port {settings.PORT}: {reason}. Choose another with PORT=8001"
            ) from None
        raise Failure(f"can't listen on {host}: {reason}. Check --host") from None
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # as on uvicorn's own
    return listening


def _greeting(host: str, addresses: list[str], lan: bool) -> list[str]:
    here = "localhost" if host in (*_EVERY_ADDRESS, "127.0.0.1") else _in_a_url(host)
    lines = [f"Quantum Mafia is at http://{here}:{settings.PORT}/"]
    lines += [f"On this network:    http://{address}:{settings.PORT}/" for address in addresses]
    if len(addresses) > 1:
        lines.append("If the QR code doesn't work, choose one of these with --host ADDRESS.")
    elif host in _LOOPBACK:
        lines.append("To let the phones in the room in, use `make run LAN=1` or `serve --lan`.")
    elif not addresses and lan:
        lines.append("This computer is on no private IPv4 network, so only it can reach the site.")
    elif not addresses:
        lines.append("For an address that phones can use, add --lan.")
    if works_only_here(settings.SITE_URL):
        lines.append(
            "Letters and Discord posts go out with no links, as nobody else could open one."
        )
    return [*lines, f"Games are kept in {settings.DATA_DIR}. Ctrl+C stops."]


def _serve(hosts: list[str]) -> None:
    if len(hosts) == 1:
        uvicorn.run(host=hosts[0], port=settings.PORT, workers=settings.WEB_PROCESSES, **_UVICORN)
        return
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(**_UVICORN)).run([_listen(host) for host in hosts])
