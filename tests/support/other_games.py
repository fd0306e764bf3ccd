"""Short fights on drawn maps, in the built-in games besides the tower."""

from msgspec.structs import replace

from tests.support.builds import Fight
from tests.support.drawn import LEGEND, Table
from walkup_protocol.actions import Stairs, Stop, Use
from walkup_protocol.events import Note
from walkup_server.content.schema.floors import Authored, Zone
from walkup_server.content.schema.progress import Stage
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.view.catalogue import describe
from walkup_server.view.match import Match
from walkup_shared.language.templates import Words

_HEAT_OF_AN_ACTION = 12


class Bout(Fight):
    """A fight in another game. Each drawing is a floor, which gets a wall put round it."""

    def __init__(self, pack, ground, marks, drawings, perks):
        legend, zones = {"@": LEGEND["@"], ">": LEGEND["<"]} | marks, {}
        for name, drawing in zip(pack.zone, drawings, strict=False):
            rows = drawing.split("\n")
            edge = "#" * (len(rows[0]) + 2)
            walled = "\n".join([edge, *(f"#{row}#" for row in rows), edge])
            zones[name] = Zone(Authored(walled, ground, 1, legend), squad=pack.zone[name].squad)
        ((name, mode),) = pack.mode.items()
        mode = replace(mode, floors=tuple(map(Stage, zones)), perk_every=0, events=0)
        rules = replace(pack.rules, floor_size=(1, 1))
        pack = replace(pack, zone=zones, mode={name: mode}, rules=rules)
        self.run = run = Table(Match.begin(pack, "1", name, "normal")).toughen()
        self.me, self.view, self.foes = run.me, run.view, list(run.scene.enemies())
        self.me.body.perks += perks
        self.luck()

    def under(self, **effects):
        """The player has just these effects, for so many turns."""
        self.me.body.effects = {name: turns * TICKS_PER_TURN for name, turns in effects.items()}
        return self.do(Stop())

    def hurt(self):
        return self.set(health=400)

    def take(self, kind):
        self.run.give(kind)
        return self.do(Use(len(self.me.gear.pack) - 1))

    def descend(self):
        return self.walk("e").do(Stairs("down"))

    def left(self, effect):
        return self.view.vitals.effects.get(effect, 0)

    @property
    def health(self):
        return self.view.vitals.health

    @property
    def heat(self):
        return self.run.match.run.heat // _HEAT_OF_AN_ACTION

    @property
    def loaded(self):
        return self.me.gear.gun.count

    @property
    def log(self):
        say = Words(describe(self.run.match.pack).words)
        return [say(f"note.{one.id}", **one.args) for one in self.run.events(Note)]


def unworded_effects(pack, names):
    """The lines that the log would lack, as those effects begin and end."""
    return [
        (language, key)
        for language, words in pack.words.items()
        for key in [f"effect.{name}.{form}" for name in names for form in ("begins", "ends")]
        if not words.get(key)
    ]
