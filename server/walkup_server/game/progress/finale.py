"""The last floor of a mode that deals finales: an enemy who never forgets, and his way out."""

from walkup_protocol.view import Wound
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Finale
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.creatures.bosses import match_the_party
from walkup_server.game.generation.contents import deal
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import ALERT, SEARCHING
from walkup_server.game.model.facts import Fact, Told, subject_at
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import Scene, scene_of
from walkup_server.game.model.seat import Condition
from walkup_server.game.progress import heat, hostage_countdown, midnight
from walkup_shared.geometry.grid import steps_between

_WARNINGS = (10, 30)
_UNNOTICED = 1
"""For each level of heat above this, a squad comes up behind whoever arrives."""


def name_of(pack: Pack, run: Run) -> str:
    return "" if run.goal else deal.finale(run.seed, pack.mode[run.mode])


def turns_left(run: Run) -> int:
    return 0 if run.takeoff is None else max(0, -((run.spent - run.takeoff) // TICKS_PER_TURN))


def begin(scene: Scene) -> list[Fact]:
    """The first player has reached the last floor."""
    run = scene.run
    if not (name := name_of(scene.pack, run)):
        return []
    run.knows_finale = True
    for boss in [one for one in scene.enemies() if scene.is_boss(one)]:
        match_the_party(scene, boss)
    facts: list[Fact] = [Told(subject_at(0), "about", {"what": f"finale.{name}"}, "danger")]
    if turns := scene.pack.finale[name].turns:
        late = (
            -midnight.minutes_left(scene.pack, run) if midnight.has_struck(scene.pack, run) else 0
        )
        turns = max(turns - late * scene.mode.midnight.hurry, _least(turns))
        turns = turns * (100 + scene.mode.midnight.party * (len(run.members) - 1)) // 100
        run.takeoff = run.spent + turns * TICKS_PER_TURN
        # Whoever has spent less than the others must not bring that time up here.
        for seat in run.seats:
            seat.spent = run.spent
        facts.append(
            Told(subject_at(0), "takeoff_near", {"count": turns}, "danger", everywhere=True)
        )
    for _ in range(run.heat_level(scene.pack) - _UNNOTICED):
        facts += heat.send_squad(scene)
    return facts


def allow_another_try(scene: Scene) -> None:
    """Whoever is rescued has as long as the latest arrival would."""
    run = scene.run
    if run.takeoff is not None:
        turns = _least(scene.pack.finale[name_of(scene.pack, run)].turns)
        run.takeoff = max(run.takeoff, run.spent + turns * TICKS_PER_TURN)


def tick(scene: Scene) -> list[Fact]:
    run = scene.run
    if not (run.knows_finale and (name := name_of(scene.pack, run))):
        return []
    facts = _press_on(scene) if scene.floor.number == len(scene.mode.floors) else []
    if run.takeoff is None:
        return facts
    if not (left := turns_left(run)):
        return facts + _get_away(scene, scene.pack.finale[name])
    warning = next((f"takeoff_{one}" for one in _WARNINGS if left <= one), "")
    if warning and warning not in run.told:
        run.told.append(warning)
        facts.append(
            Told(subject_at(0), "takeoff_near", {"count": left}, "danger", everywhere=True)
        )
    return facts


def _least(turns: int) -> int:
    """Of a count: a third."""
    return -(-turns // 3)


def _press_on(scene: Scene) -> list[Fact]:
    """Once he has been in a fight his pilot tells him where the players are, so it never ends."""
    floor, facts = scene.floor, list[Fact]()
    for boss in [one for one in scene.enemies() if scene.is_boss(one)]:
        mind = boss.enemy_mind
        floor.roused |= mind.state is ALERT or scene.run.has_done("phase", f"kind.{boss.kind}")
        if not (floor.roused and (players := scene.players())):
            continue
        at = min((one.at for one in players), key=lambda at: steps_between(at, boss.at))
        if mind.state is not ALERT and not (mind.state is SEARCHING and mind.route):
            enemy_states.search(boss, at, patience=scene.pack.rules.search_turns)
        if scene.has_trait(boss, "captor") and (
            held := hostage_countdown.within_reach(scene, boss)
        ):
            facts += hostage_countdown.threaten(scene, boss, held, steps_between(at, boss.at))
    return facts


def _get_away(scene: Scene, finale: Finale) -> list[Fact]:
    run = scene.run
    run.outcome = "died"
    for seat in run.members:
        body = scene_of(scene.pack, run, seat).character(seat).body
        seat.deeds.wounds.append(Wound(seat.turn, finale.parting, body.health, 0))
        body.health, seat.order = 0, None
        if run.is_party and seat.condition is Condition.STANDING:
            seat.condition = Condition.DOWN
    return [
        Told(
            subject_at(0), "got_away", {"what": f"kind.{finale.parting}"}, "danger", everywhere=True
        )
    ]
