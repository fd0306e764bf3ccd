"""The message history."""

from collections.abc import Iterator

from walkup_client.ui.descriptions.blocks import Block, Paragraph
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.pager import PageScreen


class MessagesPage(PageScreen):
    title = "history.title"
    opener = "messages"

    def __init__(self, run: RunState) -> None:
        super().__init__(run.context, from_end=True)
        self._log = run.log

    def blocks(self) -> Iterator[Block]:
        yield Paragraph(tuple((Text(one.text, one.tone),) for one in self._log.messages))
