"""Describes a party: each teammate, and what the player is waiting for."""

from walkup_client.ui.descriptions.hud import Teammate
from walkup_client.ui.descriptions.text import Text, Tone
from walkup_client.ui.state.run_state import RunState
from walkup_protocol.view import PARTY_ORDERS, Mate

_TONES: dict[str, Tone] = {
    "awaited": "accent",
    "down": "danger",
    "captured": "bad",
    "away": "bad",
    "ready": "good",
}
_TOLD_FROM_AFAR = ("down", "captured", "sheltered")


def describe_teammates(run: RunState) -> tuple[Teammate, ...]:
    return tuple(
        Teammate(
            mate.seat,
            run.context.say(f"seat.{mate.seat}.name"),
            _doing(run, mate),
            mate.health,
            is_hurt=3 * mate.health <= mate.max_health,
        )
        for mate in run.view.teammates()
    )


def _doing(run: RunState, mate: Mate) -> Text:
    say = run.context.say
    if seconds := run.context.countdown(mate.seat):
        return Text(say("mate.countdown", count=seconds), "accent", strong=True)
    if mate.floor != run.view.place.floor and mate.state not in _TOLD_FROM_AFAR:
        return Text(say("mate.elsewhere", floor=mate.floor), "notice")
    word = f"mate.{mate.state}" if f"mate.{mate.state}" in say else "mate.moving"
    return Text(say(word, count=mate.turns, floor=mate.floor), _TONES.get(mate.state, "faint"))


def waiting_notice(run: RunState) -> Text | None:
    """Why the player cannot simply play on, or must do so at once."""
    context, view = run.context, run.view
    say, state = context.say, view.state
    if view.crew is None or view.watching:
        return None
    me = next((one for one in view.crew.mates if one.seat == view.crew.seat), None)
    if me is None or state == "ready":
        return None
    if state == "awaited":
        seconds = context.countdown(me.seat)
        return Text(
            say("me.countdown" if seconds else "me.awaited", count=seconds), "accent", strong=True
        )
    if state == "waiting" or not (view.ready or state in PARTY_ORDERS or f"me.{state}" in say):
        names = [say(f"seat.{one.seat}.name") for one in view.teammates() if one.state == "awaited"]
        word = "me.waiting" if view.crew.engaged else "me.fight_elsewhere"
        kept = " " + say("me.kept") if run.has_intention else ""
        return Text(say(word, names=say("facts.joint").join(names)) + kept, "notice")
    if f"me.{state}" not in say:
        return None
    text = say(f"me.{state}", count=me.turns, who=f"seat.{view.crew.eyes}")
    return Text(text, _TONES.get(state, "notice"), strong=True)
