"""The clock that runs toward midnight, and what happens once it has struck."""

from walkup_server.content.schema.pack import Pack
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.creatures import hostages
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Told, subject_at
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import distance, has

_PARTS = 10**6
"""A minute is kept in parts, since its length in ticks changes with the party's size."""
_WARNING = 10


def has_clock(pack: Pack, run: Run) -> bool:
    return bool(pack.mode[run.mode].midnight.minutes and not run.goal)


def budget(pack: Pack, run: Run) -> int:
    mode = pack.mode[run.mode]
    docked = sum(pack.tower_rule[one].minutes for one in run.overtime_rules(mode))
    return max(1, mode.midnight.minutes * pack.difficulty[run.difficulty].minutes // 100 - docked)


def turns_a_minute(pack: Pack, run: Run) -> int:
    clock = pack.mode[run.mode].midnight
    return clock.turns * (100 + clock.party * max(0, len(run.members) - 1)) // 100


def minutes_left(pack: Pack, run: Run) -> int:
    """0 at midnight, and negative after it."""
    return budget(pack, run) - run.clock // _PARTS


def has_struck(pack: Pack, run: Run) -> bool:
    return has_clock(pack, run) and minutes_left(pack, run) <= 0


def put_back(run: Run, minutes: int) -> None:
    run.clock -= minutes * _PARTS


def spend(scene: Scene, ticks: int) -> None:
    """Charge those who are playing on a floor for some time.

    The party's time is the most that any of them has spent. One who is away, down or captive
    spends nothing, and banks nothing either: they come back to the time that the others have made.
    """
    run, before = scene.run, scene.run.spent
    for seat in scene.seats():
        seat.spent += ticks if seat.in_play else 0
    now = run.spent
    for seat in run.seats:
        seat.spent = seat.spent if seat.in_play else now
    if now > before and has_clock(scene.pack, run):
        run.clock += (now - before) * _PARTS // (TICKS_PER_TURN * turns_a_minute(scene.pack, run))


def tick(scene: Scene) -> list[Fact]:
    pack, run = scene.pack, scene.run
    if not has_clock(pack, run) or (left := minutes_left(pack, run)) > _WARNING:
        return []
    line = "midnight_near" if left > 0 else "midnight"
    if line not in run.told:
        run.told.append(line)
        return [
            Told(
                subject_at(0), line, {"count": left} if left > 0 else {}, "danger", everywhere=True
            )
        ]
    is_due = -left // scene.mode.midnight.taking > run.taken
    return _take_a_hostage(scene) if is_due else []


def _take_a_hostage(scene: Scene) -> list[Fact]:
    """The furthest goes, of those whom no player can see. A minute with nobody to take is lost."""
    run, players = scene.run, scene.players()
    run.taken += 1
    tied = [
        one
        for one in scene.floor.entities.captives
        if one.is_hostage and not any(has(view_of(scene, each), one.at) for each in players)
    ]
    if not (tied and players) or scene.floor.exit is None:
        return []

    def gap(hostage: Entity) -> int:
        return min(distance(hostage.at, one.at) for one in players)

    hostage = max(tied, key=gap)
    scene.floor.remove_mark_at(hostage.at)
    hostages.lose(scene, hostage)
    return [Told(subject_at(0), "hostage_taken", {"who": f"kind.{hostage.kind}"}, "bad")]
