"""The score tables."""

from collections.abc import Iterable, Iterator

from walkup_client.ui.descriptions.blocks import Block, Column, Heading, Table, paragraph
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.screens.menus.profile import fate, players, tone_of
from walkup_client.ui.screens.menus.run_labels import build_of, key_in, title_of
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.pager import PageScreen
from walkup_protocol.listings import ScoreTable
from walkup_protocol.messages import ListScores
from walkup_shared.language.templates import Words

_NUMERIC = ("rank", "rescued", "turn")


def heading(say: Words, table: ScoreTable) -> str:
    ids = {"board": table.board, "mode": table.mode_played, "difficulty": table.difficulty}
    text = say("scores.table", **{one: key_in(say, table.pack, f"{one}.{ids[one]}") for one in ids})
    if table.overtime:
        text += say("facts.joint") + say("overtime.level", count=table.overtime)
    if table.old_rules:
        text = say("overtime.old_table", table=text)
    return (
        text
        if table.pack == say("game.id")
        else say("records.pack", ending=text, pack=title_of(say, table.pack))
    )


def score_tables(say: Words, tables: Iterable[ScoreTable], *, ids: bool = False) -> Iterator[Block]:
    """Each table under its heading. With `ids`, each row ends with its run's.

    A table has a column of builds only if one of its runs had one.
    """
    is_explained = False
    for table in tables:
        if table.old_rules and not is_explained:
            is_explained = True
            yield paragraph(say("overtime.old_tables"), "faint")
        builds = ["build"] if any(build_of(say, run) for run in table.runs) else []
        names = ["rank", "player", "rescued", "turn", *builds, "fate", *(["id"] if ids else [])]
        columns = tuple(
            Column(say(f"column.{name}"), numeric=name in _NUMERIC, optional=name == "build")
            for name in names
        )
        rows = []
        for rank, run in enumerate(table.runs, 1):
            cells = {
                "rank": rank,
                "player": players(say, run),
                "rescued": run.rescued,
                "turn": run.turn,
                "build": build_of(say, run),
                "fate": fate(say, run),
                "id": run.id,
            }
            rows.append(tuple(Text(str(cells[name]), tone_of(run)) for name in names))
        yield Heading(heading(say, table))
        yield Table(columns, tuple(rows))


class ScoresPage(PageScreen):
    title = "scores.title"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.remote.send(ListScores())

    def blocks(self) -> Iterable[Block]:
        say, tables = self.context.say, self.context.remote.scores.tables
        return score_tables(say, tables) if tables else [paragraph(say("scores.none"), "faint")]
