"""Asks before an action that the tower has found can hurt the player, a teammate or a hostage."""

from functools import partial

from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog
from walkup_protocol.actions import Action, Move, Push, Shoot, Throw, Vault
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import STEPS, cell
from walkup_shared.language.templates import Words, sentence

_HARMS = ("hurts_you", "hurts_teammate", "may_hurt_you", "may_hurt_teammate", "may_hurt_hostage")


def ask_about_danger(run: RunState, refusal: str) -> Dialog | None:
    """The question for a refusal, if it is one for harm.

    Only Enter on the second answer goes ahead, so no held key can.
    """
    say, action = run.context.say, run.last_sent
    if refusal not in _HARMS or action is None:
        return None
    choices = [
        Choice(say("caution.no")),
        Choice(say("caution.yes"), partial(run.command, action, careful=False)),
    ]
    worry = _in_detail(say, run.view, action, refusal) or say(f"refusal.{refusal}")
    return Dialog(run.context, say("caution.title"), choices, sentence(worry))


def _in_detail(say: Words, view: Mirror, action: Action, harm: str) -> str:
    """Better words than the refusal's own, where the view has them."""
    if harm == "hurts_teammate":
        mates = [one for one in view.teammates() if one.floor == view.place.floor]
        return say("caution.teammate", who=f"seat.{mates[0].seat}") if len(mates) == 1 else ""
    if harm != "hurts_you":
        return ""
    if isinstance(action, Throw | Shoot | Push):
        return say("caution.self")
    return _underfoot(say, view, action) if isinstance(action, Move | Vault) else ""


def _underfoot(say: Words, view: Mirror, action: Move | Vault) -> str:
    """Names the danger on the tile that a step or a vault ends on, if it is there."""
    at = view.here + STEPS[action.toward]
    if vaults := view.terrain(at).cover:
        at += STEPS[action.toward]
    for name in view.layers_at(at):
        if view.catalogue.layers[name].hazard:
            return say("caution.layer", what=f"layer.{name}")
    for device in view.having_role("device"):
        if cell(*device.at) == at:
            return say("caution.device", what=f"kind.{device.kind}")
    tile = view.terrain(at)
    cuts = "sharp" in tile.traits and (vaults or view.vitals.sprinting)
    return say("caution.sharp", what=f"terrain.{tile.id}") if cuts else ""
