import ipaddress
import os
import socket
from argparse import ArgumentParser, Namespace

import ifaddr
import uvicorn
from django.conf import settings

from quantum_mafia.cli import Failure
from quantum_mafia.commands.database import migrate, set_up_django

MAX_FRAME_BYTES = 1024  # a page sends nothing but its heartbeat


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--lan", action="store_true", help="let other devices on the network in")
    parser.add_argument("--host", help="the address to listen on (default: loopback)")
    parser.add_argument("--port", help="default: $PORT, or 8000")


def run(arguments: Namespace) -> None:
    if arguments.port:
        os.environ["PORT"] = arguments.port
    addresses = lan_addresses() if arguments.lan else []
    if arguments.lan:
        name = socket.gethostname().split(".")[0]
        os.environ["QUANTUM_MAFIA_LAN"] = ",".join([*addresses, name, f"{name}.local"])
    host = arguments.host or ("0.0.0.0" if arguments.lan else "127.0.0.1")
    set_up_django()
    try:
        socket.create_server((host, settings.PORT)).close()
    except OSError as error:
        raise Failure(
            f"can't listen on port {settings.PORT}: {os.strerror(error.errno or 0)}."
            " Choose another with PORT=8001"
        ) from None
    migrate()

    lines = [f"Quantum Mafia is at http://localhost:{settings.PORT}/"]
    lines += [f"On this network:    http://{address}:{settings.PORT}/" for address in addresses]
    if not arguments.lan:
        lines.append("To let the phones in the room in, use `make run LAN=1` or `serve --lan`.")
    elif not addresses:
        lines.append("This computer doesn't seem to be on a network.")
    if not settings.PRODUCTION:
        print(*lines, f"Games are kept in {settings.DATA_DIR}. Ctrl+C stops.", sep="\n", flush=True)
    uvicorn.run(
        "quantum_mafia.asgi:application",
        host=host,
        port=settings.PORT,
        workers=settings.WEB_PROCESSES,
        log_config=None,
        access_log=False,  # paths hold sign-in links
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,  # a compressor costs more memory than the rest of a socket
        ws_ping_interval=60,  # pages have a heartbeat of their own
        ws_ping_timeout=60,
        timeout_graceful_shutdown=5,
        timeout_keep_alive=65,
        timeout_worker_healthcheck=30,
    )


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, with those that home networks use first."""
    found = [
        ipaddress.IPv4Address(entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
