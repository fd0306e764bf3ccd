"""The game and the pages in real Chromium."""

import json
import re
import sys
import urllib.error
import urllib.request

import pytest

from tests.support.browser import PHONE, Tab
from tests.support.terminal import QUICK, walkup


def start(tab, name="Ada"):
    tab.sign_in(name).until("New run").press("Enter").until("Walk up").press("Enter")
    return tab.until("Difficulty").press("Enter").until("Turn 0")


def finished_run(server, name="Rusher", seed=3):
    played = walkup("bot", server.address, "--style", "random", "--seed", seed, "--name", name)
    assert played.returncode == 0, played.stderr
    return json.load(urllib.request.urlopen(f"{server.site}/api/scores"))["endings"][0]["id"]


def test_it_plays_resizes_remembers_and_reconnects(serve, browser):
    server = serve()
    tab = start(browser(server.site)).press(".").until("Turn 1")
    before = tab.size
    tab.page.set_viewport_size({"width": 1500, "height": 700})
    tab.until(lambda _: tab.size[0] > 1.4 * before[0])
    assert tab.page.locator("#screen").bounding_box()["width"] > 1480

    tab.page.reload()
    tab.until("Turn 1").press(".").until("Turn 2")
    server.kill()
    tab.page.get_by_text("The link is down").wait_for()
    server.start()
    tab.page.get_by_text("The link is down").wait_for(state="hidden")
    tab.until("Turn 2").press(".").until("Turn 3")


def test_the_mouse_looks_travels_and_works_menus(serve, browser):
    tab = browser(serve().site).sign_in("Ada")
    tab.click("New run").click("First, the tutorial").until("Turn 0")
    x, y = tab.find("@")
    tab.page.mouse.move(*tab.pixel((x + 14, y + 3)))
    tab.until("Door")
    tab.click((x, y + 3)).until("Turn 3")
    assert tab.find("@") == (x, y + 3)
    tab.click("i pack").until("Pack and equipment").click("Esc back").until("o explore")


def test_a_phone_gets_a_narrow_layout_and_touch_controls(serve, browser):
    tab = browser(serve().site, **PHONE).tap("Play").until("Your name")
    tab.page.locator("#typing").fill("Ada")
    tab.until("Ada_").page.get_by_role("button", name="OK").tap()
    tab.tap("New run").tap("First, the tutorial").until("Turn 0")
    assert 44 <= tab.size[0] < 50
    screen, pad = (tab.page.locator(one).bounding_box() for one in ("#screen", "#pad"))
    assert screen["y"] + screen["height"] <= pad["y"] < pad["y"] + pad["height"] <= 664
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390

    tab.page.get_by_role("button", name="south", exact=True).tap()
    x, y = tab.until("Turn 1").find("@")
    tab.tap((x, y + 2)).until("Turn 3")
    tab.page.get_by_role("button", name="pack").tap()
    tab.until("First aid kit")


def test_lines_join_from_cell_to_cell(serve, browser):
    tab = browser(serve().site).sign_in("Ada").click("New run").click("First, the tutorial")
    x, y = tab.until("Turn 0").find("├──────")
    wide, tall = tab.ask("screen.drawn")
    middle = f"{x * wide + wide // 2}, {y * tall + (tall - 1) // 2}"
    for extent in (f"{5 * wide}, 1", f"1, {3 * tall}"):
        pixels = tab.ask(f"[...screen.pen.getImageData({middle}, {extent}).data]")
        (colour,) = set(zip(pixels[::4], pixels[1::4], pixels[2::4], strict=True))
        assert sum(colour) > 200


def test_watching_by_link_needs_no_name_and_chat_goes_both_ways(serve, browser, terminal):
    server = serve()
    ada = terminal("join", server.address, "--name", "Ada", "--new").until("Turn 0")
    anyone = browser(f"{server.site}/watch/Ada").until("Watching Ada")
    ada.send(".")
    anyone.until("Turn 1")

    bob = browser(server.site).sign_in("Bob").until("New run")
    bob.page.goto(f"{server.site}/live")
    bob.page.get_by_role("link", name="Watch").click()
    bob.until("Watching Ada").press("/").until("Say:").page.keyboard.type("<b>left!")
    bob.press("Enter")
    ada.until("<Bob> <b>left!").send("/ok\r")
    bob.until("<Ada> ok")


