"""Which of the things in the pack to heal with. An unidentified one has no known benefit."""

from msgspec.structs import astuple

from walkup_protocol.catalogue import Benefit
from walkup_protocol.mirror import Mirror

_BLEEDING = "bleeding"


def best_dose(view: Mirror) -> int | None:
    """The place in the pack of the dose that suits the wounds, if any would help.

    It stops bleeding if it can, has no side effect if it can, and wastes least. When badly hurt
    in a fight, there may be no turn for a second, so it is the largest.
    """
    vitals = view.vitals
    missing, ills = vitals.max_health - vitals.health, set(vitals.effects)
    is_hunted = _is_in_a_fight(view)

    def drawbacks(dose: Benefit) -> tuple[int, ...]:
        restored, cured = min(dose.heal, missing), ills & set(dose.cures)
        return (
            -restored if is_hunted and is_badly_hurt(view) else 0,
            _BLEEDING not in cured,
            -len(cured),
            bool(dose.effect),
            dose.heal - restored,
            -restored,
            len(dose.cures),
        )

    doses = _doses(view)
    helpful = [at for at, one in doses.items() if (one.heal and missing) or ills & set(one.cures)]
    return min(helpful, key=lambda at: drawbacks(doses[at]), default=None)


def is_wasteful(view: Mirror, at: int) -> bool:
    """Whether, out of a fight, a dose would cure nothing and over half of it would be lost."""
    vitals, dose = view.vitals, _doses(view)[at]
    if _is_in_a_fight(view) or vitals.effects.keys() & dose.cures:
        return False
    return 2 * (vitals.max_health - vitals.health) < dose.heal


def why_no_dose(view: Mirror) -> str:
    """The word for why nothing would help."""
    if _BLEEDING in view.vitals.effects:
        return "heal.press"
    if view.vitals.health >= view.vitals.max_health:
        return "heal.unhurt"
    benefits = (view.catalogue.kinds[one.kind].benefit for one in view.kit.pack)
    has_unknown = any(one and not any(astuple(one)) for one in benefits)
    return "heal.unknown" if has_unknown else "heal.nothing"


def is_badly_hurt(view: Mirror) -> bool:
    return 3 * view.vitals.health <= view.vitals.max_health


def urgent_dose(view: Mirror) -> int | None:
    """The best dose, if health is low or it would stop bleeding."""
    if not (is_badly_hurt(view) or _BLEEDING in view.vitals.effects):
        return None
    at = best_dose(view)
    staunches = at is not None and _BLEEDING in view.vitals.effects.keys() & _doses(view)[at].cures
    return at if staunches or is_badly_hurt(view) else None


def _is_in_a_fight(view: Mirror) -> bool:
    return any(one.state == "alert" for one in view.having_role("enemy"))


def _doses(view: Mirror) -> dict[int, Benefit]:
    benefits = enumerate(view.catalogue.kinds[one.kind].benefit for one in view.kit.pack)
    return {at: one for at, one in benefits if one and (one.heal or _BLEEDING in one.cures)}
