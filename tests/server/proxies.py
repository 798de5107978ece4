"""A real nginx and a real Caddy on loopback, each set up by the manual's own snippet."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.server.parts import eventually, status
from tests.support import from_the_manual, missing


def _snippet(holding, public, servers):
    text = from_the_manual("deploying.md", holding)
    if len(servers) == 1:
        text = re.sub(r".*# standby\n", "", text)
    text = re.sub(r":877([78])\b", lambda port: f":{servers[port[1] == '8'].port}", text)
    return re.sub(r"(?<= )/trio\b", urlsplit(public).path.rstrip("/"), text)


@contextmanager
def _running(public, name, *args, env=None):
    program = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if program is None:
        missing(name, f"apt-get install {name}, or brew install {name}")
    with subprocess.Popen([program, *args], env=env) as process:
        try:
            url = urlsplit(public)
            eventually(lambda: status(f"http://127.0.0.1:{url.port}{url.path}") == 200)
            yield
        finally:
            process.kill()


def nginx(folder, public, *servers):
    listen = f"listen 127.0.0.1:{urlsplit(public).port};"
    snippet = re.sub("# Your listen.*", listen, _snippet("proxy_pass", public, servers))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{snippet} }}"
    )
    return _running(public, "nginx", "-e", "stderr", "-c", folder / "nginx.conf")


def caddy(folder, public, *servers):
    # Without these it would listen on every address, and ask for a certificate.
    options = "{\n\tadmin off\n\tauto_https off\n}\n"
    site = f"http://:{urlsplit(public).port} {{\n\tbind 127.0.0.1"
    snippet = _snippet("reverse_proxy", public, servers)
    (folder / "Caddyfile").write_text(options + site + snippet[snippet.index("\n") :])
    env = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    return _running(
        public, "caddy", "run", "--adapter=caddyfile", "--config", folder / "Caddyfile", env=env
    )
