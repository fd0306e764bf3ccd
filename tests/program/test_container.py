"""The container's recipe, as far as it can be run without a container."""

import json
import os
import re
import subprocess
import sys

from tests.program.test_docs import page
from tests.support.terminal import WALKUP, walkup


def instruction(name):
    return json.loads(re.search(rf"^{name} .*?(\[.*\])$", page("Dockerfile"), re.MULTILINE)[1])


def test_the_recipes_tower_saves_in_its_volume_is_healthy_and_takes_orders(tmp_path):
    variable, folder = re.search(r"^ENV (\w+)=(\S+)", page("Dockerfile"), re.MULTILINE).groups()
    assert f"VOLUME {folder}\n" in page("Dockerfile")
    program, *arguments = instruction("ENTRYPOINT")
    environment = os.environ | {variable: str(tmp_path), "TZ": "XXX-5:30"}
    with subprocess.Popen(
        [*WALKUP, *arguments, "--host", "127.0.0.1", "--port", "0"],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as tower:
        try:
            port = tower.stdout.readline().rsplit(":", 1)[1].strip()
            check = [one.replace(arguments[-1], port) for one in instruction("HEALTHCHECK")[1:]]
            assert subprocess.run([sys.executable, *check], check=False).returncode == 0
            assert "0 connected" in walkup("admin", "who", env=environment).stdout
            (tmp_path / "tower" / "walkup.db").rename(tmp_path / "moved")
            unwell = subprocess.run([sys.executable, *check], check=False, capture_output=True)
            assert b"503" in unwell.stderr
        finally:
            tower.terminate()
        assert re.match(r"[\d-]{10}T[\d:]{8}\+0530 INFO open on", tower.stderr.read())
    assert (program, tower.returncode) == ("walkup", 0)
