"""A browser that is borrowed, reloaded, or loses its tower."""

import re
import signal

from tests.support.terminal import QUICK

PASSWORD = "open sesame"


def enter(tab, prompt, text):
    tab.until(prompt).page.keyboard.type(text)
    return tab.press("Enter")


def with_password(tab, name="Ada"):
    tab.sign_in(name).click("Set a password")
    enter(enter(tab, "8 characters", PASSWORD), "once more", PASSWORD)
    return tab.until("password is set").press("Enter")


def test_after_signing_out_nothing_that_the_browser_kept_gets_back_in(serve, browser):
    tab = with_password(browser(serve().site))
    kept = tab.page.evaluate("JSON.stringify(localStorage)")
    tab.click("Sign out").until("your password").press("Enter").until("Play now")
    tab.page.reload()
    enter(tab.sign_in("Ada"), "has a password", "a guess").until("not the password").press("Enter")
    enter(tab, "has a password", PASSWORD).click("Sign out").until("your password").press("Enter")
    tab.until("Play now").page.evaluate(
        "kept => Object.assign(localStorage, JSON.parse(kept))", kept
    )
    tab.page.reload()
    tab.until("has a password")


def test_a_password_manager_can_tell_whose_password_is_asked_for_and_fill_it(serve, browser):
    server = serve()
    with_password(browser(server.site))
    tab = browser(server.site).sign_in("Ada").until("has a password")
    assert tab.page.locator("form [autocomplete=username]").input_value() == "Ada"
    field = tab.page.locator("form [type=password][autocomplete=current-password]")
    field.evaluate("(one, text) => { one.value = text; one.form.requestSubmit() }", PASSWORD)
    tab.until("Change password")


def test_too_many_passwords_are_refused_at_once_with_the_wait(serve, browser):
    server = serve(QUICK + 'web.proxies = ["127.0.0.1"]\nlimits.wrong_passwords_per_minute = 2\n')
    with_password(browser(server.site))
    tab = browser(server.site).sign_in("Ada")
    for _ in range(2):
        enter(tab, "has a password", "a guess").until("not the password").press("Enter")
    enter(tab, "has a password", PASSWORD).until(r"again in \d+ s")


def test_a_watcher_outlasts_a_restart_and_a_reload_keeps_chat(serve, browser):
    server = serve()
    player = browser(server.site).start()
    watcher = browser(f"{server.site}/watch/ada").until("Watching Ada")
    server.kill()
    player.page.get_by_text("The link is down").wait_for()
    server.start()
    player.page.get_by_text("The link is down").wait_for(state="hidden")
    player.until("Turn 0").press(".").until("Turn 1")
    watcher.until("Turn 1")

    enter(player.press("/"), "Say:", "hello").until("<Ada> hello").page.reload()
    player.until("<Ada> hello")


def test_keys_pressed_while_the_tower_hangs_are_dropped_and_the_page_says_so(serve, browser):
    server = serve()
    tab = browser(server.site).start()
    server.process.send_signal(signal.SIGSTOP)
    try:
        tab.press(*"......").page.get_by_text("Waiting for the tower").wait_for()
    finally:
        server.process.send_signal(signal.SIGCONT)
    tab.until("Turn 1").page.get_by_text("Waiting for the tower").wait_for(state="hidden")
    assert re.search(r"Turn 1\b", tab.press("c").until("Crouched").text)
