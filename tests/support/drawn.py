"""Runs on floors that a test draws."""

from textwrap import dedent

from msgspec.structs import replace

from walkup_protocol.actions import Move, Stairs, Stop, Use, Wait
from walkup_protocol.events import Note
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Authored, Mark, Zone
from walkup_server.content.schema.progress import Stage
from walkup_server.game.model.facts import Sighted, subject_of
from walkup_server.game.model.run import ProfileCarryOver
from walkup_server.game.model.scene import scene_of
from walkup_server.game.model.spawn import new_thing
from walkup_server.game.perception.witness import SeatReport, perceive
from walkup_server.game.players.seating import SeatEvent
from walkup_server.game.senses.enemy_awareness import alert
from walkup_server.game.turns import Input
from walkup_server.view.catalogue import describe
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import cell, cells, point

LEGEND = {
    "#": Mark(terrain="partition"),
    "@": Mark(place="start"),
    "<": Mark(place="exit"),
    "&": Mark(hostage="doctor"),
}


_described = [None, None]


def _catalogue(pack):
    if _described[0] is not pack:
        _described[:] = pack, describe(pack)
    return _described[1]


def enemy(kind, facing="w", routine="stand"):
    return Mark(enemy=kind, facing=facing, routine=routine)


def item(kind):
    return Mark(item=kind)


def tile(kind):
    return Mark(terrain=kind)


def drawn_pack(*drawings, squad=(), **marks):
    """Each drawing is a floor, with a wall put round it. Its top left tile is (1, 1)."""
    pack, zones = built_in(), {}
    names = list(pack.zone)
    for name, drawing in zip(names, drawings, strict=False):
        rows = dedent(drawing).strip("\n").split("\n")
        edge = "#" * (len(rows[0]) + 2)
        walled = "\n".join([edge, *(f"#{row}#" for row in rows), edge])
        zones[name] = Zone(
            Authored(walled, "carpet", 1, LEGEND | marks), squad=dict.fromkeys(squad, 1)
        )
    mode = replace(pack.mode["express"], floors=tuple(Stage(name) for name in zones), perk_every=0)
    rules = replace(pack.rules, floor_size=(1, 1))
    return replace(pack, zone=zones, mode={"express": mode}, rules=rules)


class Table:
    """A match, and the view of one of its seats."""

    def __init__(self, match, number=0, party=None):
        self.match, self.number, self._party = match, number, party
        self.frames = []
        self.resync()

    def resync(self):
        self.view = Mirror(
            _catalogue(self.match.pack), self.match.snapshot(self.number, "run", "player")
        )

    @property
    def tables(self):
        """Those of its whole party."""
        return self._party.tables

    @property
    def seat(self):
        return self.match.run.seats[self.number]

    @property
    def scene(self):
        return scene_of(self.match.pack, self.match.run, self.seat)

    @property
    def me(self):
        return self.scene.character(self.seat)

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
        """Without the explanations of things met for the first time."""
        return [note.id for note in self.events(Note) if note.id != "first"]

    def do(self, action, times=1):
        """The last frame, or the refusal."""
        for _ in range(times):
            if isinstance(result := self._play(Input(self.number, action)), str):
                return result
        return result[self.number]

    def climb(self):
        """Walk to the stairs, and take them."""
        self.follow(Stairs("up"))
        if self.me.at == self.scene.floor.exit:
            self.do(Stairs("up"))
        return self

    def enter_seat_event(self, what, seat=None):
        return self._play(Input(self.number if seat is None else seat, occurrence=SeatEvent(what)))

    def take(self, frame):
        self.view.apply(frame)
        self.frames.append(frame)

    def _play(self, entry):
        if self._party:
            return self._party.play(entry)
        if not isinstance(result := self.match.play(entry), str):
            self.take(result[self.number])
        return result

    def walk(self, *directions):
        return [self.do(Move(toward)) for toward in directions][-1]

    def follow(self, order):
        result = self.do(order)
        while self.view.order:
            result = self.do(None)
        return result

    def give(self, *kinds):
        self.me.gear.pack += [new_thing(self.match.pack, kind) for kind in kinds]

    def wear(self, kind):
        self.give(kind)
        self.do(Use(len(self.me.gear.pack) - 1))
        return self

    def events(self, kind):
        return [event for frame in self.frames for event in frame.events if isinstance(event, kind)]

    def ground(self, x, y):
        return self.match.pack.tiles.names[self.scene.floor.terrain[cell(x, y)]]

    def layer(self, name):
        return {point(at) for at in cells(self.scene.floor.layers.get(name))}

    def cover_with(self, layer):
        self.scene.floor.layers.add(layer, self.scene.bounds)

    def learn(self, *perks):
        self.me.body.perks += perks
        self.do(Stop())
        return self

    def rouse(self):
        for foe in self.scene.enemies():
            alert(self.scene, foe, self.me.at)
        return self

    def until(self, note, limit=40):
        """Wait for a message, which has to come."""
        for _ in range(limit):
            if note not in self.notes:
                self.do(Wait())
        assert note in self.notes, self.notes
        return self

    def the(self, kind):
        """The only enemy of a kind in view, as the player has it."""
        (only,) = [one for one in self.view.having_role("enemy") if one.kind == kind]
        return only

    def real(self, kind):
        """The only enemy of a kind, as the rules have it."""
        (only,) = [one for one in self.scene.enemies() if one.kind == kind]
        return only

    def wait_for(self, condition, limit=30):
        for _ in range(limit):
            if condition():
                return self
            self.do(Wait())
        raise AssertionError(self.notes)

    @property
    def wounds(self):
        return self.me.body.max_health - self.me.body.health

    def toughen(self):
        self.me.body.health = self.me.body.max_health = 1000
        return self


