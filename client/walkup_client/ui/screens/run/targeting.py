"""Targeting: the line of a shot, the cover on it, and how the odds come about."""

from walkup_client.ui.cells.canvas import BOLD, Canvas, Span, wrap
from walkup_client.ui.cells.palette import BAD, BLUE, BRIGHT, FAINT, GOLD
from walkup_client.ui.hud.frame import Hud
from walkup_client.ui.hud.sidebar import label
from walkup_client.ui.input.keys import DO
from walkup_client.ui.screen import Go, Instead, Screen, Step
from walkup_client.ui.screens.run.tile_cursor import Shooting, volatile
from walkup_client.ui.state.descriptions import breakdown, enemy_facts
from walkup_client.ui.state.run_state import RunState
from walkup_protocol.actions import Aim, Fire, Reload, Swap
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
]


class Targeting(Screen):
    def __init__(self, outlook: RunState) -> None:
        super().__init__(outlook.context)
        self._outlook = outlook

    def draw(self, canvas: Canvas) -> None:
        hud, target = Hud(canvas, self._outlook), self._outlook.target
        if target:
            view = self._outlook.view
            hud.board.ripple(view.here, view.gun.noise if view.gun else 0)
            hud.board.trace(self._outlook.view.at, target.at, GOLD)
            for at in target.odds.behind if target.odds else ():
                hud.board.mark(at, BAD)
            hud.card(self._card(target, hud.text_width))
        else:
            hud.log()
        hud.hints(_HINTS)

    def press(self, key: str) -> Step:
        outlook, command = self._outlook, self._outlook.command
        match self.context.keys.intent(key):
            case "next" | "move_e" | "move_s":
                outlook.cycle_target(1)
            case "previous" | "move_w" | "move_n":
                outlook.cycle_target(-1)
            case "look":
                return Instead(Shooting(outlook, next(iter(volatile(outlook.view)), None)))
            case "swap":
                command(Swap())
            case "fire" | "confirm" if outlook.target:
                command(Fire(outlook.target.id))
                return Go.BACK
            case "aim" | "reload" as intent:
                command(Aim() if intent == "aim" else Reload())
                return Go.BACK
            case "back" | "fire" | "confirm":
                return Go.BACK
        return None

    def click(self, tile: Point) -> Step:
        enemy = next((one for one in self._outlook.enemies() if one.at == tile), None)
        if enemy is None or enemy is self._outlook.target:
            return self.press(DO + ("fire" if enemy else "back"))
        self._outlook.choose(enemy)
        return None

    def _card(self, target: Entity, width: int) -> list[list[Span]]:
        say, view = self.context.say, self._outlook.view
        glyph, name = label(self._outlook, target.kind)
        away = say("odds.distance", count=distance(view.here, cell(*target.at)))
        rows = [[glyph, Span(name.text, BRIGHT, BOLD), Span(f"  {away}", FAINT)]]
        if target.odds and (gun := view.gun):
            ambush = 1 if target.state == "alert" else gun.ambush
            damage = max(1, gun.damage * ambush - view.kind(target).stats.get("armour", 0))
            chance = say("odds.chance", chance=target.odds.chance, damage=damage, count=gun.burst)
            rows.append([Span(chance, GOLD, BOLD), Span("  " + breakdown(say, target.odds))])
        else:
            rows.append([Span(say("refusal.no_gun"), BAD)])
        facts = wrap(sentence(enemy_facts(say, view, target)), width)
        return rows + [[Span(line, BLUE)] for line in facts]
