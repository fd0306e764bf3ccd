"""Snapshots and frames."""

from walkup_protocol.conformance.harness import Harness
from walkup_protocol.conformance.registry import case
from walkup_protocol.conformance.verdicts import check, given, same
from walkup_protocol.conformance.view import WHOLE_FIELDS, strips_of


@case("F1")
async def frames_are_numbered_without_gaps(harness: Harness) -> None:
    journey = await harness.journey()
    for number, step in enumerate(journey.steps, journey.opening["seq"] + 1):
        same(step.frame["seq"], number, "a frame's number")


@case("F2")
async def frames_add_up_to_the_snapshot(harness: Harness) -> None:
    journey = await harness.journey()
    built, told = journey.steps[-1].after.published(), journey.resynced.published()
    for name in built | told:
        same(built.get(name), told.get(name), f"`{name}`, built from frames,")


@case("F3")
async def a_snapshots_checksum_is_right(harness: Harness) -> None:
    player = await harness.playing()
    same(player.snapshot["checksum"], player.view.checksum(), "the checksum")


@case("F3")
async def every_frames_checksum_is_right(harness: Harness) -> None:
    for _, frame, after in (await harness.journey()).steps:
        same(frame["checksum"], after.checksum(), f"the checksum of frame {frame['seq']}")


@case("F4")
async def a_frame_repeats_no_tile(harness: Harness) -> None:
    for before, frame, _ in (await harness.journey()).steps:
        repeated = [at for at, value in strips_of(frame).items() if before.tiles.get(at) == value]
        check("place" in frame or not repeated, f"frame {frame['seq']} repeats {repeated[:5]}")


@case("F4")
async def a_frame_repeats_no_entity_or_field(harness: Harness) -> None:
    for before, frame, _ in (await harness.journey()).steps:
        repeated = [
            name
            for name in WHOLE_FIELDS
            if name in frame and frame[name] == before.fields.get(name)
        ]
        repeated += [
            one["kind"]
            for one in frame.get("entities", [])
            if one == before.entities.get(one["id"])
        ]
        check("place" in frame or not repeated, f"frame {frame['seq']} repeats {repeated}")


@case("F4")
async def only_what_was_there_is_gone(harness: Harness) -> None:
    for before, frame, _ in (await harness.journey()).steps:
        check(
            set(frame.get("gone", [])) <= set(before.entities),
            f"frame {frame['seq']} removes a stranger",
        )


@case("F5")
async def everything_is_in_the_catalogue(harness: Harness) -> None:
    journey = await harness.journey()
    catalogue, view = journey.peer.catalogue, journey.resynced
    check(
        all(0 < value < len(catalogue["terrain"]) for value in view.tiles.values()),
        "an unknown tile",
    )
    kinds = {one["kind"] for step in journey.steps for one in step.after.entities.values()}
    same(kinds - set(catalogue["kinds"]), set(), "the set of unknown kinds")


@case("F5")
async def notes_hold_ids_and_never_prose(harness: Harness) -> None:
    journey = await harness.journey()
    events = [event for step in journey.steps for event in step.frame.get("events", [])]
    notes, words = [one for one in events if one["type"] == "note"], journey.peer.catalogue["words"]
    given(notes, "no frame held a note")
    for note in notes:
        key = f"note.{note['id']}"
        check(key in words or f"{key}.other" in words, f"{key} is not in the catalogue")
        for value in note.get("args", {}).values():
            check(
                isinstance(value, int) or any(word.startswith(f"{value}.") for word in words),
                f"{value!r} is no id",
            )


@case("F6")
async def resync_changes_nothing(harness: Harness) -> None:
    player = await harness.playing()
    await player.act("wait")
    before = player.seq, player.view
    await player.ask("resync", "snapshot")
    same((player.seq, player.view), before, "the view")
    same((await player.act("wait")).get("seq"), before[0] + 1, "the next frame")
