"""A stand-in for `cloudflared tunnel --url`, after its source and logs. It opens no socket.

`NETWORK` says what it meets: `open`, `no_udp`, `blocked` or `offline`. Once connected, it writes
what it would publish to `published` in the home folder.
"""

import argparse
import os
import re
import signal
import sys
import time
from pathlib import Path

ADDRESS = "https://some-made-up-words.trycloudflare.com"


def log(level, text):
    if level == "ERR" or os.environ.get("TUNNEL_LOGLEVEL") != "error":
        print(time.strftime("%Y-%m-%dT%H:%M:%SZ"), level, text, file=sys.stderr)


def stop(*_):
    log("INF", "Initiating graceful shutdown due to signal terminated ...")
    sys.exit()


def service(flags):
    if flags.config:
        if not (config := flags.config.read_text()).strip():
            log("ERR", f"Configuration file {flags.config} was empty")
        if rule := re.search(r"^ingress:.*?service: (\S+)", config, re.M | re.S):
            return rule[1]
    return "hello_world" if "TUNNEL_HELLO_WORLD" in os.environ else flags.url


def main():
    signal.signal(signal.SIGTERM, stop)
    usual = Path.home() / ".cloudflared" / "config.yml"
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--config", type=Path, default=usual if usual.exists() else None)
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"], default="quic")
    parser.add_argument("--url", required=True)
    flags, network = parser.parse_args(), os.environ["NETWORK"]
    published = service(flags)
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if network == "offline":
        api = "https://api.trycloudflare.com/tunnel"
        sys.exit(f'failed to request quick Tunnel: Post "{api}": \x1b[2Jno such host')
    log("INF", f"|  {ADDRESS}  |")
    log("ERR", "Cannot determine default origin certificate path.")
    while network == "blocked" or (network == "no_udp" and flags.protocol != "http2"):
        for what in ("Unable to establish connection with Cloudflare edge", "Serve tunnel error"):
            log("ERR", f'{what} error="dial 192.0.2.1:7844: i/o timeout" connIndex=0')
        log("INF", "Retrying connection in up to 2s connIndex=0")
        log("INF", "Tunnel connection curve preferences: [CurveP256] connIndex=0")
        time.sleep(2)
    time.sleep(0.5)
    (Path.home() / "published").write_text(published)
    log("INF", f"Registered tunnel connection connIndex=0 protocol={flags.protocol}")
    time.sleep(300)


if __name__ == "__main__":
    main()
