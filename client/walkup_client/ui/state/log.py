"""The message log: notes put into words, with repeats folded."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from walkup_client.ui.cells.canvas import BOLD, Span, wrap
from walkup_client.ui.cells.palette import BRIGHT, NIGHT, TEXT, TONES, blend
from walkup_protocol.events import Note
from walkup_protocol.mirror import HISTORY_LENGTH
from walkup_shared.language.templates import Words, sentence
from walkup_shared.safe_text import one_line


@dataclass
class _Line:
    text: str
    tone: str
    batch: int
    times: int = 1


class Log:
    """`familiar` are the words for things that need no explaining."""

    def __init__(self, say: Words, familiar: Collection[str] = ()) -> None:
        self._say, self._familiar = say, familiar
        self._lines: deque[_Line] = deque(maxlen=HISTORY_LENGTH)
        self._batch = 0
        self.written = 0
        """How many lines have been added, repeats and all."""

    def since(self, written: int) -> list[str]:
        texts = (line.text for line in reversed(self._lines) for _ in range(line.times))
        return list(islice(texts, self.written - written))[::-1]

    @property
    def has_news(self) -> bool:
        return bool(self._lines) and self._lines[-1].batch == self._batch

    def age(self) -> None:
        """What has been written so far is no longer news."""
        self._batch += 1

    def note(self, notes: Iterable[Note]) -> None:
        """A note that this language has no words for, as from a newer tower, is passed over."""
        for note in notes:
            old_news = note.id == "first" and note.args.get("what") in self._familiar
            if f"note.{note.id}" in self._say and not old_news:
                self.add(self._say(f"note.{note.id}", **note.args), note.tone)

    def add(self, text: str, tone: str = "notice") -> None:
        text = one_line(text if tone == "chat" else sentence(text))
        self.written += 1
        if self._lines and (last := self._lines[-1]).text == text:
            last.times, last.batch = last.times + 1, self._batch
        else:
            self._lines.append(_Line(text, tone, self._batch))

    def newest_first(self, width: int, *, fade: bool = True) -> Iterator[Span]:
        """The rows of the log, from the bottom up."""
        for line in reversed(self._lines):
            text = line.text
            if line.times > 1:
                text = self._say("log.repeated", text=text, count=line.times)
            colour, flags = TONES.get(line.tone, TEXT), 0
            if line.batch == self._batch:
                colour, flags = TONES.get(line.tone, BRIGHT), BOLD if line.tone == "danger" else 0
            elif fade:
                colour = blend(colour, NIGHT, 35)
            for row in reversed(wrap(text, width)):
                yield Span(row, colour, flags)
