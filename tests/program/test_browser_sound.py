"""The page's sounds: how loud each is, when it may begin, and what sets it off."""

from tests.support.packs import plain_lobby, serving
from tests.support.terminal import QUICK
from tools.sounds import level_of, rendered

GUNS = ("pistol", "heavy", "automatic", "shotgun", "rifle")
STEPS = ("soft", "hard", "wood", "metal", "wet", "glass", "gravel")
_LISTEN = """(() => {
    const { synthesiser } = player.audio, play = synthesiser.play.bind(synthesiser);
    window.heard = [];
    synthesiser.play = (name, how) => [window.heard.push([name, how.pan]), play(name, how)];
})()"""


def test_each_sound_is_heard_none_clips_and_guns_are_over_steps_and_steps_over_the_bed(
    serve, browser
):
    sounds = rendered(browser(f"{serve().site}/live").page)
    levels = {name: level_of(sound) for name, sound in sounds.items()}
    assert {name for name, one in levels.items() if one.peak > -1 or one.loudest < -48} == set()
    assert len(set(sounds.values())) == len(sounds)
    guns, steps = ([levels[name].loudest for name in names] for names in (GUNS, STEPS))
    assert min(guns) > max(steps) + 8
    assert min(guns) > levels["silenced"].loudest + 4
    assert min(steps) > levels["bed_calm"].loudest
    assert levels["bed_hot"].loudest > levels["bed_calm"].loudest + 3
    left, right = (level_of(sounds["pistol_on_the_left"], side).loudest for side in (0, 1))
    assert left > right + 10


def test_there_is_no_sound_before_a_gesture_and_mute_and_volume_are_kept(serve, browser, terminal):
    server = serve()
    terminal("join", server.address, "--name", "Eve", "--new").until("Turn 0")
    tab = browser(f"{server.site}/watch/Eve").until("Watching Eve")
    assert tab.ask("player.audio") is None
    tab.press("Escape").until_so("player.audio?.context.state === 'running'")
    tab.click("Settings").click("Volume: previous").until("50%").click("Back")
    tab.click("Turn the sound off").until_so("player.audio.context.state === 'suspended'")
    tab.page.reload()
    tab.until("Watching Eve").press("Escape").click("Settings").until("50%")
    assert tab.ask("player.audio") is None


def test_a_step_sounds_of_its_floor_and_a_shot_of_its_gun_from_where_it_is(
    serve, browser, tmp_path
):
    server = serve(serving(plain_lobby(tmp_path / "plain", guarded=True)) + QUICK)
    tab = browser(server.site).click("Play now").until("Turn 0")
    tab.until_so("player.audio?.context.state === 'running'").ask(_LISTEN)
    assert tab.press("l").until("Turn 1").page.evaluate("heard[0]") == ["hard", 0]
    while not any(name == "hit" for name, _ in tab.at_rest().page.evaluate("heard")):
        tab.press("f")
    pans = dict(tab.page.evaluate("heard.reverse()"))
    assert pans["pistol"] == 0
    assert pans["hit"] < 0
