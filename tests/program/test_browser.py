"""The game and the pages in real Chromium."""

import json
import re
import sys
import urllib.error
import urllib.request

import pytest

from tests.program.test_serve import certify
from tests.support.browser import PHONE, Tab, climb
from tests.support.nginx import behind_nginx
from tests.support.packs import plain_lobby, serving
from tests.support.terminal import QUICK, walkup


def finished_run(server, name="Rusher", seed=3):
    played = walkup("bot", server.address, "--style", "random", "--seed", seed, "--name", name)
    assert played.returncode == 0, played.stderr
    return json.load(urllib.request.urlopen(f"{server.site}/api/scores"))["endings"][0]["id"]


def test_it_plays_resizes_remembers_and_reconnects(serve, browser):
    server = serve()
    tab = browser(server.site).start().press(".").until("Turn 1")
    tab.page.set_viewport_size({"width": 1500, "height": 700})
    tab.until_so("renderer.pen.canvas.width === 1500")

    tab.page.reload()
    tab.until("Turn 1").press(".").until("Turn 2")
    server.kill()
    tab.page.get_by_text("The link is down").wait_for()
    server.start()
    tab.page.get_by_text("The link is down").wait_for(state="hidden")
    tab.until("Turn 2").press(".").until("Turn 3")


def test_the_mouse_looks_without_asking_the_tower_and_travels_and_works_menus(serve, browser):
    tab = browser(serve().site).click("Learn to play").until("Turn 0")
    x, y = tab.at_rest().at
    tab.ask("connection.send = () => { throw new Error('It asked the tower.') }")
    tab.page.mouse.move(*tab.pixel((x + 7, y + 3)))
    tab.page.locator("#tooltip").get_by_text("Door").first.wait_for()
    tab.page.mouse.wheel(0, 200)
    tab.until_so("renderer.camera.size < 50").ask("delete connection.send")
    tab.click((x, y + 3)).until("Turn 3")
    assert tab.at == (x, y + 3)
    tab.click("Pack").until("Pack and equipment").click("Back").until("Explore")


def test_one_click_starts_a_run_and_the_mouse_alone_reaches_the_second_floor(
    serve, browser, tmp_path
):
    server = serve(serving(plain_lobby(tmp_path / "plain", guarded=True)) + QUICK)
    climb(browser(server.site), Tab.click)


def test_under_a_path_behind_nginx_it_plays_and_every_link_holds(serve, browser, tmp_path):
    certify(tmp_path)
    server = serve(QUICK + 'web.proxies = ["127.0.0.1"]')
    run = finished_run(server)
    with behind_nginx(server, tmp_path, under_a_path=True) as site:
        home = f"{site}/games/walkup/"
        tab = browser(home, ignore_https_errors=True).click("Play now").until("Turn 0")
        tab.press(".").until("Turn 1").page.reload()
        tab.until("Turn 1").page.wait_for_selector("#game:not(.loading)")
        assert tab.ask("renderer.floor.lit.view.number(...view.at)") > 0
        tab.press("Escape").click("lobby").click("Replays").click("Rusher").until("Rusher x1")
        tab.page.wait_for_url(f"{home}replay/{run}")
        links = tab.page.locator("nav a").evaluate_all("all => all.map(one => one.href)")
        assert links == [home + path for path in ("", "", "live", "scores", "daily")]
        tab.page.get_by_role("link", name="Scores").click()
        tab.page.get_by_role("link", name="Rusher").wait_for()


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


def test_text_with_no_key_event_fills_a_field_and_is_never_taken_as_moves(serve, browser):
    tab = browser(serve().site).click("Play under a name").until("Your name")
    tab.page.keyboard.insert_text("Zoë 漢")
    tab.press("Enter").until("Zoë 漢").click("New run").click("Walk up").click("Start")
    tab.until("Turn 0").page.keyboard.insert_text("....")
    tab.press("/").until("Say:").page.keyboard.insert_text("olé 🎉")
    assert "Turn 0" in tab.press("Enter").until("<Zoë 漢> olé 🎉").text


def test_what_is_typed_before_its_field_is_there_or_after_a_click_goes_into_it(serve, browser):
    tab = browser(serve().site).start()
    tab.page.evaluate("""() => {
        for (const key of "/hullo there") {
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        }
    }""")
    tab.until("Say:").page.mouse.click(*tab.pixel(tab.at))
    tab.page.keyboard.type("!")
    assert tab.page.get_by_role("textbox").input_value() == "hullo there!"
    assert "Turn 0" in tab.press("Enter").until("<Ada> hullo there!").text


def test_tab_moves_through_a_menu_and_the_arrows_take_the_focus_along(serve, browser):
    tab = browser(serve().site).until("Play now")
    focused = tab.page.locator(":focus")
    tab.press("ArrowDown").until(lambda _: focused.inner_text() == "Learn to play")
    assert tab.press("Tab") and focused.inner_text() == "Play under a name"
    tab.press("Enter").until("Your name")
    assert focused.get_attribute("autocomplete") == "username"


def test_keys_scroll_a_page(serve, browser):
    tab = browser(serve().site).start().press("?").until("What is what")
    body = tab.page.locator(".document .body")
    tab.press("j").until(lambda _: 0 < body.evaluate("one => one.scrollTop") < 100)
    left = "one => one.scrollHeight - one.scrollTop - one.clientHeight"
    tab.press("End").until(lambda _: body.evaluate(left) < 2)
    tab.press("Home").until(lambda _: body.evaluate("one => one.scrollTop") == 0)


def test_settings_are_kept_in_the_browser_and_text_mode_is_a_live_region(serve, browser):
    tab = browser(serve().site).start()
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


