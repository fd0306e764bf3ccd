"""The message history."""

from walkup_client.ui.cells.canvas import Span
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.pager import Page


class History(Page):
    title = "history.title"
    opener = "messages"

    def __init__(self, outlook: RunState) -> None:
        super().__init__(outlook.context, from_end=True)
        self._log = outlook.log

    def rows(self, width: int) -> list[list[Span]]:
        return [[row] for row in self._log.newest_first(width, fade=False)][::-1]
