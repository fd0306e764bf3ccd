"""Targeting: the line of a shot, the cover on it, and how the odds come about."""

from collections.abc import Iterator

from walkup_client.ui.descriptions.hud import Footer, Hud
from walkup_client.ui.descriptions.scene import Earshot, Highlight, LineOfFire, Overlay
from walkup_client.ui.descriptions.text import Line, Text
from walkup_client.ui.hud.frame import describe_hud
from walkup_client.ui.hud.sidebar import icon_of, name_of
from walkup_client.ui.screen import Do, Go, Instead, MapScreen, Step
from walkup_client.ui.screens.run.confirm_shot import fire_or_ask
from walkup_client.ui.screens.run.tile_cursor import Shooting, volatile
from walkup_client.ui.state.explanations import breakdown, enemy_facts
from walkup_protocol.actions import Aim, Reload, Swap
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Point, cell, distance
from walkup_shared.language.templates import sentence

_HINTS = [
    ("fire", "fire"),
    ("next", "next"),
    ("aim", "aim"),
    ("swap", "swap"),
    ("look", "elsewhere"),
    ("back", "back"),
    ("reload", "reload"),
]


class Targeting(MapScreen):
    def describe(self) -> Hud:
        view, footer = self.run.view, Footer(self.context.hints(_HINTS))
        if not (target := self.run.target):
            return describe_hud(self.run, footer)
        overlays: list[Overlay] = [
            Earshot(view.here, view.gun.noise if view.gun else 0),
            LineOfFire(view.at, target.at),
            *(Highlight(at, "bad") for at in (target.odds.behind if target.odds else ())),
        ]
        return describe_hud(self.run, footer, card=self._card(target), overlays=overlays)

    def press(self, key: str) -> Step:
        run, command = self.run, self.run.command
        match self.context.keys.intent(key):
            case "next" | "move_e" | "move_s":
                run.cycle_target(1)
            case "previous" | "move_w" | "move_n":
                run.cycle_target(-1)
            case "look":
                return Instead(Shooting(run, next(iter(volatile(run.view)), None)))
            case "swap":
                command(Swap())
            case "fire" | "confirm" if run.target:
                return Instead(fire_or_ask(run, run.target, odds_seen=True))
            case "aim" | "reload" as intent:
                command(Aim() if intent == "aim" else Reload())
                return Go.BACK
            case "back" | "fire" | "confirm":
                return Go.BACK
        return None

    def click(self, tile: Point) -> Step:
        enemy = next((one for one in self.run.enemies() if one.at == tile), None)
        if enemy is None or enemy is self.run.target:
            return Do("fire" if enemy else "back")
        self.run.choose(enemy)
        return None

    def _card(self, target: Entity) -> Iterator[Line]:
        say, view = self.context.say, self.run.view
        name = Text(name_of(self.run, target.kind), "bright", strong=True)
        away = say("odds.distance", count=distance(view.here, cell(*target.at)))
        yield icon_of(self.run, target.kind), name, Text(f"  {away}", "faint")
        if target.odds and (gun := view.gun):
            ambush = 1 if target.state == "alert" else gun.ambush
            # A released tower does not send the damage.
            armour = view.kind(target).stats.get("armour", 0)
            damage = target.odds.damage or max(1, gun.damage * ambush - armour)
            chance = say("odds.chance", chance=target.odds.chance, damage=damage, count=gun.burst)
            yield Text(chance, "accent", strong=True), Text("  " + breakdown(say, target.odds))
        else:
            yield (Text(say("refusal.no_gun"), "bad"),)
        yield (Text(sentence(enemy_facts(say, view, target)), "notice"),)
