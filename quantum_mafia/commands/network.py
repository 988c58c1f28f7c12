"""This computer's addresses. They come from the system's own tables, so nothing is sent."""

import ipaddress
import re
import subprocess
import sys
from pathlib import Path

import ifaddr

_PRIVATE = [ipaddress.ip_network(net) for net in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")]


def lan_addresses() -> list[str]:
    """The private ones, with the default route's first: a virtual adapter's reaches no phone."""
    default = default_route()
    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            if any(ipaddress.ip_address(address) in network for network in _PRIVATE):
                is_default = default in (adapter.name, address)
                # With no default route, as on a hotspot, home networks' ranges are the best guess.
                rank = (is_default, address.startswith("192.168."), address.startswith("10."))
                ranked.append((rank, address))
    return [address for _, address in sorted(ranked, key=lambda pair: pair[0], reverse=True)]


def default_route() -> str | None:
    """Its adapter's name, or on Windows its address."""
    try:
        if sys.platform == "linux":
            return linux_default(Path("/proc/net/route").read_text())
        elif sys.platform == "win32":
            return windows_default(_output("route", "print", "-4"))
        else:
            return bsd_default(_output("/sbin/route", "-n", "get", "default"))
    except (OSError, subprocess.TimeoutExpired):
        return None


def linux_default(table: str) -> str | None:
    # Adapter, destination, four other columns, metric and mask
    rows = re.findall(r"^(\S+)\s+0{8}(?:\s+\S+){4}\s+(\d+)\s+0{8}\b", table, re.MULTILINE)
    return _cheapest(rows)


def windows_default(table: str) -> str | None:
    # Destination, mask, gateway, address and metric. The headings are in the user's language.
    rows = re.findall(r"^ *0\.0\.0\.0 +0\.0\.0\.0 +\S.* (\d+(?:\.\d+){3}) +(\d+)\s*$", table, re.M)
    return _cheapest(rows)


def bsd_default(answer: str) -> str | None:
    found = re.search(r"interface: (\S+)", answer)
    return found[1] if found else None


def _cheapest(routes: list[tuple[str, str]]) -> str | None:
    return min(routes, key=lambda route: int(route[1]))[0] if routes else None


def _output(*command: str) -> str:
    return subprocess.run(
        command, capture_output=True, text=True, errors="replace", timeout=5
    ).stdout
