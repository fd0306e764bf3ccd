"""Recorded inputs, and digests of what the rules make of them.

The packs are recorded too, as a run stores its own. So neither a bot nor content moves a digest.
"""

import lzma
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from walkup_protocol.codec import MSGPACK
from walkup_server.content.schema.pack import Pack
from walkup_server.content.stored.encoding import decode_pack
from walkup_server.engine.dice import Dice
from walkup_server.game.model.run import ProfileCarryOver
from walkup_server.game.model.scene import free_tile_near, scene_of
from walkup_server.game.model.spawn import new_enemy, new_thing
from walkup_server.game.model.surfaces import kindle
from walkup_server.game.players.seating import SeatEvent
from walkup_server.game.turns import Input
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import bearing, cells, distance

FOLDER = Path(__file__).parents[2] / "tests/pins"
_INPUTS, _DIGESTS = "inputs.msgpack.xz", "digests.json"
INPUTS_A_DIGEST = 100
_AMBUSH_RANGE = 5


class Opening(Struct, frozen=True, omit_defaults=True):
    """How a recorded run begins. The fields from `health` on let a short run meet a lot."""

    game: str
    mode: str
    seed: str
    difficulty: str = "normal"
    seats: int = 1
    mayday: bool = False
    goal: int = 0
    overtime: int = 0
    health: int = 0
    perks: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    bystander: str = ""
    """An enemy who stands beside the start, with its back to it."""
    fire_at_start: bool = False


class Inputs(Struct):
    packs: dict[str, bytes]
    runs: dict[str, tuple[Opening, list[Input]]]


class RunDigests(Struct):
    frames: list[str]
    """One for each stretch of inputs, so that a failure says where a run began to differ."""
    state: str
    accepted: str
    """The kinds of input that took effect, to show what the pins cover."""


class Digests(Struct):
    rules: int
    runs: dict[str, RunDigests]


def begin(pack: Pack, opening: Opening) -> Match:
    match = Match.begin(
        pack,
        opening.seed,
        opening.mode,
        opening.difficulty,
        opening.seats,
        mayday=opening.mayday,
        goal=opening.goal,
        heritage=ProfileCarryOver(overtime=opening.overtime),
    )
    scene = scene_of(pack, match.run, match.run.seats[0])
    for player in scene.players():
        if opening.health:
            player.body.health = player.body.max_health = opening.health
        player.body.perks += opening.perks
        player.gear.pack += [new_thing(pack, kind) for kind in opening.items]
    start = scene.floor.start
    if opening.fire_at_start:
        kindle(scene, 1 << start, fuelled=True)
    in_sight = cells(scene.sight(start) & scene.tiles(pack.tiles.walkable))
    post = min(in_sight, key=lambda at: abs(distance(start, at) - _AMBUSH_RANGE))
    for kind in opening.enemies:
        at, dice = free_tile_near(scene, post), Dice.named(opening.seed, kind)
        scene.floor.entities.add(new_enemy(pack, kind, at, bearing(at, start), dice))
    if opening.bystander:
        at, dice = free_tile_near(scene, start), Dice.named(opening.seed, "bystander")
        enemy = new_enemy(pack, opening.bystander, at, bearing(start, at), dice, "stand")
        scene.floor.entities.add(enemy)
    return Match.load(pack, match.save())


def digests_of(match: Match, inputs: list[Input]) -> RunDigests:
    """Plays the inputs. A refusal counts as much as a frame does."""
    digest, frames, accepted = sha256(MSGPACK.encode(match.snapshot(0, "", ""))), [], set()
    for first in range(0, len(inputs), INPUTS_A_DIGEST):
        for entry in inputs[first : first + INPUTS_A_DIGEST]:
            # Under changed rules, the input that made this seat may have been refused.
            seated = entry.seat < len(match.run.seats) or entry.occurrence is SeatEvent.JOINED
            result = match.play(entry) if seated else ""
            digest.update(msgspec.msgpack.encode(result))
            if not isinstance(result, str) and (entry.action or entry.occurrence):
                accepted.add(entry.occurrence or type(entry.action).__name__)
        frames.append(digest.hexdigest()[:12])
    return RunDigests(frames, match.run.digest(), " ".join(sorted(accepted)))


def pack_of(inputs: Inputs, game: str) -> Pack:
    return decode_pack(inputs.packs[game])


def read(folder: Path = FOLDER) -> tuple[Inputs, Digests]:
    return (
        msgspec.msgpack.decode(lzma.decompress((folder / _INPUTS).read_bytes()), type=Inputs),
        msgspec.json.decode((folder / _DIGESTS).read_bytes(), type=Digests),
    )


def write(inputs: Inputs, digests: Digests, folder: Path = FOLDER) -> None:
    (folder / _INPUTS).write_bytes(lzma.compress(msgspec.msgpack.encode(inputs)))
    (folder / _DIGESTS).write_bytes(msgspec.json.format(msgspec.json.encode(digests)) + b"\n")
