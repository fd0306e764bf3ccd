"""Sitting at the interface, and a walk through every one of its screens."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from tests.support.build_screens import underfoot
from tests.support.drawn import drawn_pack, enemy, item
from tests.support.towers import Desk
from walkup_client.displays.cells.canvas import Canvas
from walkup_client.ui.app import App
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.descriptions.text import Hint
from walkup_client.ui.screens.home.title import GuestTitle, Title
from walkup_client.ui.screens.home.waiting import WaitingForRoom
from walkup_client.ui.screens.replay import Opening
from walkup_client.ui.screens.run.build import BuildPage
from walkup_client.ui.screens.run.cabinet import Cabinet
from walkup_client.ui.screens.run.climb import ClimbPage
from walkup_client.ui.screens.run.favours import Favours
from walkup_client.ui.screens.run.party import InviteScreen
from walkup_client.ui.screens.run.perks import AbilityMenu, _Where, _Which
from walkup_client.ui.screens.run.stairs import StairsQuestion
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.ways_on import WayOn
from walkup_client.words import load_words
from walkup_protocol.messages import Browse, Lobby
from walkup_protocol.view import Climb, Lieutenant, Mark, Route, Storey
from walkup_server.content.schema import floors

ROOM = "@........\n.........\n....!...."
FORK = """
    @...#....#..S
    ....#.&..#...
    ....+....+...
    ....#....#..<
"""
"""Nothing beyond the first door can be seen from the start."""
CLIMB = Climb(
    (Storey(1, "lobby", 60), Storey(2, "atrium", 52, "medical", "blackout")),
    (
        Lieutenant("bailiff", 2, "barricades", "beaten"),
        Lieutenant("actuary", 6, "mined_loot", "retreated"),
        Lieutenant("broker", 7, "danger_money", "waiting"),
    ),
    "getaway",
)
ACCENTED = str.maketrans("abcdefghijklmnopqrstuvwxyz", "åƀçđéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýž")


def room(drawing=ROOM, **legend):
    return drawn_pack(drawing, **{"!": item("doughnut")} | legend)


def signed(*drawings, fork=False, **legend):
    """A drawn pack whose stairs have signs. `S` is the service stairs."""
    pack = drawn_pack(*drawings, S=floors.Mark(place="fork"), **legend)
    first, *above = pack.mode["express"].floors
    above = [replace(one, signed=True, fork=fork, other=one.zone if fork else "") for one in above]
    mode = replace(pack.mode["express"], floors=(first, *above), prizes=("medical", "tricks"))
    zones = {name: replace(one, district="atrium") for name, one in pack.zone.items()}
    districts = {"atrium": floors.District(hazards=("blackout", "sprinkler_test"))}
    return replace(pack, mode={"express": mode}, zone=zones, district=districts)


def believe(ui, **parts):
    """Changes fields of the view's parts, which lasts until the tower next sends that part."""
    for part, fields in parts.items():
        setattr(ui.view, part, replace(getattr(ui.view, part), **fields))


async def sit(hosted, name="", size=(80, 24)):
    """In the lobby of a hosted tower."""
    remote = await hosted.visit(name)
    await remote.ask(Browse(follow=True), Lobby)
    return Desk(App(Context(remote, load_words(), DisplayStyle(), tower="tower.example")), size)


async def playing(hosted, name="ada"):
    ui = await sit(hosted, name)
    await ui.press("enter", "enter", "enter")
    return ui


