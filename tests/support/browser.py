"""The game's page in real Chromium, and the real `ssh` client."""

import json
import re
import subprocess
import time

import pytest

from tests.support.terminal import PATIENCE, QUICK, program

WITH_SSH = QUICK + "ssh.enabled = true\nssh.port = 0\n"
PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
_SCREEN = "(await import(document.querySelector('script').src)).screen"


class Tab:
    """It fails its test on any script error, or anything that the security policy blocks."""

    def __init__(self, page, faults):
        self.page = page
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )

    def ask(self, expression):
        return self.page.evaluate(
            f"async () => {{ const screen = {_SCREEN}; return {expression} }}"
        )

    @property
    def cells(self):
        return json.loads(self.ask("JSON.stringify(screen.cells)"))

    @property
    def text(self):
        rows = self.ask("screen.cells.map(row => row.map(cell => cell[0]).join(''))")
        return "\n".join(row.rstrip() for row in rows)

    @property
    def size(self):
        return tuple(self.ask("[screen.cells[0].length, screen.cells.length]"))

    def until(self, wanted):
        holds = wanted if callable(wanted) else re.compile(wanted).search
        deadline = time.monotonic() + PATIENCE
        while not holds(text := self.text):
            assert time.monotonic() < deadline, f"never saw {wanted!r} in:\n{text}"
            self.page.wait_for_timeout(20)
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def sign_in(self, name):
        if "Your name" not in self.until("Your name|► Play").text:
            self.press("Enter")
        self.until("Your name").page.keyboard.type(name)
        return self.press("Enter")

    def find(self, text):
        """The first cell of some text."""
        rows = self.until(re.escape(text)).text.split("\n")
        return next((row.index(text), y) for y, row in enumerate(rows) if text in row)

    def pixel(self, at):
        box, size = self.page.locator("#screen").bounding_box(), self.size
        return (
            box["x"] + (at[0] + 0.5) * box["width"] / size[0],
            box["y"] + (at[1] + 0.5) * box["height"] / size[1],
        )

    def click(self, where):
        self.page.mouse.click(*self.pixel(self.find(where) if isinstance(where, str) else where))
        return self

    def tap(self, where):
        self.page.touchscreen.tap(
            *self.pixel(self.find(where) if isinstance(where, str) else where)
        )
        return self


@pytest.fixture
def browser():
    """Each call opens a page in a profile of its own. Playwright's loop must not outlive a test."""
    from playwright.sync_api import sync_playwright

    path, faults = program("chromium"), []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)

        def visit(url, **options):
            options = {"viewport": {"width": 1000, "height": 700}} | options
            tab = Tab(chromium.new_context(**options).new_page(), faults)
            tab.page.goto(url)
            return tab

        yield visit
        chromium.close()
    assert faults == []


@pytest.fixture
def ssh(terminal, tmp_path):
    """Keys are made on first use, by name. No file of the user's own is read."""

    def connect(server, *arguments, key="", command=(), **options):
        identity = tmp_path / f"key-{key}"
        if key and not identity.exists():
            keygen = [program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", identity]
            subprocess.run(keygen, check=True)
        settings = {
            "StrictHostKeyChecking": "accept-new",
            "UserKnownHostsFile": tmp_path / "known_hosts",
            "HostKeyAlias": "tower",
            "IdentityAgent": "none",
            "IdentityFile": identity,
            "SendEnv": "LANG COLORTERM",
        }
        flags = [f"-o{name}={value}" for name, value in settings.items()]
        return terminal(
            *("-F", "none", *flags, *arguments, "-p", server.ssh_port, "play@127.0.0.1", *command),
            command=[program("ssh")],
            **options,
        )

    return connect
