"""What is measured of one run, as it is played."""

from collections import Counter

from msgspec import Struct

from walkup_protocol.actions import Ability, Move
from walkup_protocol.events import Note
from walkup_protocol.messages import Frame
from walkup_server.game.model.entities import ALERT
from walkup_server.game.model.scene import scene_of
from walkup_server.game.players.choices import every_choice
from walkup_server.game.progress import finale, midnight
from walkup_server.game.senses.player_vision import enemies_in_view, view_of
from walkup_server.game.turns import Input
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import mask_of

_SAME_FIGHT = 5
"""Turns."""


class Played(Struct):
    """An `outcome` that is empty is a run that got stuck. All else is from the first seat."""

    outcome: str = ""
    floor: int = 1
    killed_by: str = ""
    shots: int = 0
    turns: int = 0
    kills: dict[str, int] = {}
    """By the gun that made each, or by "" for anything else."""
    fired: set[str] = set()
    """The words for the perks and items whose triggers, modifiers or abilities took effect."""
    actions: int = 0
    automatic: int = 0
    """Steps that exploring could have taken, since no alert enemy was in view."""
    to_decide: list[int] = []
    """For each floor, the steps until an enemy, some gear or another choice was in view."""
    top_heat: int = 0
    minutes_at_roof: int | None = None
    finale: str = ""
    """If it got that far."""
    met: list[str] = []
    """The lieutenants who came into view."""
    fell_to: str = ""
    """The lieutenant who was in the last fight, if it was lost below the roof."""


class Observer:
    def __init__(self, match: Match) -> None:
        self._match, self._played, self._kills = match, Played(), Counter[str]()
        self._floor, self._steps, self._is_calm = 0, 0, True
        self._last_seen: tuple[str, int] = "", 0
        self._look()

    def take_in(self, entry: Input, frames: dict[int, Frame]) -> None:
        played, run = self._played, self._match.run
        if entry.seat == 0 and (frame := frames.get(0)):
            is_step = isinstance(entry.action, Move)
            played.actions += 1
            played.automatic += is_step and self._is_calm
            self._steps += is_step
            if isinstance(entry.action, Ability):
                played.fired.add(f"perk.{entry.action.perk}")
            self._read([one for one in frame.events if isinstance(one, Note)])
            self._look()
        played.top_heat = max(played.top_heat, run.heat_level(self._match.pack))

    def result(self) -> Played:
        played, run, summary = self._played, self._match.run, self._match.summaries()[0]
        played.outcome, played.floor, played.killed_by = (
            run.outcome,
            summary.floor,
            summary.killed_by,
        )
        played.shots, played.turns, played.kills = summary.shots, summary.turns, dict(self._kills)
        kind, turn = self._last_seen
        if run.outcome == "died" and not played.finale and summary.turns - turn <= _SAME_FIGHT:
            played.fell_to = kind
        return played

    def _read(self, notes: list[Note]) -> None:
        match, seat = self._match, self._match.run.seats[0]
        self._played.fired |= {str(one.args["what"]) for one in notes if one.id == "you_triggered"}
        shot = {one.args["target"] for one in notes if one.id == "you_hit"}
        for who in [one.args["who"] for one in notes if one.id == "they_die"]:
            gun = scene_of(match.pack, match.run, seat).character(seat).gear.gun
            self._kills[gun.kind if gun and who in shot else ""] += 1

    def _look(self) -> None:
        pack, run, played = self._match.pack, self._match.run, self._played
        seat = run.seats[0]
        scene = scene_of(pack, run, seat)
        enemies = enemies_in_view(scene, seat)
        self._is_calm = not any(one.enemy_mind.state is ALERT for one in enemies)
        for one in [one for one in enemies if one.kind in pack.lieutenant]:
            played.met += [] if one.kind in played.met else [one.kind]
            self._last_seen = one.kind, seat.turn
        if seat.floor > self._floor:
            self._floor, self._steps = seat.floor, 0
            if seat.floor == len(scene.mode.floors):
                played.finale = finale.name_of(pack, run)
                played.minutes_at_roof = midnight.minutes_left(pack, run)
        if len(played.to_decide) < self._floor and not seat.absent:
            gear = mask_of(
                one.at
                for one in seat.memory.things.values()
                if one.kind in pack.item and pack.item[one.kind].slot
            )
            seen = view_of(scene, scene.character(seat))
            if enemies or seen & (gear | every_choice(scene, seat)):
                played.to_decide.append(self._steps)
