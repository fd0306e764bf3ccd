"""Draws real moments of bots' runs in Chromium, on a desktop and on phones, to be looked at.

python -m tools.page_scenes FOLDER [PACK] [SETTING=VALUE ...]

There is a scene for each zone that a bot reaches, and for fire, darkness and a squad.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import msgspec
from playwright.sync_api import Browser as Chromium
from playwright.sync_api import Page, WebSocketRoute, sync_playwright

from benchmarks.screen_bytes import followed
from walkup_client.displays.browser.display import Browser
from walkup_client.displays.browser.messages import Update, encode
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.screens.run.play import Play
from walkup_client.ui.state.preferences import Preferences
from walkup_client.ui.state.run_state import RunState
from walkup_protocol.events import Shot
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import built_in
from walkup_server.view.match import Match

Wanted: TypeAlias = Mapping[str, Callable[[Mirror], bool]]

NO_GPU = ["--disable-gpu", "--disable-accelerated-2d-canvas"]
"""Headless Chromium would otherwise emulate one, which is slower than drawing without."""
_TOUCH = {"device_scale_factor": 2, "is_mobile": True, "has_touch": True}
DEVICES: dict[str, dict[str, Any]] = {
    "desktop": {"viewport": {"width": 1440, "height": 900}},
    "upright": {"viewport": {"width": 390, "height": 664}, **_TOUCH},
    "sideways": {"viewport": {"width": 780, "height": 360}, **_TOUCH},
}
_SETTLING_FRAMES = 8
_SEEDS, _LONGEST_SCENE, _WELL_LIT, _WELL_KNOWN = 40, 5, 45, 250


def _tiles(view: Mirror, layer: str) -> int:
    return view.layers.get(layer, 0).bit_count()


def _shows(zone: str) -> Callable[[Mirror], bool]:
    return lambda view: (
        view.place.zone == zone
        and view.sight.bit_count() - _tiles(view, "dark") > _WELL_LIT
        and len(view.tiles) - view.tiles.count(0) > _WELL_KNOWN
        and len(view.having_role("enemy")) > 1
    )


EVENTS: Wanted = {
    "fire": lambda view: (
        _tiles(view, "fire") > 5 and _tiles(view, "smoke") > 5 and bool(view.having_role("enemy"))
    ),
    "darkness": lambda view: _tiles(view, "dark") > 15 and bool(view.having_role("enemy")),
    "squad": lambda view: len(view.having_role("enemy")) > 3 and _tiles(view, "marked") > 0,
}


def stack_of(run: RunState) -> Stack:
    context = run.context
    return Stack(
        (Play(run).describe(),),
        1,
        context.style,
        context.say,
        pack=run.view.catalogue.pack,
        language="en",
        key_names=context.key_names,
    )


def _keep(sent: list[str], update: Update) -> None:
    sent.append(encode(update).decode())


def recorded(pack: str, wanted: Wanted, preferences: Preferences) -> dict[str, list[str]]:
    """What a page would be sent, from the first moment that fits each scene until the next shot."""
    content, scenes = built_in(pack), dict[str, list[str]]()
    for seed in range(1, _SEEDS):
        match = Match.begin(content, str(seed), content.mode_named(""), "easy")
        display, sent = None, list[str]()
        for _, run in followed(match, preferences, Browser(print).abilities):
            if name := next((o for o in wanted if o not in scenes and wanted[o](run.view)), ""):
                scenes[name] = sent = []
                display = Browser(partial(_keep, sent))
            if display:
                display.show(stack_of(run))
                has_shot = len(sent) > 1 and any(isinstance(o, Shot) for o in run.frames[-1].events)
                display = None if has_shot or len(sent) == _LONGEST_SCENE else display
            elif scenes.keys() == wanted.keys():
                return scenes
    return scenes


@contextmanager
def chromium_and_site() -> Iterator[tuple[Chromium, str]]:
    """A browser, and a tower that is there only to serve the page."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "walkup", "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as tower:
            try:
                assert tower.stdout
                site = re.findall(r"http://\S+", tower.stdout.readline())[0]
                path = shutil.which("chromium")
                yield playwright.chromium.launch(executable_path=path, args=NO_GPU), site
            finally:
                tower.kill()


def opened(page: Page, site: str, first: str) -> WebSocketRoute:
    """Opens the page on one update, with the socket that is to send it more."""
    sockets: list[WebSocketRoute] = []

    def answer(socket: WebSocketRoute) -> None:
        socket.on_message(lambda _: socket.send(first))
        sockets.append(socket)

    page.route_web_socket("**/screen", answer)
    with page.expect_response("**/art/*.json"):
        page.goto(site)
    page.wait_for_timeout(200)
    return sockets[0]


def photograph(page: Page, site: str, updates: list[str], path: Path) -> None:
    """The picture is taken while the last update's first shot is in the air."""
    page.clock.install(time=0)
    socket = opened(page, site, updates[0])
    page.clock.pause_at(60)
    for update in updates[1:]:
        for _ in range(_SETTLING_FRAMES):
            page.clock.fast_forward(100)
        socket.send(update)
        page.wait_for_timeout(30)
    page.clock.run_for(176 if updates[1:] else 0)
    page.screenshot(path=path)
    page.context.close()


def main() -> None:
    folder, rest = Path(sys.argv[1]), sys.argv[2:]
    pack = next((one for one in rest if "=" not in one), "tower")
    settings = dict(one.split("=") for one in rest if "=" in one)
    wanted = {zone: _shows(zone) for zone in built_in(pack).zone} | dict(EVENTS)
    scenes = recorded(pack, wanted, msgspec.convert(settings, Preferences, strict=False))
    folder.mkdir(parents=True, exist_ok=True)
    with chromium_and_site() as (chromium, site):
        for name, updates in scenes.items():
            for device, options in DEVICES.items():
                page = chromium.new_page(**options)
                photograph(page, site, updates, folder / f"{name}-{device}.png")
    if missed := wanted.keys() - scenes.keys():
        print(f"No bot came upon: {', '.join(sorted(missed))}.")


if __name__ == "__main__":
    main()
