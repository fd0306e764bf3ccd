"""Runs on floors that a test draws."""

from textwrap import dedent

from msgspec.structs import replace

from walkup_protocol.actions import Move
from walkup_protocol.events import Note
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import built_in
from walkup_server.content.schema import Authored, Mark, Stage, Zone
from walkup_server.game.scene import scene_of
from walkup_server.game.spawn import new_thing
from walkup_server.game.turns import Input
from walkup_server.view.catalogue import describe
from walkup_server.view.match import Match
from walkup_shared.grid import point

LEGEND = {
    "#": Mark(terrain="partition"),
    "@": Mark(place="start"),
    "<": Mark(place="exit"),
    "&": Mark(hostage="doctor"),
}


def enemy(kind, facing="w", routine="stand"):
    return Mark(enemy=kind, facing=facing, routine=routine)


def item(kind):
    return Mark(item=kind)


def drawn_pack(*drawings, **marks):
    """Each drawing is a floor, with a wall put round it. Its top left tile is (1, 1)."""
    pack, zones = built_in(), {}
    names = list(pack.zone)
    for name, drawing in zip(names, drawings, strict=False):
        rows = dedent(drawing).strip("\n").split("\n")
        edge = "#" * (len(rows[0]) + 2)
        walled = "\n".join([edge, *(f"#{row}#" for row in rows), edge])
        zones[name] = Zone(Authored(walled, "carpet", 1, LEGEND | marks))
    mode = replace(pack.mode["express"], floors=tuple(Stage(name) for name in zones))
    rules = replace(pack.rules, floor_size=(1, 1))
    return replace(pack, zone=zones, mode={"express": mode}, rules=rules)


class Table:
    """A match, and the view of its first seat."""

    def __init__(self, match):
        self.match = match
        self.view = Mirror(describe(match.pack), match.snapshot(0, "run", "player"))
        self.frames = []

    @property
    def scene(self):
        return scene_of(self.match.pack, self.match.run, self.match.run.seats[0])

    @property
    def me(self):
        return self.scene.character(self.match.run.seats[0])

    @property
    def foe(self):
        """The only enemy, as the rules have it."""
        (only,) = self.scene.enemies()
        return only

    @property
    def seen(self):
        """The only enemy in view, as the player has it."""
        (only,) = self.view.having_role("enemy")
        return only

    @property
    def foe_at(self):
        return point(self.foe.at)

    @property
    def notes(self):
        return [e.id for frame in self.frames for e in frame.events if isinstance(e, Note)]

    def do(self, action, times=1):
        """The last frame, or the refusal."""
        for _ in range(times):
            result = self.match.play(Input(0, action))
            if isinstance(result, str):
                return result
            self.view.apply(result[0])
            self.frames.append(result[0])
        return result[0]

    def walk(self, *directions):
        return [self.do(Move(toward)) for toward in directions][-1]

    def follow(self, order):
        result = self.do(order)
        while self.view.order:
            result = self.do(None)
        return result

    def give(self, *kinds):
        self.me.gear.pack += [new_thing(self.match.pack, kind) for kind in kinds]

    def toughen(self):
        self.me.body.health = self.me.body.max_health = 1000
        return self


def table(*drawings, seed="1", seats=1, **marks):
    return Table(Match.begin(drawn_pack(*drawings, **marks), seed, "express", "normal", seats))


def tower(seed, difficulty="normal"):
    return Table(Match.begin(built_in(), str(seed), "express", difficulty))


def moves(run, bot, limit):
    """A bot's next inputs, for the caller to play. None is a step of a standing order."""
    for _ in range(limit):
        if run.view.summary:
            return
        yield None if run.view.order else bot.decide(run.view)
