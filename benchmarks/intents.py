"""`python -m benchmarks.intents`: how often enemies do what they have shown.

At each moment of the loud bot's fights, a copy of the run has the player wait. An intent that is
not carried out even then has failed by no doing of the player's.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from benchmarks.simulated import moves
from walkup_protocol.actions import Wait
from walkup_protocol.events import Burst, Event, Note, Shot, Stepped, Thrown
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity, Intent
from walkup_server.content.loader import built_in
from walkup_server.game.model.scene import scene_of
from walkup_server.game.turns import Input
from walkup_server.view.catalogue import describe
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import point

_SEEDS = 20


def kept_intents(match: Match, view: Mirror) -> list[tuple[Intent, bool]]:
    """Each intent that is due this turn, and whether it is carried out if the player waits."""
    due = [
        (one, one.intent) for one in view.having_role("enemy") if one.intent and one.intent.times
    ]
    if not due:
        return []
    twin = Match.load(match.pack, match.save())
    seat = twin.run.seats[0]
    entities = scene_of(twin.pack, twin.run, seat).floor.entities
    real = {alias: entities.by_id[number] for number, alias in seat.knowledge.in_view.items()}
    frames = twin.play(Input(0, Wait()))
    if isinstance(frames, str) or twin.run.outcome:
        return []
    found = []
    for enemy, intent in due:
        now = real[enemy.id]
        is_kept = _shows_in(frames[0].events, enemy, intent)
        if is_kept is None:
            is_kept = now.enemy_mind.tactic == intent.tactic or intent.act == "wait"
        if intent.act in ("wait", "aim", "reload", "mark", "shoot"):
            is_kept &= point(now.at) == enemy.at
        found.append((intent, is_kept))
    return found


def _shows_in(events: tuple[Event, ...], enemy: Entity, intent: Intent) -> bool | None:
    """Whether the events hold what was intended. None if it would leave no event."""
    match intent.act:
        case "shoot":
            return any(isinstance(one, Shot) and one.source == enemy.at for one in events)
        case "throw":
            # Smoke hides its own thrower, so only its burst is seen.
            return any(isinstance(one, Thrown | Burst) for one in events)
        case "strike":
            notes = [one for one in events if isinstance(one, Note)]
            blows = [one for one in notes if one.id in ("they_strike", "they_shove")]
            return any(one.args["who"] == f"kind.{enemy.kind}" for one in blows)
        case "move" if intent.path:
            steps = [one.to for one in events if isinstance(one, Stepped) and one.id == enemy.id]
            is_along = tuple(steps[: len(intent.path)]) == intent.path[: len(steps)]
            return is_along if steps else None
    return None


def _count(seed: int) -> Counter[tuple[str, bool]]:
    match = Match.begin(built_in(), str(seed), "express", "normal")
    view, counts = (
        Mirror(describe(match.pack), match.snapshot(0, "", "")),
        Counter[tuple[str, bool]](),
    )
    for _, frame in moves(match, "loud"):
        view.apply(frame)
        if frame.turn is not None and not view.summary:
            counts.update((intent.act, is_kept) for intent, is_kept in kept_intents(match, view))
    return counts


def main() -> None:
    with ProcessPoolExecutor() as pool:
        runs = tqdm(pool.map(_count, range(1, _SEEDS + 1)), total=_SEEDS, leave=False, disable=None)
        counts = sum(runs, Counter[tuple[str, bool]]())
    print("| intent | shown | carried out |\n| --- | --- | --- |")
    acts = sorted({act for act, _ in counts})
    for name, group in [*((act, [act]) for act in acts), ("all", acts)]:
        kept, failed = (sum(counts[act, is_kept] for act in group) for is_kept in (True, False))
        print(f"| {name} | {kept + failed} | {100 * kept / (kept + failed):.1f}% |")


if __name__ == "__main__":
    main()