def test_a_taken_name_asks_for_its_password(serve, browser, terminal):
    server = serve()
    ada = terminal("join", server.address, "--name", "Ada").until("Set a password")
    while "► Set a password" not in ada.text:
        before = ada.text
        ada.send("j").until(lambda text: text != before)  # noqa: B023
    ada.send("\r").until("8 char").send("long enough\r").until("once more")
    ada.send("long enough\r").until("is set")
    tab = browser(server.site).sign_in("Ada").until("has a password")
    tab.page.keyboard.type("wrong guess")
    tab.press("Enter").until("not the password").press("Enter").until("has a password")
    tab.page.keyboard.type("long enough")
    tab.press("Enter").until("Change password").page.reload()
    tab.until("Change password")


def test_pasted_text_is_never_taken_as_moves(serve, browser):
    tab = start(browser(serve().site))
    paste = """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }"""
    tab.page.evaluate(paste, "....")
    tab.press("/").until("Say:").page.evaluate(paste, "hello")
    assert "Turn 0" in tab.until("Say: hello").text


def test_settings_are_kept_in_the_browser_and_text_mode_is_a_live_region(serve, browser):
    tab = start(browser(serve().site))
    tab.page.get_by_role("button", name="Text mode").focus()
    tab.press("Enter").page.get_by_role("log").get_by_text("Floor 1/8").wait_for()
    tab.page.reload()
    tab.page.get_by_role("log").get_by_text("Floor 1/8").wait_for()
    tab.press("O").page.get_by_role("log").get_by_text("Clear floor").wait_for()


def test_the_plain_pages_work_without_scripts_and_keep_names_as_text(serve, browser):
    server, name = serve(), "<i>a/b</i>"
    finished_run(server, name)
    page = browser(f"{server.site}/scores", java_script_enabled=False).page
    page.get_by_role("link", name=name).click()
    assert page.get_by_role("heading", level=1).inner_text() == name
    page.get_by_role("link", name="Killed").click()
    assert f"{name} was killed" in page.locator("pre").inner_text()
    assert page.locator("i").count() == 0
    page.get_by_role("link", name="Daily").click()
    assert re.search(r"\d{4}-\d\d-\d\d", page.get_by_role("heading", level=1).inner_text())


def test_a_replay_plays_by_link_and_nothing_loads_from_elsewhere(serve, browser):
    server = serve()
    tab, asked = browser(f"{server.site}/runs/{finished_run(server)}"), []
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.page.get_by_role("link", name="Watch the replay").click()
    tab.until("Turn [1-9]").press("End").until("Rusher: Killed")
    assert {url.startswith(server.site) for url in asked} == {True}


def test_every_page_has_a_strict_policy_and_cannot_be_framed(serve):
    site = serve().site
    for path in ("", "live", "scores", "daily", "join/x", "static/game.js"):
        policy = urllib.request.urlopen(f"{site}/{path}").headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
    for path in ("players/nobody", "runs/0", "static/..%2Fansi.py"):
        with pytest.raises(urllib.error.HTTPError, match="404"):
            urllib.request.urlopen(f"{site}/{path}")


def test_another_sites_page_cannot_open_a_screen(serve, browser):
    ours, theirs = serve(), serve()
    attempt = """url => new Promise(done => {
        const socket = new WebSocket(url);
        socket.onopen = () => done("opened");
        socket.onerror = () => done("refused");
    })"""
    url = f"ws://{ours.address}/screen"
    assert browser(f"{theirs.site}/healthz").page.evaluate(attempt, url) == "refused"
    assert browser(f"{ours.site}/healthz").page.evaluate(attempt, url) == "opened"


