"""The manual's nginx recipe, in front of a tower."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.terminal import PATIENCE, program

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text()


@contextmanager
def behind_nginx(server, folder, *, under_a_path=False):
    """Yields the proxy's address. The folder must hold `cert.pem` and `key.pem`."""
    nginx = program("nginx")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    block = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    if under_a_path:
        location, target = re.search(r"`(location \S+)`.*?`(proxy_pass \S+;)`", MANUAL).groups()
        block = re.sub(r"proxy_pass \S+;", target, block.replace("location /", location))
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace(":8730", f":{server.port}")
    block = re.sub(r"\S+/fullchain.pem", f"{folder}/cert.pem", block)
    block = re.sub(r"\S+/privkey.pem", f"{folder}/key.pem", block)
    scratch = "".join(
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
        f"http {{ access_log off; {scratch} {block} }}"
    )
    with subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (folder / "pid").exists():
                assert time.monotonic() < deadline
                time.sleep(0.02)
            yield f"https://127.0.0.1:{port}"
        finally:
            proxy.kill()
