"""Guards who were standing somewhere when last seen."""

import pytest

from tests.support.build_screens import in_language, prose
from tests.support.drawn import drawn_pack, enemy
from walkup_client.ui.state.posts import Posts

CORNER = """
    .#####
    .#####
    .#####
    @...g.
"""
TO_THE_CORRIDOR = ("x", *"jjjll", "enter")


async def round_the_corner(desk):
    ui = await desk(drawn_pack(CORNER, g=enemy("camera", "e")))
    await ui.press("k", "k", "k")
    assert not ui.app.run.enemies()
    return ui


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "camera, at the ? 4 south-east"), ("es", "en el ? a 4 al sureste")],
)
async def test_a_way_that_is_watched_from_out_of_sight_names_the_guard(desk, language, words):
    ui = await round_the_corner(desk)
    await (await in_language(ui, language) if language == "es" else ui).press(*TO_THE_CORRIDOR)
    assert (words in prose(ui), "···?" in ui.text) == (True, True), ui.text


async def test_a_post_is_explained_and_is_forgotten_once_it_is_in_sight(desk):
    ui = await round_the_corner(desk)
    await ui.press("x", *"llll", *"jjj")
    assert "You last saw" in prose(ui)
    await ui.press("esc", *"jjj")
    assert not ui.app.run.posts.kinds(ui.view)


async def test_with_no_post_remembered_it_says_that_it_is_somebody_seen_earlier(desk):
    ui = await round_the_corner(desk)
    ui.app.run.posts = Posts()
    await ui.press(*TO_THE_CORRIDOR)
    assert "seen earlier may be watching the way. Go step by step" in prose(ui)