def pseudo(words):
    """No ASCII letter is left but those of the blanks, and each text is a third longer."""

    def garbled(text):
        parts = re.split(r"(\{[^{}]*\})", text)
        parts[::2] = [one.lower().translate(ACCENTED) for one in parts[::2]]
        return "".join(parts) + "ʬ" * min(12, len(text) // 3)

    fixed = ("art.", "game.id")
    return {key: text if key.startswith(fixed) else garbled(text) for key, text in words.items()}


class Seen(NamedTuple):
    name: str
    stack: Stack
    canvas: Canvas
    actions: tuple[Hint, ...]

    @property
    def text(self):
        return self.canvas.text()


def _show_the_climb(desk, show, look):
    view, run = desk.view, desk.app.run
    before = view.place, view.vitals, view.tally, view.climb
    believe(
        desk,
        place={"floor": 2, "floors": 8},
        vitals={"favours": ("house_call", "patrol_roster")},
        tally={"tower_rules": ("blackout", "vests"), "takeoff": 12},
    )
    view.climb, run.shows_section = CLIMB, True
    look()
    run.shows_section = False
    show(ClimbPage(run))
    show(Favours(run))
    stairs, route = "terrain.stairs_up", Route("atrium", "tricks", "tripwires")
    way = WayOn(stairs, Mark("stairs", stairs, (7, 2)), route)
    show(StairsQuestion(run, run.context.say("route.title"), [], [way, way]))
    view.place, view.vitals, view.tally, view.climb = before


async def walk(hosted, language, size):
    """Each screen in turn. The language `xx` is the made-up one."""
    pack = drawn_pack("@.!d.g\n......\n....&.", g=enemy("bruiser", "e"), **{"!": item("grenade")})
    await hosted.open(replace(pack, words=pack.words | {"xx": pseudo(pack.words["en"])}))
    remote = await hosted.visit("Ñú", language=language)
    await remote.ask(Browse(), Lobby)
    words = pseudo(load_words()) if language == "xx" else load_words(language)
    context = Context(remote, words, DisplayStyle(), tower="1.2.3.4", guest=True)
    context.new_run_defaults = replace(context.new_run_defaults, seed="1", mayday=True)
    desk, seen = Desk(App(context), size), []

    def look():
        seen.append(
            Seen(desk.screen, desk.app.describe(), desk.draw(), desk.app.screens[-1].actions())
        )

    async def press(*keys):
        for key in keys:
            await desk.press(key)
            look()

    def show(screen):
        desk.app.go(screen)
        look()
        desk.app.screens.pop()

    look()
    await press("?", "esc")
    show(Title(context))
    show(GuestTitle(context))
    show(WaitingForRoom(context, ""))
    show(Opening(context, iter([None])))
    for entry in list(desk.app.screens[0].choices())[1:-1]:
        desk.app.go(entry.pick())
        await desk.settle()
        await press("down", "pgdown", "end")
        del desk.app.screens[1:]
    await press("enter", "enter", "enter")
    for keys in (
        "i",
        "m",
        "M",
        "x",
        "tab",
        "tab x",
        "t enter",
        "/",
        "v",
        "Q",
        "p",
        "G",
        "do:actions",
    ):
        await press(*keys.split())
        del desk.app.screens[1:]
    await press("esc", *["down"] * 3, "enter", "down", "enter", *["down"] * 32, *["up"] * 33)
    await press("esc", "esc", "?", *["pgdown"] * 12)
    await press("esc", "V", "O", "I", "P")
    live = next(iter(hosted.tower.registry.live.values())).match.run
    live.seats[0].perks_owed = 1
    await press(".", "z", "esc")
    vitals, run = desk.view.vitals, desk.app.run
    desk.view.vitals = replace(vitals, perks=("slide", "soft_target"), build="family.ghost")
    show(AbilityMenu(run))
    show(BuildPage(run))
    with underfoot(desk, "fire_hose", "megaphone", "hard_hat") as items:
        show(Cabinet(run, items))
    desk.view.vitals = vitals
    _show_the_climb(desk, show, look)
    show(_Which(desk.app.run, "slide"))
    show(_Where(desk.app.run, "radio_bluff"))
    show(InviteScreen(context))
    await press(*["right"] * 2, "up", "down", "right", "f")
    while desk.view.state != "mayday":
        await press(".")
    await press("enter", "up", "enter", "down", "enter", "enter", "x", "enter", "enter")
    return seen
