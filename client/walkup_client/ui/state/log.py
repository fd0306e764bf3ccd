"""The message log: notes put into words, with repeats folded."""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Sequence
from itertools import count, groupby, islice
from typing import get_args

from msgspec.structs import replace

from walkup_client.ui.descriptions.hud import ASIDES, Message
from walkup_client.ui.descriptions.text import Tone
from walkup_protocol.events import Note
from walkup_protocol.mirror import HISTORY_LENGTH
from walkup_shared.language.templates import Words, sentence
from walkup_shared.safe_text import one_line

_RECENT = 50
_RETOLD = 5
"""How many lines from before a run was opened count as unheard."""
_TRIGGERS = ("you_triggered", "they_triggered")
_TRIGGERS_NAMED = 3
_TONES: dict[str, Tone] = {tone: tone for tone in get_args(Tone)}
_numbers = count(1)


class Log:
    """A run's messages. `familiar` are the words for things that need no explaining."""

    def __init__(self, say: Words, familiar: Collection[str] = ()) -> None:
        self._say, self._familiar = say, familiar
        self.messages: deque[Message] = deque(maxlen=HISTORY_LENGTH)
        self._last_text, self._repeats, self._actions = "", 0, 0

    def recent(self) -> tuple[Message, ...]:
        return tuple(islice(self.messages, max(0, len(self.messages) - _RECENT), None))

    def age(self) -> None:
        """What has been written so far is no longer news."""
        self._actions += 1
        at = len(self.messages) - 1
        while at >= 0 and self.messages[at].is_news:
            self.messages[at] = replace(self.messages[at], is_news=False)
            at -= 1

    def recall(self, history: Sequence[Note]) -> None:
        """Begin with what was said before the run was opened."""
        # History does not say where an action ends, so only neighbouring triggers are folded.
        for _, notes in groupby(history, key=lambda note: note.id in _TRIGGERS):
            self.note(notes)
        for at in range(len(self.messages) - _RETOLD):
            self.messages[at] = replace(self.messages[at], number=0)
        # A tip from long ago must not take the rows of what has happened since.
        for at, message in enumerate(list(self.messages)[:-1]):
            if message.tone in ASIDES:
                self.messages[at] = replace(message, is_news=False)

    def note(self, notes: Iterable[Note]) -> None:
        """Adds the notes of one action. Each creature's triggers share a line.

        One that this language has no words for, as from a newer tower, is left out.
        """
        notes = list(notes)
        fired: dict[object, Counter[str]] = {}
        for note in notes:
            if note.id in _TRIGGERS:
                fired.setdefault(_owner(note), Counter())[str(note.args.get("what"))] += 1
        for note in notes:
            old_news = note.id == "first" and note.args.get("what") in self._familiar
            if f"note.{note.id}" in self._say and not old_news:
                if note.id not in _TRIGGERS:
                    text = self._say(f"note.{note.id}", **note.args)
                elif _owner(note) in fired:
                    text = self._triggers(note, fired.pop(_owner(note)))
                else:
                    continue
                seats = [one for one in note.args.values() if str(one).startswith("seat.")]
                names = tuple(self._say(f"{seat}.name") for seat in seats)
                self._append(
                    text if text.startswith(names) else sentence(text),
                    _TONES.get(note.tone, "plain"),
                )

    def _triggers(self, first: Note, fired: Counter[str]) -> str:
        say = self._say
        if fired.total() == 1:
            return say(f"note.{first.id}", **first.args)
        names = []
        for word, times in islice(fired.items(), _TRIGGERS_NAMED):
            name = sentence(say(f"{word}.name"))
            names.append(say("log.repeated", text=name, count=times) if times > 1 else name)
        if len(fired) > _TRIGGERS_NAMED:
            names.append(f"+{len(fired) - _TRIGGERS_NAMED}")
        return say(f"log.{first.id}", **first.args | {"names": say("facts.joint").join(names)})

    def add(self, text: str, tone: Tone = "notice") -> None:
        self._append(text if tone == "chat" else sentence(text), tone)

    def _append(self, text: str, tone: Tone) -> None:
        text = one_line(text)
        if self.messages and text == self._last_text:
            self._repeats += 1
            tone = self.messages.pop().tone
            text = self._say("log.repeated", text=text, count=self._repeats)
        else:
            self._last_text, self._repeats = text, 1
        self.messages.append(
            Message(next(_numbers), text, tone, is_news=True, action=self._actions)
        )


def _owner(note: Note) -> object:
    return note.id, note.args.get("who")
