"""Settings, key layouts, the mouse, text mode and the narrow layout."""

import pytest
from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy, item
from walkup_client.ui.cells.layout import NARROWEST
from walkup_client.ui.input.keys import DEFAULT_BINDINGS, Keymap
from walkup_client.ui.state.preferences import Preferences

ROOM = "@........\n.........\n....!...."


def room(drawing=ROOM, **legend):
    return drawn_pack(drawing, **{"!": item("doughnut")} | legend)


def where(desk, text):
    rows = desk.text.split("\n")
    return next((row.index(text), y) for y, row in enumerate(rows) if text in row)


def at(desk, text, dx=0, dy=0):
    x, y = where(desk, text)
    return f"{x + dx},{y + dy}"


@pytest.mark.parametrize("preset", ["vi", "wasd", "numpad"])
def test_every_layout_gives_each_intent_keys_of_its_own_and_needs_no_dead_key(preset):
    bindings = Keymap(preset).bindings
    keys = [key for one in bindings.values() for key in one]
    assert all(bindings[intent] for intent in DEFAULT_BINDINGS)
    assert len(keys) == len(set(keys))
    assert not set(keys) & set("^`~´¨'\"")


@pytest.mark.parametrize("intent", sorted(set(DEFAULT_BINDINGS) - {"fire"}))
def test_any_key_can_be_rebound_and_whatever_had_it_keeps_one(intent):
    keys = Keymap("vi", Keymap().rebound(intent, "f"))
    assert keys.intent("f") == intent
    assert keys.intent(keys.bindings["fire"][0]) == "fire"


def test_confirming_cannot_be_lost():
    assert Keymap("vi", {"fire": ("enter",)}).intent("enter") == "confirm"


async def test_a_rebound_key_works_at_once_and_help_shows_it(desk):
    game = await desk(room())
    await game.press("esc")
    await game.choose("Settings")
    await game.press("right")
    await game.choose("Keys")
    await game.press("enter", "ü", "esc", "esc", "d", "?")
    assert game.view.at == (2, 1)
    assert "ü     fire at" in game.text
    assert "q w e" in game.text


async def test_without_animation_a_shot_has_no_beats(desk):
    game, beats = await desk(room("@...g", g=enemy("bruiser", "e"))), []
    for speed in ("slow", "normal", "off"):
        game.app.context.prefer(Preferences(animation=speed))
        await game.press("f")
        beats.append(max((one.seconds for one in game.app.outlook.animation), default=0))
    assert beats[0] > beats[1] > beats[2] == 0


async def test_a_click_travels_and_a_hover_explains(desk):
    game = await desk(room())
    await game.press("hover:" + at(game, "@", 4, 2))
    assert "Heals 5" in game.text
    await game.press("click:" + at(game, "@", 6, 0))
    assert (game.view.at, "Heals 5" in game.text) == ((7, 1), False)


async def test_a_click_chooses_a_target_and_then_fires_and_in_a_fight_takes_one_step(desk):
    game = await desk(
        room("@...g\n.....\n.....\n....h", g=enemy("bruiser", "e"), h=enemy("bruiser", "e"))
    )
    await game.press("click:" + at(game, "@", 4, 3))
    assert (game.app.outlook.target.at, game.view.turn) == ((5, 4), 0)
    await game.press("click:" + at(game, "@", 4, 3), ".", ".")
    assert game.view.kit.worn["sidearm"].count == 11
    game.app.outlook.animation.clear()
    await game.press("click:" + at(game, "@", 0, 3))
    assert game.view.at == (1, 2)


async def test_a_click_selects_in_either_list_of_the_pack_and_an_empty_row_does_nothing(desk):
    game = await desk(room())
    await game.press("i")
    await game.press("click:" + at(game, "Gadget"))
    await game.press("click:" + at(game, "First aid"))
    assert (game.screen, game.view.turn) == ("PackScreen", 0)
    await game.press("click:" + at(game, "Sidearm"))
    await game.press("click:" + at(game, "Sidearm"))
    assert "sidearm" not in game.view.kit.worn


@pytest.mark.parametrize(
    "key", ["click:", "click:-1,2", "click:9999,9999", "hover:0,0", "hover:²,1", "do:", "paste:"]
)
async def test_a_pointer_that_is_nowhere_does_nothing(desk, key):
    game = await desk(room())
    before = game.text
    await game.press(key)
    assert game.text == before


async def test_text_mode_says_only_what_is_new_and_lists_what_is_in_view(desk):
    game = await desk(room("@..+.\n.....\n..!.g", g=enemy("lookout", "e")))
    game.app.context.prefer(replace(game.app.context.preferences, text_mode=True))
    first = game.app.speak()
    assert "You see a lookout." in first
    assert all(line.isascii() and "@" not in line for line in first)
    assert game.app.speak() == []

    await game.press("V", "I", "O")
    assert game.app.speak()[:3] == [
        "Lookout: 2 south 4 east, unaware, not facing you, health 7/7, 85% to hit.",
        "Doughnut: 2 south 2 east.",
        "Door: 3 east.",
    ]
    await game.press("esc")
    assert "> Back to the game" in game.app.speak()
    await game.press("down")
    assert game.app.speak() == ["> Settings"]


@pytest.mark.parametrize("keys", ["", "i", "x", "m", "M", "?", "t", "Q"])
async def test_the_narrow_layout_keeps_every_box_whole(desk, keys):
    game = await desk(size=NARROWEST)
    await game.press(*keys)
    text = game.text
    assert "This window" not in text
    assert keys or all(one in text for one in ("Floor 1", "Turn 0", "30/30", "Lookout", "@"))
    rows = text.split("\n")
    for top, row in enumerate(rows):
        if "┌─ " in row:
            right = row.rindex("┐")
            bottom = next(y for y in range(top, len(rows)) if rows[y][right : right + 1] == "┘")
            assert {one[right] for one in rows[top + 1 : bottom]} == {"│"}


async def test_a_key_known_to_be_held_stops_counting_once_an_enemy_appears(desk):
    game = await desk(room("@" + "." * 12 + "g", g=enemy("lookout", "e")))
    await game.press("right", *["held:right"] * 9)
    assert (game.view.at, len(game.view.having_role("enemy"))) == ((6, 1), 1)
