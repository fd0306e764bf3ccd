"""Each screen and page, held against axe-core."""

from pathlib import Path

import pytest

from tests.program.test_browser import finished_run
from tests.support.browser import PHONE
from tests.support.packs import HEAD, serving, written
from tests.support.terminal import QUICK, needed

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_SERIOUS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    const serious = violations.filter((one) => ["serious", "critical"].includes(one.impact));
    return serious.flatMap((one) => one.nodes.map((node) => `${one.id}: ${node.html}`));
}"""
_BRIEF = """
[zone.basement.plan]
drawing = "####\\n#@&#\\n####"
lessons = false
rooms = 1
"""


def findings(tab):
    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate(needed(AXE.exists() and AXE, "axe-core").read_text())
    return tab.page.evaluate(_SERIOUS)


@pytest.mark.parametrize(
    ("device", "palette"), [({}, "Dark"), (PHONE, "Light")], ids=["desk", "phone"]
)
def test_no_screen_or_page_has_a_serious_finding(serve, browser, device, palette):
    server, found = serve(), {}
    run = finished_run(server)
    tab = browser(server.site, **device)

    def check(name, sign):
        found[name] = findings(tab.until(sign))

    tab.click("Settings")
    if palette != "Dark":
        tab.click("Palette: next")
    check("settings", palette)
    tab.click("Back")
    check("title", "Play now")
    tab.click("Play under a name")
    check("prompt", "Your name")
    tab.sign_in("Ada")
    check("lobby", "New run")
    tab.click("New party")
    check("form", "Difficulty")
    tab.click("Start")
    check("invite", "Copy")
    tab.press("Escape")
    check("hud", "Health")
    screens = {
        "z": "Choose|choose",
        "i": "Pack and equipment",
        "G": "Travel there",
        "?": "What is what",
        "S": "to midnight",
        "M": "Messages",
        "m": "Floor 1  ",
        "x": "Travel there",
        "/": "Say:",
    }
    for key, sign in screens.items():
        tab.at_rest().press(key).at_rest()
        check(key, sign)
        tab.press("Escape")
    tab.page.goto(f"{server.site}/replay/{run}")
    tab.until("Rusher x1").press(".")
    check("replay", "paused")
    tab.page.locator("#spoken").dispatch_event("click")
    check("text mode", "Floor 1/8|Rusher")
    for path in ("live", "scores", "daily", "players/Rusher", f"runs/{run}", "runs/0"):
        tab.page.goto(f"{server.site}/{path}")
        check(path, "Scores")
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_an_ending_has_no_serious_finding(serve, browser, tmp_path):
    server = serve(serving(written(tmp_path / "brief", {"pack.toml": HEAD + _BRIEF})) + QUICK)
    tab = browser(server.site).click("Learn to play").until("Turn 0").press("l")
    tab.until("Continue").click("Continue").until("Replay")
    assert findings(tab) == []
