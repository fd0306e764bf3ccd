"""`walkup check`: validates a pack, and counts what is in it."""

import json
from pathlib import Path

from walkup_server.content.loader import DEFAULT_PACK, built_in, load
from walkup_server.content.schema import Pack
from walkup_server.content.wording import missing_words
from walkup_server.game.floors.build import Terms, build_floor
from walkup_shared.errors import UserError


def check(name: str, *, as_json: bool) -> None:
    pack = load(Path(name)) if name and Path(name).is_dir() else built_in(name or DEFAULT_PACK)
    if missing := missing_words(pack):
        more = f" and {len(missing) - 5} more" * (len(missing) > 5)
        raise UserError(
            f"The pack lacks words: {', '.join(missing[:5])}{more}.\nAdd them to words/en.toml."
        )
    for mode_name, mode in pack.mode.items():
        for number, stage in enumerate(mode.floors, 1):
            for other in (False, True)[: 1 + bool(stage.other)]:
                build_floor(
                    pack,
                    "check",
                    mode_name,
                    pack.rules.difficulty,
                    number,
                    Terms(other_route=other),
                )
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
