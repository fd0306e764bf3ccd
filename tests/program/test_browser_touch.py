"""The game on a phone, as Chromium emulates one."""

import pytest

from tests.support.browser import PHONE, SIDEWAYS, Tab, climb
from tests.support.packs import plain_lobby, serving
from tests.support.terminal import QUICK

BOTH_WAYS = pytest.mark.parametrize("phone", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
_MISFITS = """() => [...document.querySelectorAll("button, a, input")].flatMap((one) => {
    const box = one.getBoundingClientRect(), name = one.ariaLabel ?? one.textContent;
    const scrolls = one.closest(".body, #enemies");
    if (!one.checkVisibility({ visibilityProperty: true }) || one.id === "spoken") return [];
    const isCut = box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    const overflows = one.scrollWidth > one.clientWidth + 1 && one.matches("button");
    return Math.min(box.width, box.height) < 43.5 || overflows || (isCut && !scrolls) ? [name] : [];
})"""


def fingers(tab, *paths):
    """Each finger goes from one place on the screen to another."""
    session = tab.page.context.new_cdp_session(tab.page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 4]):
        points = [
            {"x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4, "id": number}
            for number, ((x, y), (to_x, to_y)) in enumerate(paths)
        ]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_taps_alone_reach_the_second_floor_from_the_front_page(serve, browser, tmp_path):
    server = serve(serving(plain_lobby(tmp_path / "plain", guarded=True)) + QUICK)
    climb(browser(server.site, **PHONE), Tab.tap)


def test_a_first_tap_explains_a_second_acts_and_the_tutorial_says_so(serve, browser):
    tab = browser(serve().site, **PHONE).tap("Learn to play").until("tap a tile twice")
    assert "(+)" not in tab.text
    x, y = tab.at
    assert "Turn 0" in tab.tap((x, y + 2)).until("Tap again").at_rest().text
    assert tab.tap((x, y + 2)).until("Turn 2").at == (x, y + 2)

    tab.tap((x + 1, y + 2)).tap((x + 1, y + 2)).until("Turn 3")
    assert tab.tap((x + 2, y + 2)).until("Turn 4").at == (x + 2, y + 2)
    assert tab.tap("south").until("Turn 5").at[1] == y + 3


def test_a_pinch_zooms_and_a_drag_looks_about_until_the_next_step(serve, browser):
    tab = browser(serve().site, **PHONE).tap("Learn to play").until("Turn 0").at_rest()
    size = tab.ask("renderer.camera.size")
    fingers(tab, ((170, 250), (150, 250)), ((210, 250), (230, 250)))
    assert tab.ask("renderer.camera.size") > 1.4 * size
    before = tab.pixel(tab.at)
    fingers(tab, ((100, 200), (220, 200)))
    assert tab.pixel(tab.at)[0] == pytest.approx(before[0] + 120, abs=2)
    assert "Turn 0" in tab.text
    assert tab.tap("wait a turn").until("Turn 1").pixel(tab.at)[0] == pytest.approx(195, abs=2)


def test_a_tap_on_a_button_counts_straight_after_a_flick(serve, browser):
    tab = browser(serve().site, **PHONE).tap("Learn to play").until("Turn 0").at_rest()
    for turn in range(1, 4):
        fingers(tab, ((100, 200), (220, 200)))
        tab.tap("wait a turn").until(f"Turn {turn}")


@BOTH_WAYS
def test_every_control_is_44_pixels_and_none_is_cut_off(serve, browser, phone):
    tab = browser(serve().site, **phone, locale="es")
    journey = [
        ("Jugar con un nombre", "Tu nombre"),
        ("Escape", "Jugar ya"),
        ("Jugar ya", "Salud"),
        *(("i", "Botiquín"), ("Escape", "Más…"), ("z", "Enter|Intro|Elegir"), ("Escape", "Más…")),
        *(("x", "Ir allí"), ("Escape", "Más…"), ("/", "Enviar"), ("Escape", "Más…")),
        *(("Escape", "Ajustes"), ("Ajustes", "Volumen"), ("Escape", "Más…"), ("m", "Planta")),
    ]
    tab.until("Jugar ya")
    for control, then in journey:
        assert tab.page.evaluate(_MISFITS) == [], control
        assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        (tab.tap if len(control) > 6 else tab.press)(control).until(then).at_rest()


def test_the_controls_use_the_words_of_the_game_and_more_reaches_everything(serve, browser):
    tab = browser(serve('packs = ["undercroft"]\n' + QUICK).site, **PHONE).tap("Play now")
    tab.until("Turn 0").at_rest()
    while tab.page.locator("[role=dialog]").count():
        tab.tap("Later").at_rest()
    assert "Attack" in tab.text
    assert "Fire" not in tab.text
    tab.tap("More").tap("Past messages").until("Messages")


def test_fire_and_the_pack_stay_under_the_thumb_as_the_other_buttons_change(serve, browser):
    tab = browser(serve().site, **PHONE).tap("Learn to play").until("Turn 0").at_rest()
    places, sets = set(), set()
    for key in ("c", "s", "s"):
        fixed = tab.page.locator("#actions :is([data-id=fire], [data-id=pack])").all()
        places.add(str([one.bounding_box() for one in fixed]))
        sets.add(before := tab.page.locator("#actions").inner_text())
        tab.press(key).until_so(f"document.getElementById('actions').innerText !== {before!r}")
    assert (len(places), len(sets)) == (1, 3)


@pytest.mark.parametrize("locale", ["en", "es"])
def test_each_link_of_the_top_bar_takes_one_line(serve, browser, locale):
    tab = browser(serve().site, **PHONE, locale=locale).until("Play now|Jugar ya")
    lines = tab.page.locator("nav a").evaluate_all("""(links) => links.map((one) => {
        const range = document.createRange();
        range.selectNodeContents(one);
        return range.getClientRects().length;
    })""")
    assert lines == [1] * 5
