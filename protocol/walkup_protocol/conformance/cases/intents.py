"""An alert enemy shows what it will do, and does nothing worse."""

from walkup_protocol.conformance.harness import Harness
from walkup_protocol.conformance.journey import Journey, of_role
from walkup_protocol.conformance.registry import case
from walkup_protocol.conformance.verdicts import check, given, same
from walkup_protocol.conformance.view import Message, View
from walkup_shared.geometry.grid import DIRECTIONS, VECTORS


def _intending(journey: Journey) -> list[tuple[View, Message]]:
    """Each enemy with an intent, in each view. A server need not send intents."""
    found = [
        (step.after, one)
        for step in journey.steps
        for one in of_role(journey.peer, step.after, "enemy")
        if one.get("intent")
    ]
    given(found, "no enemy showed an intent")
    return found


@case("I1")
async def exactly_the_alert_have_intents_and_all_face_some_way(harness: Harness) -> None:
    journey = await harness.journey()
    _intending(journey)
    for _, frame, view in [step for step in journey.steps if "summary" not in step.after.fields]:
        for enemy in of_role(journey.peer, view, "enemy"):
            which = f"a {enemy['kind']} in frame {frame['seq']}"
            is_alert = enemy.get("state") == "alert"
            same(bool(enemy.get("intent")), is_alert, f"whether {which} has an intent")
            check(enemy.get("facing") in DIRECTIONS, f"{which} faces no way")


@case("I2")
async def no_shot_at_the_player_comes_without_having_been_shown(harness: Harness) -> None:
    journey = await harness.journey()
    _intending(journey)
    shots = [
        (frame["seq"], event["source"], before)
        for before, frame, after in journey.steps
        for event in frame.get("events", [])
        if event["type"] == "shot" and list(event["to"]) == list(after.fields["at"])
        if "place" not in frame and "marked" not in before.layers
        if list(event["source"]) != list(before.fields["at"])
    ]
    given(shots, "nobody shot at the player")
    for seq, source, before in shots:
        there = [one for one in before.entities.values() if list(one["at"]) == list(source)]
        acts = [one["intent"]["act"] for one in there if one.get("intent")]
        same(acts, ["shoot"], f"the intent of whoever fired from {source} in frame {seq}")


@case("I3")
async def a_shown_shot_has_odds_for_staying_and_for_each_step(harness: Harness) -> None:
    journey = await harness.journey()
    shooting = [(view, one) for view, one in _intending(journey) if one["intent"]["act"] == "shoot"]
    given(shooting, "no enemy showed a shot")
    terrain = journey.peer.catalogue["terrain"]
    for view, enemy in shooting:
        odds, steps = enemy["intent"].get("odds") or {}, enemy.get("step_threats", [])
        check(odds.get("chance", 0) >= enemy.get("threat", 1), "an intent's chance is too low")
        same(len(steps), len(DIRECTIONS), "the length of `step_threats`")
        x, y = view.fields["at"]
        for (dx, dy), chance in zip(VECTORS.values(), steps, strict=True):
            tile = terrain[view.tiles.get((x + dx, y + dy), 0)]
            is_open = tile.get("walkable") or tile.get("cover")
            check(is_open or not chance, "there are odds on a tile that cannot be stepped onto")


@case("I4")
async def an_intent_names_only_tiles_in_sight(harness: Harness) -> None:
    for view, enemy in _intending(await harness.journey()):
        intent = enemy["intent"]
        named = [*intent.get("path", []), intent.get("at") or enemy["at"]]
        named += (intent.get("odds") or {}).get("behind", [])
        check({tuple(at) for at in named} <= view.sight, f"a {enemy['kind']} names an unseen tile")
