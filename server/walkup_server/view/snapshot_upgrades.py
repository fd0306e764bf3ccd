"""The steps that turn a snapshot of one version into one of the next.

A step changes plain data in place. It imports nothing from the rules, whose types will move on
without it. Once released, a step is never changed.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

Stored: TypeAlias = dict[str, Any]
"""A struct as it was saved. One with `omit_defaults` lacks the fields that were at them."""

FIRST_VERSION = 1
"""That of a snapshot which states none."""


def only_additions(saved: Stored) -> None:
    """The step for new fields whose defaults suit an old run, and for new values of an enum."""


def group_seat_fields(saved: Stored) -> None:
    """A seat's flags become `control`, its two loads `grip`, and its other fields three groups."""
    groups = {
        "knowledge": "memories in_view last_alias attacked heard forewarned met",
        "pacing": "engaged timeouts calm_since",
        "captivity": "remaining escaped_alone",
    }
    for seat in saved["run"]["seats"]:
        for group, names in groups.items():
            seat[group] = {name: seat.pop(name) for name in names.split() if name in seat}

        teammate, body = seat.pop("dragging", None), seat.pop("hauling", None)
        if teammate is not None:
            seat["grip"] = {"load": "teammate", "number": teammate}
        elif body is not None:
            seat["grip"] = {"load": "body", "number": body}

        flags = {name for name in ("gone", "deputy", "away", "absent") if seat.pop(name, False)}
        captured = seat.get("condition") == "captured"
        if captured and "absent" not in flags:
            seat["condition"] = "mayday"
        if "gone" in flags:
            seat["control"] = "gone"
        elif "deputy" in flags:
            seat["control"] = "bot"
        elif "away" in flags:
            seat["control"] = "sheltered" if "absent" in flags and not captured else "away"


def forget_steps_fled(saved: Stored) -> None:
    """An enemy who has begun to flee counts that as a tactic spent, not in steps."""
    for floor in saved["run"]["floors"].values():
        arriving = [one["enemy"] for one in floor.get("incoming", [])]
        for entity in floor["entities"]["members"] + arriving:
            if (mind := entity.get("mind")) and mind.pop("fled", 0):
                mind["spent"] = [*mind.get("spent", []), "flee_when_hurt"]


STEPS: tuple[Callable[[Stored], None], ...] = (
    group_seat_fields,
    only_additions,
    only_additions,
    forget_steps_fled,
    only_additions,
)
