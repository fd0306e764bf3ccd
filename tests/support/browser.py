"""The game's page in real Chromium, and the real `ssh` client."""

import re
import shutil
import subprocess
import time
from contextlib import suppress

import pytest

from tests.support.terminal import PATIENCE, QUICK, program

WITH_SSH = QUICK + "ssh.enabled = true\nssh.port = 0\n"
PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 1.25,
    "is_mobile": True,
    "has_touch": True,
}
SIDEWAYS = PHONE | {"viewport": {"width": 780, "height": 360}}
_USUAL = {"viewport": {"width": 1000, "height": 700}, "reduced_motion": "reduce"}
_MAIN = "await import(document.querySelector('script').src)"


class Tab:
    """It fails its test on any script error, or anything that the security policy blocks."""

    def __init__(self, page, faults):
        self.page = page
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )

    def ask(self, expression):
        """Works an expression out in the page, with what its main module exports."""
        names = "{ view, renderer, player, connection }"
        return self.page.evaluate(f"async () => {{ const {names} = {_MAIN}; return {expression} }}")

    @property
    def text(self):
        """All that can be read, in the case in which it was written."""
        return self.page.evaluate("""() => {
            const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
            const found = [];
            while (walker.nextNode()) {
                const { parentElement: holder, data } = walker.currentNode;
                const isSeen = holder.checkVisibility({ visibilityProperty: true });
                if (isSeen && data.trim() && holder.id !== "news") found.push(data);
            }
            return found.join("\\n");
        }""")

    def until(self, wanted):
        holds = wanted if callable(wanted) else re.compile(wanted).search
        deadline = time.monotonic() + PATIENCE
        while not holds(text := self.text):
            assert time.monotonic() < deadline, f"never saw {wanted!r} in:\n{text}"
            self.page.wait_for_timeout(20)
        return self

    def until_so(self, expression):
        return self.until(lambda _: self.ask(expression))

    def at_rest(self):
        """Waits until the tower has heard every key, and the map has stopped moving."""
        return self.until_so("!connection.isBusy && !view?.order && renderer.isAtRest")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def sign_in(self, name):
        if "Your name" not in self.until("Your name|Play now").text:
            self.click("Play under a name")
        self.until("Your name").page.keyboard.type(name)
        return self.press("Enter")

    def start(self, name="Ada"):
        """A first run, by the keys."""
        self.sign_in(name).until("New run").press("Enter").until("Walk up").press("Enter")
        return self.until("Difficulty").press("Enter").until("Turn 0")

    def button(self, name):
        """The first that can be pressed, of those with this in their names."""
        buttons = self.page.get_by_role("button", name=re.compile(re.escape(name)))
        return buttons.and_(self.page.locator(":not([inert] *)")).first

    def click(self, where):
        if isinstance(where, str):
            self.button(where).click()
        else:
            self.page.mouse.click(*self.pixel(where))
        return self

    def tap(self, where):
        if isinstance(where, str):
            self.button(where).tap()
        else:
            self.page.touchscreen.tap(*self.pixel(where))
        return self

    @property
    def at(self):
        return tuple(self.ask("view.at"))

    def pixel(self, tile):
        """The middle of a tile, once the camera has stopped."""
        x, y = self.at_rest().ask(f"renderer.camera.toCanvas({tile[0]} + 0.5, {tile[1]} + 0.5)")
        box = self.page.locator("#map").bounding_box()
        return box["x"] + x, box["y"] + y


def climb(tab, press):
    """From the front page, past the guard of `plain_lobby`, to the second floor, by buttons."""
    from playwright.sync_api import TimeoutError as NotThereError

    def take_a_step(text):
        if tab.page.locator("[role=dialog]").count():
            button = "Later" if tab.page.locator(".cards").count() else "Choose"
        elif tab.ask("view.havingRole('enemy').length"):
            button = "Reload" if "\n0/" in text else "Fire"
        else:
            button = "Go up" if "Go up" in text else "To stairs"
        # The last action's answer may bring another screen between the look and the press.
        with suppress(NotThereError):
            press(tab, button).at_rest()

    press(tab, "Play now").until("Turn 0").page.set_default_timeout(2000)
    tab.until(lambda text: "Floor 2/" in text or take_a_step(text))


@pytest.fixture
def browser():
    """Each call opens a page in a profile of its own. Playwright's loop must not outlive a test."""
    from playwright.sync_api import sync_playwright

    from tools.page_scenes import NO_GPU

    # The shell has no window or toolbar to build, which is half the work of a short test.
    path, faults = shutil.which("chromium-headless-shell") or program("chromium"), []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=NO_GPU)

        def visit(url, **options):
            tab = Tab(chromium.new_context(**_USUAL | options).new_page(), faults)
            tab.page.set_default_timeout(1000 * PATIENCE)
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
