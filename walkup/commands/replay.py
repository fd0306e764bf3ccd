"""`walkup replay`: finds a recording, and shows, checks or converts it."""

import asyncio
import sys
from pathlib import Path

from walkup.files import paths
from walkup.files.settings import SettingsFile, chosen_language
from walkup.fronts.query import ask_tower
from walkup.fronts.terminal import require_terminal, tell_of_settings
from walkup_client.displays.asciicast import asciicast
from walkup_client.displays.terminal.console import Console
from walkup_client.link.address import code_in, socket_url
from walkup_client.link.playback import Playback
from walkup_client.link.remote import Remote
from walkup_client.ui import loop
from walkup_client.ui.app import App
from walkup_client.ui.screens.replay import Replay
from walkup_client.ui.state.context import Context
from walkup_client.words import load_words
from walkup_protocol.codes import Denied
from walkup_protocol.limits import Limits
from walkup_protocol.messages import Fetch, Tape
from walkup_protocol.recording import Recording, RecordingError
from walkup_server.host.saving.archive import Archive, verify
from walkup_server.store.database import peek
from walkup_server.store.store import Store
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase, worded

LAST = "last"
_MOST = Limits().replay_bytes


def replay(source: str, *, check: bool, export: Path | None, cast: Path | None) -> None:
    data = _find(source)
    recording = Recording.read(data, _MOST)
    Playback(recording).check()
    try:
        _use(recording, data, check=check, export=export, cast=cast)
    except (LookupError, ValueError, ArithmeticError) as error:
        # Frames that follow one another can still name what the catalogue lacks.
        raise RecordingError(Phrase("recording.senseless")) from error


def _use(
    recording: Recording, data: bytes, *, check: bool, export: Path | None, cast: Path | None
) -> None:
    if check:
        match = verify(recording)
        print(
            worded(
                Phrase(
                    "replay.verified", inputs=len(recording.reel.steps), digest=match.run.digest()
                ),
                chosen_language(),
            )
        )
    if export:
        _write(export, data)
    if cast:
        _write(cast, "".join(asciicast(recording)).encode())
    if not (check or export or cast):
        require_terminal()
        asyncio.run(_show(recording))


def _find(source: str) -> bytes:
    path = Path(source).expanduser()
    try:
        if path.exists():
            if path.stat().st_size > _MOST:
                raise RecordingError(Phrase("recording.large", most=f"{_MOST:,}"))
            with path.open("rb") as file:
                return file.read(_MOST)
    except OSError as error:
        raise UserError(Phrase("file.unreadable", path=path, reason=error.strerror)) from error
    if link := code_in(source):
        return asyncio.run(ask_tower(socket_url(source), Fetch(link[1]), Tape))[1].data
    with peek(paths.local_saves()) as db:
        store = Store(db)
        record = (
            store.runs.last_ended() if source == LAST else store.runs.by_key(source.strip().lower())
        )
        if not record and source == LAST:
            raise UserError(Phrase("replay.none"))
        if not (record and record.outcome):
            raise UserError(Phrase("replay.unknown", source=repr(source), last=LAST))
        try:
            return asyncio.run(Archive(store).file(record, chosen_language()))
        except Denied as denied:
            raise UserError(denied.detail) from denied


def _write(path: Path, content: bytes) -> None:
    """Write a file. One that is there already is replaced only if it is of the same kind."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                if file.read(12) not in (b"", content[:12]):
                    raise UserError(Phrase("replay.other_file", path=path))
        path.write_bytes(content)
    except OSError as error:
        raise UserError(Phrase("replay.unwritable", path=path, reason=error.strerror)) from error
    print(worded(Phrase("replay.wrote", path=path), chosen_language()), file=sys.stderr)


async def _show(recording: Recording) -> None:
    console, remote = Console(), Remote.without_tower(recording.catalogue)
    settings = SettingsFile()
    context = Context(
        remote,
        load_words(chosen_language()),
        console.abilities,
        preferences=settings.preferences,
    )
    app = App(context, only=Replay(context, recording))
    tell_of_settings(app, settings)
    with console.taken_over():
        await loop.run(app, console)
