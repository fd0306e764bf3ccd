"""`walkup check`: names a pack's faults and warnings, and counts what is in it."""

import json
import sys
from collections.abc import Iterator

from walkup_client.words import load_words
from walkup_server.content.art.sprites import sprites_of
from walkup_server.content.checks import words
from walkup_server.content.locations import folder_of
from walkup_server.content.reader import load, refusal, warnings
from walkup_server.content.schema.pack import Pack
from walkup_server.game.generation.build import FloorInputs, build_floor
from walkup_shared.errors import UserError
from walkup_shared.validation import Fault

_SEEDS = 12


def check(name: str, *, as_json: bool) -> None:
    pack = load(folder := folder_of(name))
    if faults := list(dict.fromkeys([*words.strays(pack, load_words()), *_trials(pack)])):
        raise refusal(folder, faults)
    found, counts = warnings(folder, pack), _counts(pack)
    sprites_of(folder, found)
    for warning in found:
        print(f"Warning: {warning}", file=sys.stderr)
    verdict = "can be played, but has warnings" if found else "is sound"
    lines = (f"{count:4} {what}" for what, count in counts.items())
    if as_json:
        # Programs also read the count of vaults as `rooms`.
        print(json.dumps(counts | {"rooms": counts["vaults"]}))
    else:
        print("\n".join([f"The pack {pack.id!r} {verdict}.", *lines]))


def _counts(pack: Pack) -> dict[str, int]:
    return {
        "enemies": sum(not one.counts_as for one in pack.enemy.values()),
        "items": len(pack.item),
        "guns": sum(bool(one.gun) for one in pack.item.values()),
        "vaults": len(pack.vault),
        "plans": len(pack.zone),
        "perks": len(pack.perk),
        "objectives": len(pack.objective),
        "events": len(pack.event),
        "kits": len(pack.kit),
        "endings": len(pack.ending),
        "languages": len(pack.words),
    }


def _trials(pack: Pack) -> Iterator[Fault]:
    """Builds each floor by each route, and a zone's first floor from several seeds."""
    tried: set[str] = set()
    for name, mode in pack.mode.items():
        met: set[str] = set()
        for number, stage in enumerate(mode.floors, 1):
            for zone in filter(None, (stage.zone, stage.other)):
                inputs = FloorInputs(other_route=zone != stage.zone)
                try:
                    for seed in map(str, range(1 if zone in tried else _SEEDS)):
                        floor = build_floor(pack, seed, name, pack.rules.difficulty, number, inputs)
                        met |= {one.kind for one in floor.entities}
                except (UserError, LookupError, ValueError, ArithmeticError):
                    cause = f"cannot be built as floor {number} of `mode.{name}`"
                    cure = "Give it more room, and an entry in each table that its vaults draw on."
                    yield Fault(("zone", zone, "plan"), cause, cure)
                tried.add(zone)
        finales = mode.floors[-1].finales
        if met and mode.defeat and not finales and mode.defeat not in _with_later_forms(pack, met):
            cure = f"Draw {mode.defeat!r} on a map or in a set piece."
            yield Fault(("mode", name, "defeat"), "is on none of its floors", cure)


def _with_later_forms(pack: Pack, kinds: set[str]) -> set[str]:
    later = {pack.enemy[one].becomes for one in kinds if one in pack.enemy} - kinds
    return _with_later_forms(pack, kinds | later) if later else kinds
