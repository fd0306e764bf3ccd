"""Every screen in Spanish and in a made-up language, which shows up text that no file holds."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import walkup_client.words
from tests.support.drawn import drawn_pack, enemy, item
from tests.support.towers import Desk
from walkup_client.ui.app import App
from walkup_client.ui.cells.layout import NARROWEST, SMALLEST
from walkup_client.ui.cells.palette import DisplayStyle
from walkup_client.ui.screen import Screen
from walkup_client.ui.screens.home.title import GuestTitle, Title
from walkup_client.ui.screens.replay import Opening
from walkup_client.ui.screens.run.party import InviteScreen
from walkup_client.ui.screens.run.perks import _Where, _Which
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.preferences import Preferences
from walkup_client.words import load_words
from walkup_protocol.messages import Audience, Browse, Lobby, Watch
from walkup_server.content.loader import built_in
from walkup_server.view.catalogue import describe
from walkup_shared.language.templates import BLANK, Words, flattened, stem
from walkup_shared.toml_files import read_table

WIDE = str.maketrans("abcdefghijklmnopqrstuvwxyz", "åƀçđéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýž")
ROOM = "@.!d.g\n......\n....&."
SPANISH = Path(walkup_client.words.__file__).with_name("es.toml")
ABSTRACT = {"Page", "TileCursor", "_Aiming"}


def pseudo(words):
    """No ASCII letter is left but those of the blanks, and each text is a third longer."""

    def garbled(text):
        parts = re.split(r"(\{[^{}]*\})", text)
        parts[::2] = [one.lower().translate(WIDE) for one in parts[::2]]
        return "".join(parts) + "ʬ" * min(12, len(text) // 3)

    fixed = ("art.", "game.id")
    return {key: text if key.startswith(fixed) else garbled(text) for key, text in words.items()}


def descendants(kind):
    return {name for one in kind.__subclasses__() for name in (one.__name__, *descendants(one))}


async def walk(hosted, language, size):
    """The name and the text of each screen."""
    pack = drawn_pack(ROOM, g=enemy("bruiser", "e"), **{"!": item("grenade")})
    await hosted.open(replace(pack, words=pack.words | {"xx": pseudo(pack.words["en"])}))
    remote = await hosted.visit("Ñú", language=language)
    await remote.ask(Browse(), Lobby)
    words = pseudo(load_words()) if language == "xx" else load_words(language)
    desk = Desk(App(Context(remote, words, DisplayStyle(), tower="1.2.3.4", guest=True), size))
    desk.app.context.new_run_defaults = replace(
        desk.app.context.new_run_defaults, seed="1", mayday=True
    )
    seen = []

    async def press(*keys):
        for key in keys:
            await desk.press(key)
            seen.append((desk.screen, desk.text))

    def show(screen):
        desk.app.go(screen)
        seen.append((desk.screen, desk.text))
        desk.app.screens.pop()

    context = desk.app.context
    await press("?", "esc")
    show(Title(context))
    show(GuestTitle(context))
    show(Opening(context, iter([None])))
    for entry in desk.app.screens[0]._choices()[1:-1]:
        desk.app.go(entry.pick())
        await desk.settle()
        await press("down", "pgdown", "end")
        del desk.app.screens[1:]
    await press("enter", "enter", "enter")
    for keys in (
        ["i"],
        ["m"],
        ["M"],
        ["x"],
        ["tab"],
        ["tab", "x"],
        ["t", "enter"],
        ["/"],
        ["v"],
        ["Q"],
        ["p"],
    ):
        await press(*keys)
        del desk.app.screens[1:]
    await press(
        "esc", "down", "down", "enter", "down", "enter", "up", "esc", "esc", "?", *["pgdown"] * 12
    )
    await press("esc", "V", "O", "I", "P")
    live = next(iter(hosted.tower.registry.live.values())).match.run
    live.seats[0].perks_owed = 1
    await press(".", "z", "esc")
    show(_Which(desk.app.outlook, "slide"))
    show(_Where(desk.app.outlook, "radio_bluff"))
    show(InviteScreen(context))
    await press(*["right"] * 2, "up", "down", "right", "f")
    while desk.view.state != "mayday":
        await press(".")
    await press("enter", "up", "enter", "down", "enter", "enter", "x", "enter", "enter")
    return seen


@pytest.mark.parametrize("size", [SMALLEST, NARROWEST])
async def test_every_screen_takes_its_words_from_a_file_and_keeps_them_in_its_box(hosted, size):
    screens = await walk(hosted, "xx", size)
    assert descendants(Screen) - ABSTRACT - {name for name, _ in screens} == set()
    for name, text in screens:
        # A link, and the names of keys on the Keys screen, are not words.
        bare = re.sub(r"walkup join|\S*//\S*|\b[0-9a-z]{12,}\b", "", text)
        assert name == "Keys" or re.findall(r"[A-Za-z]{3,}", bare) == [], text
        assert_boxes_whole(text)


async def test_spanish_fits_every_screen(hosted):
    for name, text in await walk(hosted, "es", SMALLEST):
        assert_boxes_whole(text)
        assert "{" not in text.replace("}", "")
        assert name == "Keys" or "…" not in text, text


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
    ann = await hosted.player("ann")
    bob = await hosted.visit("bob", language="es")
    await bob.ask(Watch("ann"), Audience)
    desks = [
        Desk(App(Context(one, load_words(one.language), DisplayStyle()), (100, 30)))
        for one in (ann, bob)
    ]
    assert ("You see a lookout" in desks[0].text, "un vigía" in desks[1].text) == (True, True)
    desks[0].app.context.prefer(Preferences(language="es"))
    await desks[0].until("Vigía")
    assert "Planta 1" in desks[0].text
