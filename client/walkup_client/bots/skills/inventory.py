"""A bot's housekeeping: what to pick up, wear, eat and reload."""

from walkup_client.bots.skills import builds
from walkup_client.bots.skills.assessment import Senses
from walkup_protocol.actions import Action, Drop, PickUp, Press, Reload, Swap, Use, UseHere
from walkup_protocol.catalogue import Benefit, Kind
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity

_STAT_WORTH = {"armour": 30, "speed": 8, "defense": 6, "aim": 2, "attack": 3, "pack": 5, "sight": 3}
_A_NAMED_ITEM, _SHORT_OF_ROUNDS = 35, 3


def worth(view: Mirror, kind: Kind, *, thrifty: bool, family: str = "") -> int:
    if gun := kind.gun:
        punch = gun.damage * (2 * gun.ambush if thrifty else 1 + gun.burst)
        shots = min(4, gun.magazine // gun.burst)
        found = punch * gun.base * (4 + gun.best_range) * (2 + shots) // (gun.time + 100)
        is_dry = view.kit.ammo.get(gun.ammo, 0) < _SHORT_OF_ROUNDS
        found = found * 2 // 3 if is_dry else found
        return found + (found * builds.appeal(view, kind, family) // 12 if kind.family else 0)
    found = sum(_STAT_WORTH.get(stat, 0) * amount for stat, amount in kind.stats.items())
    return _A_NAMED_ITEM + 5 * builds.appeal(view, kind, family) if kind.family else found


def take(view: Mirror, item: Entity, *, thrifty: bool = False, family: str = "") -> Action | None:
    """What to do with an item, if it is wanted. Ammunition needs only to be walked over."""
    kind, kit, vitals = view.kind(item), view.kit, view.vitals
    if kind.slot:
        worn = view.catalogue.kinds[kit.worn[kind.slot].kind] if kind.slot in kit.worn else None
        now, then = (
            worth(view, one, thrifty=thrifty, family=family) if one else 0 for one in (worn, kind)
        )
        room = vitals.stats["pack"] + kind.stats.get("pack", 0)
        fits = len(kit.pack) <= room - (worn.stats.get("pack", 0) if worn else 0)
        # A margin, or it would swap two for ever as its ammunition or its gear changes their worth.
        return UseHere(item.id) if fits and then > now + now // 8 else None
    if "fits" in kind.traits:
        held = kit.worn.get(kit.in_hand)
        return UseHere(item.id) if held and not held.fitted and item.kind != "tracer_kit" else None
    if kind.blast:
        is_weapon = kind.blast.damage or kind.blast.fire or kind.blast.effect == "blinded"
        wanted = is_weapon and "thrown" in kind.traits and len(kit.pack) < kit.capacity - 1
        return PickUp(item.id) if wanted else None
    if not (benefit := kind.benefit) or not _is_wholesome(benefit):
        return None
    if benefit.reveals or (
        not benefit.effect and 0 < benefit.heal <= vitals.max_health - vitals.health
    ):
        return UseHere(item.id)
    return PickUp(item.id) if len(kit.pack) < kit.capacity else None


def heal(view: Mirror, *, urgent: bool) -> Use | None:
    """A dose to take: the largest in a fight, and otherwise one that is not partly wasted."""
    missing = view.vitals.max_health - view.vitals.health
    benefits = [view.catalogue.kinds[one.kind].benefit for one in view.kit.pack]
    doses = [
        (benefit.heal, index)
        for index, benefit in enumerate(benefits)
        if benefit and benefit.heal and (urgent or (benefit.heal <= missing and not benefit.effect))
    ]
    return Use(max(doses)[1]) if doses and missing else None


def stimulant(view: Mirror) -> Use | None:
    for index, one in enumerate(view.kit.pack):
        benefit = view.catalogue.kinds[one.kind].benefit
        if (
            benefit
            and benefit.effect
            and _is_wholesome(benefit)
            and benefit.effect not in view.vitals.effects
        ):
            return Use(index)
    return None


def tidy(view: Mirror) -> Action | None:
    """With nobody about: stop any bleeding, and drop what is no use."""
    if "bleeding" in view.vitals.effects:
        return Press()
    for index, one in enumerate(view.kit.pack):
        kind = view.catalogue.kinds[one.kind]
        if not _is_wholesome(kind.benefit) if kind.benefit else "thrown" not in kind.traits:
            return Drop(index)
    return None


def _is_wholesome(benefit: Benefit) -> bool:
    return benefit.effect not in ("slowed", "poisoned")


def top_up(senses: Senses) -> Action | None:
    kit = senses.view.kit
    low = [
        slot
        for slot, (gun, rounds) in senses.guns().items()
        if rounds < gun.magazine and kit.ammo.get(gun.ammo)
    ]
    if not low:
        return None
    return Reload() if kit.in_hand in low else Swap()


def needs(view: Mirror, item: Entity) -> bool:
    """Whether it is a key, or ammunition for a gun that is short of it."""
    guns = [view.catalogue.kinds[one.kind].gun for one in view.kit.worn.values()]
    ammo = view.kind(item).ammo
    return bool(view.kind(item).key) or any(
        gun and gun.ammo == ammo and view.kit.ammo[ammo] < 2 * gun.magazine for gun in guns
    )
