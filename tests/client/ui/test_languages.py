"""Every screen in Spanish and in a made-up language, which shows up text that no file holds."""

import re
from pathlib import Path

import pytest

import walkup_client.words
from tests.support.drawn import drawn_pack, enemy
from tests.support.screens import walk
from tests.support.towers import Desk
from walkup_client.displays.cells.hud.layout import NARROWEST, SMALLEST
from walkup_client.ui.app import App
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.screen import Screen
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.preferences import Preferences
from walkup_client.words import load_words
from walkup_protocol.messages import Audience, Watch
from walkup_server.content.loader import built_in
from walkup_server.view.catalogue import describe
from walkup_shared.language.templates import BLANK, Words, flattened, stem
from walkup_shared.toml_files import read_table

SPANISH = Path(walkup_client.words.__file__).with_name("es.toml")
ABSTRACT = {
    "CardScreen",
    "ChoiceScreen",
    "FormScreen",
    "MapScreen",
    "PageScreen",
    "TileCursor",
    "_Aiming",
}


def descendants(kind):
    return {name for one in kind.__subclasses__() for name in (one.__name__, *descendants(one))}


@pytest.mark.parametrize("size", [SMALLEST, NARROWEST])
async def test_every_screen_takes_its_words_from_a_file_and_keeps_them_in_its_box(hosted, size):
    screens = await walk(hosted, "xx", size)
    assert descendants(Screen) - ABSTRACT - {one.name for one in screens} == set()
    for text in (one.text for one in screens):
        # A link is not words.
        bare = re.sub(r"walkup join|\S*//\S*|\b[0-9a-z]{12,}\b", "", text)
        assert re.findall(r"[A-Za-z]{3,}", bare) == [], text
        assert_boxes_whole(text)


async def test_spanish_fits_every_screen(hosted):
    for text in [one.text for one in await walk(hosted, "es", SMALLEST)]:
        assert_boxes_whole(text)
        assert "{" not in text.replace("}", "")
        assert "…" not in text, text


def assert_boxes_whole(text):
    rows = text.split("\n")
    boxes = [(y, found) for y, row in enumerate(rows) for found in re.finditer("┌─ [^┌]*?┐", row)]
    for top, found in boxes[-1:] if len(boxes) == 1 else ():
        right = found.end() - 1
        edge = "".join(row[right : right + 1] or " " for row in rows[top + 1 :])
        assert re.match("│+┘", edge), text


def test_spanish_has_every_word_with_the_same_blanks():
    for english, spanish in (
        (load_words(), dict(flattened(read_table(SPANISH)))),
        built_in().words.values(),
    ):
        wanted = {stem(key) for key in english if not key.startswith(("art.", "game.id"))}
        assert wanted - set(map(stem, spanish)) == set()
        for key in english.keys() & spanish.keys():
            blanks = [
                {blank[2] for blank in BLANK.finditer(one[key])} for one in (spanish, english)
            ]
            assert blanks[0] <= blanks[1] | {"count"}, key


def test_gender_plurals_and_contractions():
    say = Words(describe(built_in(), "es").words)
    assert say("note.you_miss", target="kind.lookout", chance=5).count(" al vigía") == 1
    assert [
        say("note.you_vaulted", what=f"terrain.{one}").split()[-2] for one in ("table", "desk")
    ] == ["la", "el"]
    assert (
        len({say("note.you_hit", target="kind.dog", damage=1, chance=1, count=n) for n in (1, 2)})
        == 2
    )


async def test_two_players_in_one_run_each_read_their_own_and_can_change_it(hosted):
    await hosted.open(drawn_pack("@...g", g=enemy("lookout", "e")))
    ann = await hosted.player("ann")
    bob = await hosted.visit("bob", language="es")
    await bob.ask(Watch("ann"), Audience)
    desks = [
        Desk(App(Context(one, load_words(one.language), DisplayStyle())), (100, 30))
        for one in (ann, bob)
    ]
    assert ("You see a lookout" in desks[0].text, "un vigía" in desks[1].text) == (True, True)
    desks[0].app.context.prefer(Preferences(language="es"))
    await desks[0].until("Vigía")
    assert "Planta 1" in desks[0].text
