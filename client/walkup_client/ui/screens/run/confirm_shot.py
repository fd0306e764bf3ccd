"""Fires, after asking if the odds are very long or the player had better move."""

from walkup_client.ui.state.doubts import BadFooting, LongOdds
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog
from walkup_protocol.actions import Fire
from walkup_protocol.view import Entity
from walkup_shared.language.templates import sentence


def fire_or_ask(run: RunState, target: Entity, *, odds_seen: bool = False) -> Dialog | None:
    """With `odds_seen`, the player is looking at the odds, and is not asked about those."""
    context, say, doubts = run.context, run.context.say, run.doubts.open_about(target)

    def fire() -> None:
        run.doubts.overrule(*doubts)
        run.command(Fire(target.id))

    lines = [
        say("caution.footing", what=f"layer.{one.layer}")
        for one in doubts
        if isinstance(one, BadFooting)
    ]
    if target.odds and LongOdds(target.id) in doubts and not odds_seen:
        lines.append(say("caution.odds", chance=target.odds.chance, who=f"kind.{target.kind}"))
    if not lines:
        fire()
        return None
    choices = [Choice(say("caution.no")), Choice(say("caution.yes"), fire)]
    text = "\n".join([*map(sentence, lines), say("caution.again", key=context.key_for("fire"))])
    return Dialog(context, say("caution.title"), choices, text, again="fire")
