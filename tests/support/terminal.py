"""The real program in a pseudo-terminal, with pyte as the screen."""

import fcntl
import os
import random
import re
import select
import shutil
import struct
import subprocess
import sys
import termios
import time
from itertools import count

import pyte
import pytest

WALKUP = [sys.executable, "-m", "walkup"]
PATIENCE = 30
QUICK = (
    "timing.order_step_seconds = 0\ntiming.lag_seconds = 0\nlimits.commands_per_second = 1000000\n"
)


def program(name):
    """The path of another program. Without it a test is skipped, except in CI."""
    return needed(shutil.which(name) or shutil.which(name, path="/usr/sbin"), name)


def needed(path, name):
    assert path or not os.environ.get("WALKUP_CI"), f"{name} is not installed"
    return path or pytest.skip(f"{name} is not installed")


def walkup(*arguments, **options):
    """Run a command with no terminal."""
    return subprocess.run(
        [*WALKUP, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
        **options,
    )


class Terminal:
    """It answers no queries."""

    def __init__(self, arguments, size=(80, 24), env=None, command=WALKUP):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        base = {k: v for k, v in os.environ.items() if not k.startswith(("LC_", "NO_COLOR"))}
        base |= {"TERM": "xterm-256color", "COLORTERM": "", "LANG": "C.UTF-8"}
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=base | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        columns = range(self.screen.columns)
        return "\n".join("".join([row[x].data for x in columns]).rstrip() for row in rows)

    @property
    def turn(self):
        return int(re.search(r"Turn (\d+)", self.text)[1])

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def send(self, keys):
        os.write(self.master, keys.encode())
        return self

    def read(self, seconds=0.05):
        if select.select([self.master], [], [], seconds)[0]:
            data = os.read(self.master, 1 << 16)
            self.output += data
            self._stream.feed(data)
            return True
        return False

    def until(self, wanted, patience=PATIENCE):
        """Wait for a pattern to be on the screen, or for a function of its text to be true."""
        holds = wanted if callable(wanted) else re.compile(wanted).search
        deadline = time.monotonic() + patience
        while not holds(self.text):
            assert time.monotonic() < deadline, f"never saw {wanted!r} in:\n{self.text}"
            seconds = 0.05
            # One update of the screen can take several reads. Half of one must not be judged.
            while self.read(seconds) and time.monotonic() < deadline:
                seconds = 0.002
        return self

    def put_off_the_offer(self):
        return self.until("Esc later").send("\x1b").until(lambda text: "Esc later" not in text)

    def get_shot(self, until):
        """Blunder about until somebody notices, and stand there.

        This goes by the sidebar. A line of the log can scroll away between two looks.
        """
        chance = random.Random(1)
        steps = (key for _ in count() for key in chance.choice("hjklyubn") * 4)

        def next_key(text):
            # The offer of a perk opens by itself whenever nobody is in view.
            if re.search("Esc (later|luego)", text):
                return "\r"
            # A released client has the sign beside the odds.
            return "~." if re.search(r"│ \w[!?] |[!?] *\d+%", text) else "~" + next(steps)

        return self.until(lambda text: until in text or not self.send(next_key(text)))

    def exit_status(self, patience=PATIENCE):
        self.until(lambda _: self.process.poll() is not None, patience)
        while self.read(0):
            pass
        return self.process.returncode

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def close(self):
        self.process.kill()
        self.process.wait()
        for descriptor in (self.master, self.slave):
            if descriptor is not None:
                os.close(descriptor)


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, **options):
        opened.append(Terminal(arguments, **options))
        return opened[-1]

    yield start
    for one in opened:
        one.close()


class Server:
    """`walkup serve` in a process of its own."""

    def __init__(self, folder, config="", prepare=None):
        self.folder, self.port, self._prepare = folder, 0, prepare
        self.config = folder.with_suffix(".toml")
        self.config.write_text(config)
        self.log = folder.with_suffix(".log")
        self.start()

    def start(self):
        command = [
            *WALKUP,
            "serve",
            "--port",
            self.port,
            "--data",
            self.folder,
            "--config",
            self.config,
        ]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                list(map(str, command)),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                preexec_fn=self._prepare,
            )
        self.greeting = self.process.stdout.readline()
        assert self.greeting, self.log.read_text()
        self.port = int(self.greeting.rsplit(":", 1)[1])
        self.address = f"127.0.0.1:{self.port}"
        self.url = f"ws://{self.address}/ws"
        self.site = f"http://{self.address}"
        if "ssh.enabled" in self.config.read_text():
            lines = [self.process.stdout.readline() for _ in range(3)]
            self.ssh_port = re.search(r"-p (\d+)", lines[-1])[1]

    def admin(self, *arguments):
        return walkup("admin", "--data", self.folder, *arguments)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(config=QUICK, prepare=None):
        started.append(Server(tmp_path / f"served{len(started)}", config, prepare))
        return started[-1]

    yield start
    for one in started:
        one.kill()
