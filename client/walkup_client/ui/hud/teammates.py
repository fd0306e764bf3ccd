"""Draws a party: teammates in the sidebar, and what the player is waiting for."""

from walkup_client.ui.cells.canvas import BOLD, Canvas, Rect, Span
from walkup_client.ui.cells.palette import BAD, BLUE, DANGER, FAINT, GOLD, GOOD, seat_colour
from walkup_client.ui.state.run_state import RunState
from walkup_protocol.view import PARTY_ORDERS, Mate

_COLOURS = {"awaited": GOLD, "down": DANGER, "captured": BAD, "away": BAD, "ready": GOOD}


def draw_teammates(canvas: Canvas, area: Rect, outlook: RunState) -> int:
    """One line each. Returns the row after the last."""
    mates = outlook.view.teammates()
    for y, mate in enumerate(mates, area.y):
        health = Span(f" ♥{mate.health:<2}", GOOD if 3 * mate.health > mate.max_health else DANGER)
        end = canvas.write_right(area.right, y, _doing(outlook, mate), health)
        name = Span(outlook.context.say(f"seat.{mate.seat}.name"), seat_colour(mate.seat), BOLD)
        canvas.write(area.x, y, name, limit=end - area.x)
    return area.y + len(mates)


def _doing(outlook: RunState, mate: Mate) -> Span:
    say, colour = outlook.context.say, _COLOURS.get(mate.state, FAINT)
    if seconds := outlook.context.countdown(mate.seat):
        return Span(" " + say("mate.countdown", count=seconds), GOLD, BOLD)
    if mate.floor != outlook.view.place.floor and mate.state not in (
        "down",
        "captured",
        "sheltered",
    ):
        return Span(" " + say("mate.elsewhere", floor=mate.floor), BLUE)
    word = f"mate.{mate.state}" if f"mate.{mate.state}" in say else "mate.moving"
    return Span(" " + say(word, count=mate.turns, floor=mate.floor), colour)


def waiting_notice(outlook: RunState) -> Span | None:
    """Why the player cannot simply play on, or must do so at once."""
    context, view = outlook.context, outlook.view
    say, state = context.say, view.state
    if view.crew is None or view.watching:
        return None
    me = next((one for one in view.crew.mates if one.seat == view.crew.seat), None)
    if me is None or state == "ready":
        return None
    if state == "awaited":
        seconds = context.countdown(me.seat)
        return Span(say("me.countdown" if seconds else "me.awaited", count=seconds), GOLD, BOLD)
    if state == "waiting" or not (view.ready or state in PARTY_ORDERS or f"me.{state}" in say):
        names = [say(f"seat.{one.seat}.name") for one in view.teammates() if one.state == "awaited"]
        word = "me.waiting" if view.crew.engaged else "me.fight_elsewhere"
        kept = " " + say("me.kept") if outlook.has_intention else ""
        return Span(say(word, names=say("facts.joint").join(names)) + kept, BLUE)
    if f"me.{state}" not in say:
        return None
    text = say(f"me.{state}", count=me.turns, who=f"seat.{view.crew.eyes}")
    return Span(text, _COLOURS.get(state, BLUE), BOLD)
