"""The rule by which `make quick` chooses its tests."""

import re
import subprocess
import sys
from pathlib import Path

SAMPLE = """
import socket, subprocess, sys, pytest

@pytest.fixture
def hosted(): ...

def test_pure(): ...

def test_fixture(hosted): ...

def test_socket():
    with socket.socket() as one:
        one.bind(("127.0.0.1", 0))

def test_process():
    subprocess.run([sys.executable, "-V"])

@pytest.mark.parametrize("seed", [1, 2])
def test_seeded(seed): ...

@pytest.mark.parametrize("word", ["a", "b"])
def test_worded(word): ...
"""


def test_it_runs_only_what_stays_in_the_process_and_only_the_first_seed(tmp_path):
    (sample := tmp_path / "test_sample.py").write_text(SAMPLE)
    command = [sys.executable, "-m", "pytest", "-v", "-p", "tests.support.quick", sample]
    command += ["-c", tmp_path / "pytest.ini"]
    (tmp_path / "pytest.ini").touch()
    root = Path(__file__).parents[2]
    output = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stdout
    passed = re.findall(r"::test_(\S+) PASSED", output)
    assert passed == ["pure", "seeded[1]", "worded[a]", "worded[b]"]
