"""Heals with the best dose, after asking if most of it would be wasted."""

from functools import partial

from walkup_client.ui.state import doses
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog
from walkup_protocol.actions import Use


def heal_or_ask(run: RunState) -> Dialog | None:
    context, say, view = run.context, run.context.say, run.view
    if (at := doses.best_dose(view)) is None:
        run.tell(doses.why_no_dose(view), key=context.key_for("use"))
        return None
    if not doses.is_wasteful(view, at):
        run.command(Use(at))
        return None
    missing = view.vitals.max_health - view.vitals.health
    lines = [
        say("heal.wasteful", what=f"kind.{view.kit.pack[at].kind}", missing=missing),
        say("caution.again", key=context.key_for("heal")),
    ]
    choices = [Choice(say("caution.no")), Choice(say("caution.yes"), partial(run.command, Use(at)))]
    return Dialog(context, say("caution.title"), choices, "\n".join(lines), again="heal")
