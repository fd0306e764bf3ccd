"""Asks before an action that the player can see would hurt them, or a teammate."""

from functools import partial

from walkup_client.ui.screen import Step
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog
from walkup_protocol.actions import Ability, Action, Move, Push, Shoot, Throw, Vault
from walkup_protocol.catalogue import Blast
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import STEPS, Cell, Mask, cell, has, select, selector
from walkup_shared.geometry.sight import disc, sight
from walkup_shared.language.templates import Words, sentence


def confirm_if_harmful(run: RunState, action: Action) -> Step:
    """Sends an action, or asks first.

    Only Enter on the second answer goes ahead, so no held key can.
    """
    say = run.context.say
    if not (worry := _worry(say, run.view, action)):
        run.command(action)
        return None
    choices = [
        Choice(say("caution.no")),
        Choice(say("caution.yes"), partial(run.command, action)),
    ]
    return Dialog(run.context, say("caution.title"), choices, sentence(worry))


def blast_area(view: Mirror, at: Cell, radius: int) -> Mask:
    walls = select(view.tiles, selector(tile.opaque for tile in view.catalogue.terrain))
    return sight(walls & view.sight, at) & disc(at, radius)


def _worry(say: Words, view: Mirror, action: Action) -> str:
    match action:
        case Move(toward):
            ahead = view.here + STEPS[toward]
            if view.vitals.sprinting and view.terrain(ahead).cover:
                return _worry(say, view, Vault(toward))
            for mate in view.teammates():
                swapped = (mate.floor, cell(*mate.at)) == (view.place.floor, ahead) and mate.health
                if swapped and has(view.hazards(), view.here):
                    return say("caution.teammate", who=f"seat.{mate.seat}")
            return _underfoot(say, view, ahead, hard=view.vitals.sprinting)
        case Ability(perk, (x, y)) if view.catalogue.perks[perk].aims == "direction":
            path = [view.here + (cell(x, y) - view.here) * n for n in (1, 2, 3)]
            return next(
                filter(None, (_underfoot(say, view, at, hard=True) for at in path if at >= 0)), ""
            )
        case Push(toward):
            return _sets_off(say, view, view.here + 2 * STEPS[toward])
        case Vault(toward):
            return _underfoot(say, view, view.here + 2 * STEPS[toward], hard=True)
        case Throw(index, at) if index < len(view.kit.pack):
            kind = view.catalogue.kinds[view.kit.pack[index].kind]
            return (
                _caught(say, view, cell(*at), kind.blast)
                if "thrown" in kind.traits
                else _sets_off(say, view, cell(*at))
            )
        case Shoot(at):
            return _sets_off(say, view, cell(*at)) or _caught(
                say, view, cell(*at), view.terrain(cell(*at)).blast
            )
    return ""


def _underfoot(say: Words, view: Mirror, at: Cell, *, hard: bool) -> str:
    """Why a tile is unsafe to step on.

    A step within the same hazard is a step on the way out of it.
    """
    tile = view.terrain(at)
    if not tile.walkable or any(cell(*one.at) == at for one in view.having_role("enemy")):
        return ""
    for name in view.layers_at(at):
        if view.catalogue.layers[name].hazard and name not in view.layers_at(view.here):
            return say("caution.layer", what=f"layer.{name}")
    for device in view.having_role("device"):
        if cell(*device.at) == at:
            return say("caution.device", what=f"kind.{device.kind}")
    return (
        say("caution.sharp", what=f"terrain.{tile.id}") if hard and "sharp" in tile.traits else ""
    )


def _sets_off(say: Words, view: Mirror, at: Cell) -> str:
    blasts = (view.kind(one).blast for one in view.having_role("device") if cell(*one.at) == at)
    return _caught(say, view, at, next(blasts, None))


def _caught(say: Words, view: Mirror, at: Cell, blast: Blast | None) -> str:
    if not (blast and (blast.damage or blast.fire or blast.effect)):
        return ""
    area = blast_area(view, at, blast.radius)
    for mate in view.teammates():
        if mate.floor == view.place.floor and has(area, cell(*mate.at)):
            return say("caution.teammate", who=f"seat.{mate.seat}")
    return say("caution.self") if has(area, view.here) else ""
