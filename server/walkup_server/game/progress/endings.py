"""Which ending a run has earned."""

from walkup_server.content.schema.pack import Pack
from walkup_server.game.model.run import Run


def share_saved(run: Run) -> int:
    """The percentage that was freed, of the hostages on the floors that were reached."""
    tied = sum(one.is_hostage for floor in run.floors.values() for one in floor.entities)
    return 100 * len(run.saved) // max(1, len(run.saved) + run.lost + tied)


def ending(pack: Pack, run: Run) -> str:
    share, saved = share_saved(run), set(run.saved)
    fitting = (
        name for name, one in pack.ending.items() if share >= one.share and saved >= set(one.needs)
    )
    return next(fitting, "") if run.outcome == "won" and not pack.mode[run.mode].practice else ""


def is_homeward(pack: Pack, run: Run) -> bool:
    return run.routed and pack.mode[run.mode].way_out == "first"
