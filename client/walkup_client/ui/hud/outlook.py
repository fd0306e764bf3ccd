"""Describes what holds beyond the fight: the rules in force, the favours and the heat to come."""

from walkup_client.ui.descriptions.hud import Gauge, Outlook
from walkup_protocol.mirror import Mirror
from walkup_shared.language.templates import Words

_TENTHS = 10


def overtime_rules(view: Mirror) -> tuple[str, ...]:
    """Those of the rules in force that Overtime has brought."""
    level, in_force = view.climb.overtime if view.climb else 0, set(view.tally.tower_rules)
    ladders = (one[:level] for one in view.catalogue.overtime.values())
    return next((one for one in ladders if in_force.issuperset(one)), ())


def describe_outlook(say: Words, view: Mirror) -> Outlook | None:
    tally, favours = view.tally, view.vitals.favours
    if not (tally.tower_rules or tally.next_rule or favours):
        return None
    folded = overtime_rules(view)
    rules = [say(f"tower_rule.{one}.name") for one in tally.tower_rules if one not in folded]
    if folded:
        rules.append(say("side.overtime", count=len(folded)))
    rising = say("side.rising", heat=say("side.heat"), count=tally.heat + 1)
    return Outlook(
        rules=tuple(rules),
        favours=tuple(say(f"favour.{one}.name") for one in favours),
        rule_count=say("side.rules", count=len(tally.tower_rules)) if rules else "",
        favour_count=say("side.favours", count=len(favours)) if favours else "",
        heat=Gauge(rising, tally.heat_tenths, _TENTHS, "bad") if tally.next_rule else None,
        brings=say("side.brings", what=f"tower_rule.{tally.next_rule}") if tally.next_rule else "",
    )
