"""How a bot builds: which perk and which named item it takes, by what the catalogue says."""

from walkup_protocol.actions import Choose
from walkup_protocol.catalogue import Kind, Perk
from walkup_protocol.mirror import Mirror

_CAPSTONE, _OF_THE_FAMILY, _A_COMBINATION = 20, 6, 2


def choose_perk(view: Mirror, family: str) -> Choose:
    perks = view.catalogue.perks
    return Choose(max(view.vitals.offer, key=lambda name: appeal(view, perks[name], family)))


def appeal(view: Mirror, one: Perk | Kind, family: str) -> int:
    """With no `family` to prefer, it goes on with whichever it has most of."""
    held = [view.catalogue.perks[name] for name in view.vitals.perks]
    families = [perk.family for perk in held]
    family = family or max(families, key=families.count, default="")
    worn = [view.catalogue.kinds[thing.kind] for thing in view.kit.worn.values()]
    others: list[Perk | Kind] = [*held, *worn]
    links = sum(_combines(one, other) for other in others if other is not one)
    waits_in_vain = bool(one.needs) and not links and not one.makes
    score = _A_COMBINATION * links - waits_in_vain
    score += _OF_THE_FAMILY if one.family and one.family == family else 0
    return score + (_CAPSTONE if isinstance(one, Perk) and one.capstone else 0)


def _combines(one: Perk | Kind, other: Perk | Kind) -> bool:
    return bool({*one.makes} & {*other.needs} or {*one.needs} & {*other.makes})