def test_a_page_counts_against_the_towers_limits_and_bans(serve, browser):
    server = serve(QUICK + "limits.connections = 1")
    first = browser(server.site).sign_in("Ada").until("New run")
    browser(server.site).page.get_by_text("The tower is full").wait_for()
    assert server.admin("ban", "Ada").returncode == 0
    first.page.get_by_text("banned").wait_for()


def test_a_local_game_opens_in_the_default_browser_and_is_private(terminal, browser, tmp_path):
    opener = tmp_path / "opener"
    opener.write_text(f"#!{sys.executable}\nimport sys\nprint('Opened', sys.argv[1])\n")
    opener.chmod(0o755)
    game = terminal("play", "--browser", "--seed", 1, env={"BROWSER": str(opener)})
    url = re.search(r"Opened (\S+)", game.until(r"Opened \S+\n").text)[1]
    browser(url.partition("#")[0]).page.get_by_text("private game").wait_for()
    tab = browser(url).until("Turn 0").press(".").until("Turn 1")
    tab.page.reload()
    tab.until("Turn 1").press("Q").until("Quit").press("Enter")
    assert game.exit_status() == 0
    terminal("play").until("Turn 1")


def test_the_page_takes_the_shortcuts_that_are_bound_and_saves_no_flag(terminal, browser, home):
    home.mkdir(exist_ok=True)
    (settings := home / "settings.toml").write_text('[keys]\nwait = ["f5", "ctrl+f", "alt+left"]')
    game = terminal("play", "--browser", "--seed", 1, "--language", "es", env={"BROWSER": "true"})
    tab = browser(re.search(r"http://\S+", game.until(r"http://\S+\s").text)[0]).until("Turno 0")
    for turn, key in enumerate(["F5", "Control+f", "Alt+ArrowLeft"], 1):
        tab.press(key).until(f"Turno {turn}")
    tab.press("Escape").click("Ajustes").until("◄").press("ArrowRight").until("WASD")
    game.until(lambda text: "wasd" in settings.read_text())
    assert "language" not in settings.read_text()


def test_a_second_tab_changing_a_setting_does_not_lose_the_first_ones_name(serve, browser):
    site = serve().site
    first = browser(site).until("► Play")
    second = Tab(first.page.context.new_page(), [])
    second.page.goto(site)
    second.until("► Play")
    first.sign_in("Ada").until("New run")
    second.click("Settings").click("Key layout").until("WASD")
    first.page.reload()
    first.until("New run").click("Settings").until("WASD")


def test_repeats_of_a_held_key_do_not_pile_up_behind_a_slow_link(serve, browser):
    tab = start(browser(serve().site))
    tab.page.evaluate("""() => {
        for (let n = 0; n < 20; n++) {
            const event = new KeyboardEvent("keydown", { key: ".", repeat: n > 0, bubbles: true });
            document.body.dispatchEvent(event);
        }
    }""")
    assert re.search(r"Turn 1\b", tab.until("Turn 1").press("c").until("Crouched").text)


def test_a_watch_link_from_elsewhere_asks_before_it_shows_the_players_name(
    serve, browser, terminal
):
    server = serve()
    terminal("join", server.address, "--name", "Eve", "--new").until("Turn 0")
    tab = browser(server.site).sign_in("Ada").until("New run")
    tab.page.goto(f"{server.site}/watch/Eve")
    tab.until("be seen as Ada").press("Enter").until("Watching Eve")


def test_a_window_that_shrinks_to_as_many_cells_is_redrawn(serve, browser):
    tab = browser(serve().site, viewport={"width": 720, "height": 445}).until("► Play")
    tab.page.set_viewport_size({"width": 640, "height": 397})
    tab.until(lambda _: tab.page.locator("#screen").bounding_box()["width"] <= 640)


def test_the_list_of_places_to_go_opens_and_one_key_waits(serve, browser):
    tab = browser(serve().site).sign_in("Ada")
    tab.click("New run").click("First, the tutorial").until("Turn 0")
    tab.press("G").until("Go to").click("Esc back").until(lambda text: "Go to" not in text)
    tab.press("R").until("Turn 30")
