"""`walkup check`: validates a pack, and counts what is in it."""

import json
from collections.abc import Iterator

from walkup_server.content.loader import folder_of, load
from walkup_server.content.schema import Pack
from walkup_server.game.floors.build import Terms, build_floor
from walkup_shared.errors import UserError


def check(name: str, *, as_json: bool) -> None:
    pack = load(folder := folder_of(name))
    if trouble := list(dict.fromkeys(_trials(pack))):
        raise UserError("\n".join([f"The pack in {folder} has faults:", *trouble]))
    counts = _counts(pack)
    lines = (f"{count:4} {what}" for what, count in counts.items())
    print(json.dumps(counts) if as_json else "\n".join([f"The pack {pack.id!r} is sound.", *lines]))


def _counts(pack: Pack) -> dict[str, int]:
    return {
        "enemies": sum(not one.counts_as for one in pack.enemy.values()),
        "items": len(pack.item),
        "guns": sum(bool(one.gun) for one in pack.item.values()),
        "rooms": len(pack.vault),
        "plans": len(pack.zone),
        "perks": len(pack.perk),
        "objectives": len(pack.objective),
        "events": len(pack.event),
        "kits": len(pack.kit),
        "endings": len(pack.ending),
    }


def _trials(pack: Pack) -> Iterator[str]:
    """Each floor is built once, by each route."""
    for name, mode in pack.mode.items():
        for number, stage in enumerate(mode.floors, 1):
            for zone in filter(None, (stage.zone, stage.other)):
                terms = Terms(other_route=zone != stage.zone)
                try:
                    build_floor(pack, "check", name, pack.rules.difficulty, number, terms)
                except UserError as error:
                    yield str(error)
                except (LookupError, ValueError, ArithmeticError):
                    yield (
                        f"`zone.{zone}` cannot be built as floor {number} of `mode.{name}`. Give "
                        "it more room, and an entry in each table that its vaults draw on."
                    )
