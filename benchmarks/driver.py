"""Times a program through a pseudo-terminal, as a player would meet it."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pyte

from benchmarks.processes import cpu_seconds

_QUIET = 0.03
"""The screen is complete once the program has been silent for this long."""
_TIMEOUT = 60
_KEY_TIMEOUT = 1


class Answer(NamedTuple):
    seconds: float
    """From the key to the last byte of the screen that answers it."""
    cpu: float
    size: int
    moved: bool
    """Whether the map changed. A step into a wall is no measure of anything."""


class Program:
    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        map_: tuple[int, int] = (33, 17),
    ) -> None:
        """Starts the program.

        `map_` is the size of the top left corner of the screen that holds nothing but map.
        """
        self._corner = map_
        self._terminal, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        settings = {"TERM": "xterm-256color", "COLORTERM": "", "LANG": "C.UTF-8"}
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._started = time.perf_counter()
        self._process = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={**os.environ, **settings, **environment},
            start_new_session=True,
        )
        os.close(theirs)

    def seconds_until(self, marker: bytes) -> float:
        """From the start of the process to the marker on its screen."""
        output = b""
        while marker not in output:
            if not (data := self._read(_TIMEOUT)):
                raise RuntimeError(f"{self._process.args!r} never showed {marker!r}")
            output += data
        seconds = time.perf_counter() - self._started
        while data := self._read(10 * _QUIET):
            output += data
        self._stream.feed(output)
        return seconds

    def press(self, key: bytes) -> Answer:
        if any("--More--" in row for row in self._screen.display):
            self._answer(b" ")
        return self._answer(key)

    def _answer(self, key: bytes) -> Answer:
        before, output, cpu = self._map(), b"", cpu_seconds(self.pid)
        start = last = time.perf_counter()
        os.write(self._terminal, key)
        while data := self._read(_QUIET if output else _KEY_TIMEOUT):
            output, last = output + data, time.perf_counter()
        self._stream.feed(output)
        return Answer(last - start, cpu_seconds(self.pid) - cpu, len(output), self._map() != before)

    def _map(self) -> list[str]:
        return [row[: self._corner[0]] for row in self._screen.display[1 : self._corner[1]]]

    @property
    def text(self) -> str:
        return "\n".join(self._screen.display)

    @property
    def pid(self) -> int:
        return self._process.pid

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._terminal)

    def _read(self, seconds: float) -> bytes:
        if not select.select([self._terminal], [], [], seconds)[0]:
            return b""
        try:
            return os.read(self._terminal, 1 << 16)
        except OSError:
            return b""
