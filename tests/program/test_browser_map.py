"""What the page makes of frames: its view, its drawing, and when it rests."""

import gzip
import json
import urllib.request

import pytest

from benchmarks.page import kilobytes_before_play
from benchmarks.screen_bytes import followed
from tests.support.packs import HEAD, serving, written
from tests.support.terminal import QUICK
from tools.page_scenes import opened, stack_of
from walkup_client.displays.browser.display import Browser
from walkup_client.displays.browser.messages import encode
from walkup_client.ui.state.preferences import Preferences
from walkup_server.content.loader import built_in
from walkup_server.view.match import Match

_TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
_YAK = """
[player.guest]
glyph = "Y"
colour = "#ff00ff"
"""


def colours(tab, tile):
    """All those of a tile's middle, as it is drawn."""
    x, y = tab.at_rest().ask(f"renderer.camera.toCanvas({tile[0]} + 0.5, {tile[1]} + 0.5)")
    data = tab.ask(f"[...renderer.pen.getImageData({x} - 14, {y} - 14, 28, 28).data]")
    return set(zip(data[::4], data[1::4], data[2::4], strict=True))


def test_the_pages_view_matches_every_checksum_of_a_whole_run(serve, browser):
    updates, match = [], Match.begin(built_in(), "2", "express", "easy")
    display = Browser(lambda update: updates.append(encode(update).decode()))
    for _, run in followed(match, Preferences(), display.abilities):
        display.show(stack_of(run))
    assert (match.run.outcome, sum('"snapshot"' in one for one in updates)) == ("won", 1)

    site = serve().site
    tab = browser("about:blank", viewport={"width": 300, "height": 200})
    socket = opened(tab.page, site, updates[0])
    for update in updates[1:]:
        socket.send(update)
    tab.until_so("view.summary")
    assert tab.ask("[view.matched, view.hasDrifted]") == [len(updates), False]


def test_a_view_that_fails_a_checksum_is_sent_anew(serve, browser):
    tab = browser(serve().site).click("Learn to play").until("Turn 0")
    tab.ask("(window.damaged = view).tiles.fill(1)")
    tab.press(".").until_so("window.damaged.hasDrifted && view !== window.damaged")
    assert tab.ask("[view.hasDrifted, view.tiles.includes(0)]") == [False, True]


def test_a_step_glides_and_then_nothing_is_drawn(serve, browser):
    tab = browser(serve().site, reduced_motion="no-preference")
    tab.click("Learn to play").until("Turn 0").at_rest()
    before = tab.ask("renderer.framesDrawn")
    drawn = tab.press("j").until("Turn 1").at_rest().ask("renderer.framesDrawn")
    assert drawn > before + 2
    tab.page.evaluate(_TWO_FRAMES)
    assert tab.ask("renderer.framesDrawn") == drawn


@pytest.mark.parametrize("cause", ["system", "setting"])
def test_nothing_glides_with_reduced_motion_or_with_animation_off(serve, browser, cause):
    tab = browser(serve().site, reduced_motion="reduce" if cause == "system" else "no-preference")
    if cause == "setting":
        tab.click("Settings").click("Animation: previous").until("Off").click("Back")
    before = tab.click("Learn to play").until("Turn 0").at_rest().ask("renderer.framesDrawn")
    assert tab.press("j").until("Turn 1").at_rest().ask("renderer.framesDrawn") <= before + 2


def test_a_thing_with_no_art_is_a_token_in_its_colour_and_so_is_all_with_glyphs_on(
    serve, browser, tmp_path
):
    pack = written(tmp_path / "yaks", {"pack.toml": HEAD + _YAK})
    server, pale_magenta, pale_white = serve(serving(pack) + QUICK), (255, 38, 255), (255,) * 3
    tab = browser(server.site).click("Learn to play").until("Turn 0")
    tab.page.wait_for_selector("#game:not(.loading)")
    assert pale_magenta in colours(tab, tab.at)

    tab = browser(serve().site).click("Learn to play").until("Turn 0")
    tab.page.wait_for_selector("#game:not(.loading)")
    has_brown_hair = lambda: any(r > g + 25 > b + 40 for r, g, b in colours(tab, tab.at))  # noqa: E731
    assert has_brown_hair()
    tab.press("Escape").click("Settings").click("Glyphs: next").click("Back").until("Explore")
    assert pale_white in colours(tab, tab.at)
    assert not has_brown_hair()


def test_blood_can_be_turned_off(serve, browser):
    tab = browser(serve().site).click("Learn to play").until("Turn 0")
    x, y = tab.at
    stain = f"view.layers.set('blood', new view.sight.constructor([[{x}, {y + 2}]]))"
    is_red = lambda: any(r > 2.5 * g for r, g, _ in colours(tab, (x, y + 2)))  # noqa: E731
    tab.ask(f"[{stain}, renderer.refresh()].length")
    assert is_red()
    tab.press("Escape").click("Settings").click("Blood: next").click("Back").until("Explore")
    assert not is_red()


def test_the_front_page_shows_a_fight_and_all_before_play_is_under_500_kb(serve, browser):
    site = serve().site
    assert 100 < kilobytes_before_play(browser("about:blank").page, site) < 500

    request = urllib.request.Request(f"{site}/static/preview/tower.json")
    request.add_header("Accept-Encoding", "gzip")
    frames = json.loads(gzip.decompress(urllib.request.urlopen(request).read()))["frames"]
    assert any(one["type"] == "shot" for frame in frames for one in frame.get("events", ()))
