"""`python -m tools.seeds`: prints what is in the towers of a few seeds, floor by floor."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import fill

from walkup_server.content.loader import built_in
from walkup_server.game.generation.build import build_floor
from walkup_server.game.model.floor import Floor

_TOWERS = (("1", "express"), ("2", "express"), ("3", "express"), ("1", "full"))


def _listed(label: str, names: Iterable[str]) -> Iterator[str]:
    counts = sorted(Counter(names).items())
    text = ", ".join(f"{name} x{count}" if count > 1 else name for name, count in counts)
    if text:
        yield fill(text, 100, initial_indent=f"    {label:10}", subsequent_indent=" " * 14)


def _describe(floor: Floor) -> Iterator[str]:
    entities = floor.entities.members
    things = [thing for one in entities for thing in [one.thing, *(one.contents or ())] if thing]
    yield f"  Floor {floor.number}: {floor.zone}, {floor.rooms} rooms"
    yield from _listed("objective", [floor.task.objective] if floor.task else [])
    yield from _listed("prize", [floor.prize] if floor.prize else [])
    yield from _listed("hazard", [floor.hazard] if floor.hazard else [])
    yield from _listed("event", [floor.omen.event] if floor.omen else [])
    yield from _listed("vaults", (one.name for one in floor.sites if one.sort == "vault"))
    yield from _listed("enemies", (one.kind for one in entities if one.mind))
    yield from _listed("hostages", (one.kind for one in entities if one.is_hostage))
    yield from _listed("traps", (one.kind for one in entities if one.armed))
    yield from _listed("items", (one.kind for one in things))


def catalogue() -> str:
    lines = [
        "What some seeds hold on normal, by the main stairs. `python -m tools.seeds` prints this."
    ]
    pack = built_in()
    for seed, mode in _TOWERS:
        lines += ["", f"Seed {seed}, {mode}"]
        for number in range(1, len(pack.mode[mode].floors) + 1):
            lines += _describe(build_floor(pack, seed, mode, "normal", number))
    return "\n".join(lines)


if __name__ == "__main__":
    print(catalogue())