class Party:
    """A match, and a table for each seat."""

    def __init__(self, match):
        self.match = match
        self.tables = [Table(match, seat.number, self) for seat in match.run.seats]

    @property
    def met(self):
        return any(one.view.having_role("enemy") for one in self.tables)

    def play(self, entry):
        if not isinstance(frames := self.match.play(entry), str):
            for number, frame in frames.items():
                if number < len(self.tables):
                    self.tables[number].take(frame)
                else:
                    self.tables.append(Table(self.match, number, self))
        return frames


def party(first, *above, **marks):
    """Digits in the first drawing are the players. Returns a table for each."""
    rows = dedent(first).strip("\n").split("\n")
    places = sorted(
        (c, cell(x + 1, y + 1))
        for y, row in enumerate(rows)
        for x, c in enumerate(row)
        if c.isdigit()
    )
    digits = {digit: Mark() for digit, _ in places} | {"1": LEGEND["@"]}
    match = Match.begin(
        drawn_pack(first, *above, **marks, **digits), "1", "express", "normal", len(places)
    )
    for seat, (_, at) in zip(match.run.seats, places, strict=True):
        scene = scene_of(match.pack, match.run, seat)
        scene.character(seat).at, seat.knowledge.memories = at, {}
    for seat in match.run.seats:
        perceive(scene, seat, [Sighted(subject_of(scene.character(seat)))], SeatReport())
    game = Party(Match.load(match.pack, match.save()))
    game.tables[0].do(Stop())
    return game.tables


def table(*drawings, seed="1", seats=1, **marks):
    return Table(Match.begin(drawn_pack(*drawings, **marks), seed, "express", "normal", seats))


def shaped(*drawings, stages=(), mode=(), seats=1, overtime=0, squad=(), **marks):
    """Like `table`, with changes to the mode, and to each of its first floors."""
    pack = drawn_pack(*drawings, squad=squad, **marks)
    usual = pack.mode["express"]
    changed = [replace(one, **changes) for one, changes in zip(usual.floors, stages, strict=False)]
    floors = (*changed, *usual.floors[len(changed) :])
    pack = replace(pack, mode={"express": replace(usual, floors=floors, **dict(mode))})
    carried = ProfileCarryOver(overtime=overtime)
    return Party(Match.begin(pack, "1", "express", "normal", seats, heritage=carried)).tables[0]


def without_favours(*drawings, **marks):
    """Like `table`, in a mode whose hostages pay on the spot."""
    return shaped(*drawings, mode={"favours": 0}, **marks)


def roused(drawing, kind, **marks):
    return table(drawing, g=enemy(kind), **marks).toughen().rouse()


def drilled(drawing, kind, *tactics, **marks):
    """Like `roused`, for an enemy who has only these tactics."""
    pack = drawn_pack(drawing, g=enemy(kind), **marks)
    pack = replace(pack, enemy=pack.enemy | {kind: replace(pack.enemy[kind], tactics=tactics)})
    return Table(Match.begin(pack, "1", "express", "normal")).toughen().rouse()


def tower(seed, difficulty="normal"):
    return Table(Match.begin(built_in(), str(seed), "express", difficulty))


def moves(run, bot, limit):
    """A bot's next inputs, for the caller to play. None is a step of a standing order."""
    for _ in range(limit):
        if run.view.summary:
            return
        yield None if run.view.order else bot.decide(run.view)


def known(view):
    """All that a mirror holds, without what it has merely worked out."""
    return {name: value for name, value in vars(view).items() if not name.startswith("_")}
