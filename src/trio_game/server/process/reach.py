"""The addresses at which guests on the same network can reach this machine."""

import ipaddress
import re
from collections.abc import Iterable

import ifaddr

# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|tun|tap|utun|wg|zt|tailscale|bridge|lx[cd]|cni|podman)"
    r"|virtual|vethernet|vpn|wsl",
    re.IGNORECASE,
)


def interfaces() -> list[tuple[str, str]]:
    """This machine's IPv4 addresses, each with its interface's name. Nothing is sent anywhere."""
    adapters = ifaddr.get_adapters()
    return [(a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)]


def home_addresses(found: Iterable[tuple[str, str]]) -> list[str]:
    """Those that another device might reach, the likeliest first."""
    ranked = []
    for name, text in found:
        address = ipaddress.ip_address(text)
        if not (address.is_loopback or address.is_link_local or address.is_unspecified):
            virtual = _VIRTUAL.search(name) is not None
            ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return [entry[-1] for entry in sorted(ranked)]
