"""When a bot calls in a favour, by what the catalogue says that it does."""

from walkup_protocol.actions import CallFavour
from walkup_protocol.mirror import Mirror

_LAST_TURNS, _HOT = 3, 3


def call(view: Mirror) -> CallFavour | None:
    if not view.vitals.favours:
        return None
    tally, enemies = view.tally, view.having_role("enemy")
    alert = [one for one in enemies if one.state == "alert"]
    is_hard = any({"boss", "lieutenant"} & {*view.kind(one).traits} for one in alert)
    due = {
        "minutes": tally.clock is not None,
        "shows": view.place.floor > 1,
        "cools": tally.heat >= _HOT,
        "unlocks": bool(tally.task and tally.task.bars),
        "freezes": 0 < tally.countdown <= _LAST_TURNS or 0 < tally.takeoff <= _LAST_TURNS,
        "pages": len(enemies) > 2 and not alert,
        "hinders": is_hard or len(alert) > 2,
    }
    for name in view.vitals.favours:
        if any(due.get(use) for use in view.catalogue.favours[name].uses):
            return CallFavour(name)
    return None
