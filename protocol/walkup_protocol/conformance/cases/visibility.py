"""Nothing unseen is sent."""

from walkup_protocol.conformance.harness import Harness
from walkup_protocol.conformance.journey import of_role
from walkup_protocol.conformance.registry import case
from walkup_protocol.conformance.verdicts import check, given, same
from walkup_protocol.conformance.view import View, strips_of, tiles_of
from walkup_shared.geometry.grid import cell, cells, mask_of, point
from walkup_shared.geometry.sight import sight


@case("V1")
async def every_enemy_sent_is_in_sight(harness: Harness) -> None:
    journey = await harness.journey()
    views = [
        View().after(journey.opening),
        *(step.after for step in journey.steps),
        journey.resynced,
    ]
    for view in views:
        for enemy in of_role(journey.peer, view, "enemy"):
            check(tuple(enemy["at"]) in view.sight, f"a {enemy['kind']} at {enemy['at']} is unseen")


@case("V1")
async def things_appear_only_in_sight(harness: Harness) -> None:
    for before, frame, after in (await harness.journey()).steps:
        for thing in frame.get("entities", []):
            seen = tuple(thing["at"]) in after.sight or thing["id"] in before.entities
            check(seen or "place" in frame, f"a {thing['kind']} at {thing['at']} is unseen")


@case("V2")
async def a_new_run_shows_exactly_the_tiles_in_sight(harness: Harness) -> None:
    view = (await harness.playing()).view
    same(sorted(set(view.tiles) - view.sight), [], "the list of unseen tiles sent")


@case("V2")
async def tiles_change_only_in_sight(harness: Harness) -> None:
    journey = await harness.journey()
    terrain = journey.peer.catalogue["terrain"]
    for before, frame, after in journey.steps:
        if "place" not in frame and "tally" not in frame:
            doors = {at for at in before.sight if terrain[before.tiles.get(at, 0)].get("opens")}
            unseen = set(strips_of(frame)) - after.sight - doors
            check(not unseen, f"frame {frame['seq']} sends the unseen {sorted(unseen)[:5]}")


@case("V2")
async def layers_are_sent_only_where_in_sight(harness: Harness) -> None:
    layered = [step.after for step in (await harness.journey()).steps if step.after.layers]
    given(layered, "no layer came into view")
    for view in layered:
        for name, area in view.layers.items():
            check(tiles_of(area) <= view.sight, f"the layer {name!r} covers unseen tiles")


@case("V3")
async def sight_stops_at_walls_and_at_eight_tiles(harness: Harness) -> None:
    journey = await harness.journey()
    terrain = journey.peer.catalogue["terrain"]
    for _, frame, view in journey.steps:
        walls = mask_of(
            cell(*at) for at in view.sight if terrain[view.tiles.get(at, 0)].get("opaque")
        )
        for name, area in view.layers.items():
            if journey.peer.catalogue["layers"][name].get("opaque"):
                walls |= mask_of(cell(*at) for at in tiles_of(area))
        possible = {point(at) for at in cells(sight(walls, cell(*view.fields["at"])))}
        check(
            view.sight <= possible, f"frame {frame['seq']} sees {sorted(view.sight - possible)[:5]}"
        )


@case("V4")
async def events_happen_in_sight(harness: Harness) -> None:
    placed = [
        (frame["seq"], tuple(event[name]), before.sight | after.sight)
        for before, frame, after in (await harness.journey()).steps
        for event in frame.get("events", [])
        for name in ("at", "to", "source", "left")
        if name in event and "place" not in frame
    ]
    given(placed, "no event had a place")
    same([(seq, at) for seq, at, seen in placed if at not in seen], [], "the list of unseen events")


@case("V4")
async def cones_and_odds_use_only_known_tiles(harness: Harness) -> None:
    journey = await harness.journey()
    met = [
        (step.after, one)
        for step in journey.steps
        for one in of_role(journey.peer, step.after, "enemy")
    ]
    given(met, "no enemy came into view")
    for view, enemy in met:
        check(
            tiles_of(enemy.get("cone", [0, 0, []])) <= set(view.tiles), "a cone covers unseen tiles"
        )
        named = [*enemy.get("odds", {}).get("behind", []), enemy.get("next") or enemy["at"]]
        check({tuple(at) for at in named} <= view.sight, "cover or a next step is out of sight")


@case("V5")
async def guessed_ids_all_get_the_same_refusal(harness: Harness) -> None:
    player = await harness.playing()
    guesses = [guess for guess in (*range(1, 16), 9999) if guess not in player.view.entities]
    for kind, field in (("fire", "target"), ("pick_up", "item")):
        codes = {
            (await player.act(kind, seen=None, **{field: guess})).get("code") for guess in guesses
        }
        check(len(codes) == 1 and None not in codes, f"`{kind}` is answered with {codes}")


@case("V5")
async def unseen_places_all_get_the_same_refusal(harness: Harness) -> None:
    player = await harness.playing()
    place = player.view.fields["place"]
    spread = [(x, y) for x in range(2, place["width"], 9) for y in range(2, place["height"], 7)]
    unseen = [at for at in spread if at not in player.view.tiles]
    codes = {(await player.act("travel", to=at)).get("code") for at in unseen}
    check(len(codes) == 1 and None not in codes, f"`travel` is answered with {codes}")


@case("V6")
async def a_secret_seed_is_told_only_after_the_end(harness: Harness) -> None:
    player = await harness.playing(seed=None)
    watcher, run = await harness.watching(player, named=True), player.run
    await player.act("wait")
    await watcher.drain()
    await watcher.ask("browse", "lobby")
    await player.ask("browse", "lobby")
    while_live = b"".join(data for _, data in player.raw + watcher.raw)
    await player.ask("start", "snapshot", abandon=run)
    seed = (await player.ask("browse", "lobby"))["profile"]["history"][0]["seed"]
    check(len(seed) >= 22, f"the seed {seed!r} is too short to hold 128 bits")
    check(seed.encode() not in while_live, "the seed was sent while the run was live")
