"""The score tables."""

from collections.abc import Iterable, Iterator

from walkup_client.ui.cells.canvas import BOLD, Span
from walkup_client.ui.cells.palette import BLUE, FAINT, GOOD, TEXT
from walkup_client.ui.screens.menus.profile import fate, players
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.pager import Page
from walkup_client.ui.widgets.table import columns
from walkup_protocol.listings import ScoreTable
from walkup_protocol.messages import ListScores
from walkup_shared.language.templates import Words

_HEADINGS = ("rank", "player", "rescued", "turn", "fate")


def heading(say: Words, table: ScoreTable) -> str:
    text = say(
        "scores.table",
        **{one: f"{one}.{getattr(table, one)}" for one in ("board", "mode", "difficulty")},
    )
    return (
        text if table.pack == say("game.id") else say("records.pack", ending=text, pack=table.pack)
    )


def score_rows(
    say: Words, tables: Iterable[ScoreTable], width: int, *, ids: bool = False
) -> Iterator[list[Span]]:
    name = 20 if width > 80 else 14 if width > 60 else 10
    widths = [-2, name, -5, -6, width - name - 18 - 13 * ids, *[12] * ids]
    for table in tables:
        yield [Span(heading(say, table), BLUE, BOLD)]
        yield columns(
            [Span(say(f"column.{name}"), FAINT) for name in (*_HEADINGS, *["id"] * ids)], widths
        )
        for rank, run in enumerate(table.runs, 1):
            cells = [
                rank,
                players(say, run),
                run.rescued,
                run.turn,
                fate(say, run),
                *[run.id] * ids,
            ]
            colour = GOOD if run.outcome == "won" else TEXT
            yield columns([Span(str(cell), colour) for cell in cells], widths)
        yield []


class ScoresPage(Page):
    title = "scores.title"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.remote.send(ListScores())

    def rows(self, width: int) -> list[list[Span]]:
        say, tables = self.context.say, self.context.remote.scores.tables
        return [[], *(list(score_rows(say, tables, width)) or [[Span(say("scores.none"), FAINT)]])]