def test_a_replays_timeline_is_dragged_and_keeps_its_place_on_a_reload(serve, browser):
    server = serve()
    tab = browser(f"{server.site}/replay/{finished_run(server)}").until("Turn [1-9]")
    box, mouse = tab.page.get_by_role("slider").bounding_box(), tab.page.mouse
    mouse.move(box["x"] + 10, middle := box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"] / 2, middle, steps=8)
    mouse.up()
    seq = tab.until("paused (49|50|51)%").until_so("!connection.isBusy").ask("view.seq")
    tab.page.reload()
    assert tab.until("paused (49|50|51)%").ask("view.seq") == seq


def test_the_plain_pages_follow_the_settings_and_a_long_name_does_not_widen_them(serve, browser):
    server = serve()
    tab = browser(server.site, **PHONE).start("W" * 20).press("Escape").click("Settings")
    tab.click("Palette: next").until("Light").click("Language: previous").until("Ajustes")
    other = tab.page.context.new_page()
    for path in ("live", "players/" + "W" * 20):
        other.goto(f"{server.site}/{path}")
        assert "W" * 20 in other.inner_text("main")
        assert other.evaluate("({...document.documentElement.dataset})") == {"palette": "light"}
        assert other.evaluate("document.documentElement.lang") == "es"
        assert other.evaluate("document.documentElement.scrollWidth") == 390


def test_a_name_and_settings_that_a_released_page_stored_are_kept(serve, browser):
    tab = browser(serve().site).sign_in("Ada").until("New run")
    token = json.loads(tab.page.evaluate("localStorage['walkup / memory']"))["token"]
    preferences = {"preset": "wasd", "palette": "red_green", "ascii": True, "colours": "16"}
    stored = {"name": "Ada", "token": token, "preferences": preferences}
    tab.page.evaluate("text => { localStorage['walkup / memory'] = text }", json.dumps(stored))
    tab.page.reload()
    tab.until("Ada").click("Settings").until("WASD").until("Red-green").click("Blood: next")
    kept = lambda _: json.loads(tab.page.evaluate("localStorage['walkup / memory']"))  # noqa: E731
    tab.until(lambda _: kept(_) == stored | {"preferences": preferences | {"blood": False}})


def test_a_page_from_before_an_upgrade_loads_itself_anew(serve, browser):
    server = serve()
    tab = browser(server.site).start()
    tab.ask("""(() => {
        const send = connection.send.bind(connection);
        connection.send = (message) => send({ ...message, version: "older" });
        window.isOld = true;
    })()""")
    with tab.page.expect_navigation():
        server.kill()
        server.start()
    assert tab.until("Turn 0").page.evaluate("window.isOld") is None


def test_every_page_has_a_strict_policy_and_cannot_be_framed(serve):
    site = serve().site
    for path in ("", "live", "scores", "daily", "join/x", "static/main.js"):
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
    assert "Play again" not in tab.until("you can close this tab").text
    terminal("play").until("Turn 1")


def test_the_page_takes_the_shortcuts_that_are_bound_and_saves_no_flag(terminal, browser, home):
    home.mkdir(exist_ok=True)
    (settings := home / "settings.toml").write_text('[keys]\nwait = ["f5", "ctrl+f", "alt+left"]')
    game = terminal("play", "--browser", "--seed", 1, "--language", "es", env={"BROWSER": "true"})
    tab = browser(re.search(r"http://\S+", game.until(r"http://\S+\s").text)[0]).until("Turno 0")
    for turn, key in enumerate(["F5", "Control+f", "Alt+ArrowLeft"], 1):
        tab.press(key).until(f"Turno {turn}")
    tab.press("Escape").click("Ajustes").until("Vi ").press("ArrowRight").until("WASD")
    game.until(lambda text: "wasd" in settings.read_text())
    assert "language" not in settings.read_text()


def test_a_second_tab_changing_a_setting_does_not_lose_the_first_ones_name(serve, browser):
    site = serve().site
    first = browser(site).until("Play now")
    second = Tab(first.page.context.new_page(), [])
    second.page.goto(site)
    second.until("Play now")
    first.sign_in("Ada").until("New run")
    second.click("Settings").click("Key layout: next").until("WASD")
    first.page.reload()
    first.until("New run").click("Settings").until("WASD")


def test_repeats_of_a_held_key_do_not_pile_up_behind_a_slow_link(serve, browser):
    tab = browser(serve().site).start()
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


def test_the_list_of_places_to_go_opens_and_one_key_waits(serve, browser):
    tab = browser(serve().site).sign_in("Ada")
    tab.click("New run").click("First, the tutorial").until("Turn 0")
    tab.press("G").until("Travel there|nothing here").click("Back").until("Explore")
    tab.press("R").until("Turn 30")


def test_the_browsers_shortcuts_and_a_middle_click_do_nothing_in_the_game(serve, browser):
    tab = browser(serve().site).start().at_rest()
    tab.page.evaluate("""() => {
        for (const keys of [{ key: "s", altKey: true }, { key: "i", ctrlKey: true }]) {
            document.body.dispatchEvent(new KeyboardEvent("keydown", { ...keys, bubbles: true }));
        }
    }""")
    tab.page.mouse.click(*tab.pixel(tab.at), button="middle")
    assert "Turn 0" in tab.press("/").until("Say:").text
    assert not tab.ask("view.vitals.sprinting")


def test_a_right_click_leaves_a_menu_and_a_new_language_reaches_the_top_bar(serve, browser):
    tab = browser(serve().site).click("Settings").until("Language")
    tab.page.get_by_role("button", name="Language: ").first.click()
    tab.page.get_by_role("link", name="Jugar").wait_for()
    tab.page.get_by_role("heading", name="Ajustes").click(button="right")
    tab.page.get_by_role("dialog").wait_for(state="hidden")
