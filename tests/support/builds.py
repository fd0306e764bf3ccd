"""Short fights on drawn maps, for a player with some perks and named items, and with none."""

from tests.support.drawn import enemy, table, tile
from walkup_protocol.actions import Ability, Aim, Fire, Reload, Sprint, Stairs, Stop, Throw, Wait
from walkup_protocol.events import Note
from walkup_server.engine.dice import Dice
from walkup_server.game.model.spawn import new_thing

MARKS = {
    "g": enemy("captor"),
    "u": enemy("captor", "e"),
    "B": enemy("bruiser", "e"),
    "T": enemy("sentry_gun"),
    "Z": enemy("sergeant"),
    "P": enemy("patroller"),
    "F": enemy("flanker"),
    "0": tile("gas_bottle"),
}
"""`g` faces the player and only shoots, for 4. `u` is the same man with his back turned."""


class _Loaded(Dice):
    answer: bool = True

    def percent(self, chance):
        return self.answer


class Fight:
    """Each method is a move, and returns the fight. The player never misses unless told to."""

    def __init__(self, names, *drawings):
        self.run = run = table(*drawings, **MARKS).toughen()
        pack, self.me, self.view = run.match.pack, run.me, run.view
        self.me.body.perks += [name for name in names if name in pack.perk]
        for name in [name for name in names if name in pack.item]:
            self.me.gear.worn[pack.item[name].slot] = new_thing(pack, name)
            if pack.item[name].gun:
                self.me.gear.in_hand = pack.item[name].slot
        self.foes = list(run.scene.enemies())
        self.luck(mine=True, theirs=True)

    def luck(self, *, mine=True, theirs=True):
        self.me.actor.dice = _Loaded(0, mine)
        for one in self.foes:
            one.actor.dice = _Loaded(0, theirs)
        return self.do(Stop())

    def do(self, *actions):
        for action in actions:
            self.run.do(action)
        return self

    def set(self, **body):
        for name, value in body.items():
            setattr(self.me.body, name, value)
        return self

    def tough(self, health=100, most=100):
        for one in self.foes:
            one.body.health, one.body.max_health = health, most
        return self

    def weak(self, number=0):
        self.foes[number].body.health = 1
        return self

    def afflict(self, effect):
        self.foes[0].body.effects[effect] = 100
        return self.do(Stop())

    def layer(self, name):
        self.run.cover_with(name)
        return self.do(Stop())

    def rouse(self):
        self.run.rouse()
        return self.wait()

    def wait(self, turns=1):
        return self.do(*[Wait()] * turns)

    def walk(self, *ways):
        self.run.walk(*ways)
        return self

    def dash(self, *ways):
        return self.do(Sprint()).walk(*ways)

    def fire(self, number=0, times=1):
        for _ in range(times):
            self.do(Fire(self.run.seat.knowledge.in_view.get(self.foes[number].id, 0)))
        return self

    def aim(self):
        return self.do(Aim())

    def reload(self):
        self.me.gear.gun.count = 0
        return self.do(Reload())

    def rounds(self, count):
        self.me.gear.gun.count = count
        return self

    def use(self, perk, at=None):
        return self.do(Ability(perk, at))

    def throw(self, kind, at):
        self.run.give(kind)
        return self.do(Throw(len(self.me.gear.pack) - 1, at))

    def climb(self):
        return self.walk("e").do(Stairs("up"))

    @property
    def harm(self):
        """To each enemy. One who is stopped has lost it all."""
        return [one.body.max_health - one.body.health for one in self.foes]

    @property
    def fired(self):
        notes = self.run.events(Note)
        told = [one for one in notes if one.id in ("you_triggered", "you_used_ability")]
        return {one.args["what"].partition(".")[2] for one in told}

    @property
    def effects(self):
        return set(self.view.vitals.effects)

    @property
    def stamina(self):
        return self.view.vitals.stamina

    @property
    def pack(self):
        return [one.kind for one in self.view.kit.pack]

    @property
    def chances(self):
        """Those of the shots at the player."""
        notes = self.run.events(Note)
        return [one.args["chance"] for one in notes if one.id in ("they_hit", "they_miss")]

    def has(self, effect, number=0):
        return effect in self.foes[number].body.effects

    def said(self, note):
        return self.run.notes.count(note)

    def lying(self, kind):
        return sum(one.kind == kind for one in self.run.scene.floor.entities)
