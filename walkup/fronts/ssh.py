"""The game over SSH. A session with a terminal is all that is offered."""

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

import asyncssh
import msgspec
from msgspec.structs import replace

from walkup.files.paths import write_private
from walkup.fronts.guest import EntryLink, Guest, GuestProfile, bounded, read_guest_profile
from walkup.fronts.pacing import PacedDisplay
from walkup.fronts.ssh_listener import PacedListener
from walkup_client.displays.cells.hud.layout import SMALLEST
from walkup_client.displays.terminal.ansi import Ansi
from walkup_client.displays.terminal.capabilities import colours_of
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_server.host.support.request_origin import OriginPolicy
from walkup_server.host.tower import Tower
from walkup_server.store.accounts import new_token
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase

log = logging.getLogger(__name__)

HOST_KEY_FILE = "ssh_host_key"
_LOGIN_SECONDS, _PARTING_SECONDS = 60, 2
_RESIZE_COST = 10
_WINDOW_BYTES = 1024
"""The most typing that a client may send at once. Some clients refuse any less."""
# The larger Diffie-Hellman groups would let a stranger take a long time over one packet.
_KEY_EXCHANGES = (
    "mlkem768x25519-sha256,curve25519-sha256*,ecdh-sha2-nistp*,diffie-hellman-group14-sha256"
)
# Clients prefer ChaCha20, which takes asyncssh five times as long for a packet. All have these.
_CIPHERS = "aes*-gcm@openssh.com,aes*-ctr"


@asynccontextmanager
async def serving_ssh(tower: Tower, folder: Path, address: str) -> AsyncIterator[int]:
    """Serves the game over SSH, and yields the port. `address` is where invite links lead."""
    config, key = tower.config, _host_key(folder / HOST_KEY_FILE)
    # Unlike OpenSSH's format, this one has no random part.
    secret = key.export_private_key("pkcs8-der")
    logging.getLogger("asyncssh").setLevel(logging.WARNING)
    visits: set[asyncio.Task[None]] = set()
    try:
        server = await asyncssh.listen(
            config.host,
            config.ssh.port,
            server_factory=partial(_Visit, tower, secret, address, visits),
            server_host_keys=[key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            compression_algs=None,
            kex_algs=_KEY_EXCHANGES,
            encryption_algs=_CIPHERS,
            window=_WINDOW_BYTES,
            max_pktsize=_WINDOW_BYTES,
            # The tower's own limits apply. asyncssh's drops newcomers at random, whoever they are.
            max_startups=None,
            tunnel=cast(Any, PacedListener(tower)),
            login_timeout=_LOGIN_SECONDS,
            keepalive_interval=config.web.heartbeat_seconds,
        )
    except OSError as error:
        raise UserError(
            f"Cannot listen for SSH on port {config.ssh.port}: {error.strerror}.\n"
            "Choose another with --ssh-port."
        ) from error
    try:
        yield server.get_port()
    finally:
        server.close()
        for visit in visits:
            visit.cancel()
        await asyncio.gather(*visits, return_exceptions=True)


def _host_key(path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        raise UserError(
            f"Cannot use the SSH host key {path}: {error}.\n"
            "Restore it from a backup. Without it a new one is made, and visitors are warned."
        ) from error


class _Visit(asyncssh.SSHServer):
    """One SSH connection. Anybody gets in, and asyncssh refuses all forwarding by default."""

    def __init__(
        self, tower: Tower, secret: bytes, address: str, visits: set[asyncio.Task[None]]
    ) -> None:
        self._tower, self._secret, self._address, self._visits = tower, secret, address, visits
        self._offered = self._fingerprint = ""
        self._terminal: _Terminal | None = None
        self._opened = asyncio.Event()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        conn.set_extra_info(caught_up=self.caught_up)
        origin = OriginPolicy(self._tower.config).origin(
            conn.get_extra_info("peername")[0], [], forwarded=False
        )
        self._guest = Guest(self._tower, origin._replace(kind="ssh"), self._address)
        self._task = asyncio.create_task(self._visit())
        self._visits.add(self._task)
        self._task.add_done_callback(self._visits.discard)

    def connection_lost(self, exc: Exception | None) -> None:
        self._task.cancel()

    async def caught_up(self) -> None:
        if self._terminal:
            await self._terminal.caught_up()

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Takes any key.

        The signature is checked after this, so the key counts only in `auth_completed`.
        """
        self._offered = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Lets in a visitor with no key, by asking no question."""
        self._offered = ""
        return True

    def auth_completed(self) -> None:
        self._fingerprint = self._offered

    def session_requested(self) -> "_Terminal | bool":
        if self._terminal:
            return False
        self._terminal = _Terminal(
            self._guest, self._opened, self._tower.config.limits.unsent_bytes, self._task.cancel
        )
        return self._terminal

    async def _visit(self) -> None:
        farewell, status = "", 0
        try:
            await self._guest.connect()
            await asyncio.wait_for(self._opened.wait(), _LOGIN_SECONDS)
            await self._play()
        except (UserError, TimeoutError) as error:
            farewell, status = self._guest.worded(error), 1
        except Exception:
            log.exception("an SSH screen failed")
            farewell, status = self._guest.worded(Phrase("front.failed")), 1
        finally:
            await self._guest.close()
            await self._hang_up(farewell, status)

    async def _play(self) -> None:
        assert self._terminal, "a shell has been asked for"
        if not (display := self._terminal.paced):
            raise UserError(Phrase("front.no_terminal"))
        if not self._fingerprint:
            memory = GuestProfile(token=new_token())
            return await self._guest.attend(
                display, memory, lambda old, new: None, EntryLink(), greeting="sign_in.keyless"
            )
        kept = self._tower.store.ssh_keys.recall(self._fingerprint)
        memory = replace(read_guest_profile(kept), token=self._token)
        return await self._guest.attend(display, memory, self._keep, EntryLink())

    @property
    def _token(self) -> str:
        """The key's token. It is worked out afresh, so the database holds only its hash."""
        return hmac.new(self._secret, self._fingerprint.encode(), "sha256").hexdigest()

    def _keep(self, old: GuestProfile, memory: GuestProfile) -> None:
        accounts = self._tower.accounts
        if account := accounts.find(memory.name or old.name):
            if memory.name and memory.signed != old.signed:
                accounts.add_token(account, self._token)
            kept = msgspec.json.encode(replace(memory, token="", signed={})).decode()
            self._tower.store.ssh_keys.remember(self._fingerprint, account, kept)

    async def _hang_up(self, farewell: str, status: int) -> None:
        """Ends the session.

        The client is given a moment to go by itself, which it does without complaint.
        """
        if self._terminal:
            self._terminal.end(farewell, status)
        else:
            # A refusal comes before the key exchange, and the reason can only be sent after it.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._opened.wait(), _PARTING_SECONDS if farewell else 0)
            if self._terminal:
                self._terminal.end(farewell, status)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._connection.wait_closed(), _PARTING_SECONDS / 4)
        self._connection.abort()


class _Terminal(asyncssh.SSHServerSession[bytes]):
    """One SSH session. asyncssh refuses commands and subsystems by default."""

    def __init__(
        self, guest: Guest, opened: asyncio.Event, most_unsent: int, drop: Callable[[], object]
    ) -> None:
        self._guest, self._opened, self._most_unsent, self._drop = guest, opened, most_unsent, drop
        self.display: Ansi | None = None
        self.paced: PacedDisplay | None = None
        self._resizing: asyncio.TimerHandle | None = None
        self._owed = 0.0

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        if self.display:
            self._drop()

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if kind := self._channel.get_terminal_type():
            self.display = Ansi(
                kind, _abilities(kind, self._channel.get_environment()), self._write
            )
            self.paced = PacedDisplay(self.display, self._guest.share)
            self._guest.locale = self._channel.get_environment().get("LANG", "")
            self._resize()
        self._opened.set()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if not self._resizing:
            wait = self._guest.rate.take(_RESIZE_COST)
            self._resizing = asyncio.get_running_loop().call_later(wait, self._resize)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        """Takes typed bytes. A visitor who types too fast is read more slowly."""
        if self.display:
            self.display.feed(data)
        self._owed = self._guest.rate.take(1 + len(data) // 64)

    async def caught_up(self) -> None:
        """Wait until more may be read."""
        owed, self._owed = self._owed, 0
        if self.paced:
            await self.paced.keys_played()
        if owed:
            await asyncio.sleep(owed)

    def end(self, farewell: str, status: int) -> None:
        display, self.display = self.display, None
        if display:
            display.leave()
        self._write("".join(f"{line}\r\n" for line in farewell.splitlines()).encode())
        with suppress(OSError):
            self._channel.exit(status)

    def _resize(self) -> None:
        self._resizing, (width, height, *_) = None, self._channel.get_terminal_size()
        if self.display:
            self.display.resize(bounded((width, height)) if width and height else SMALLEST)

    def _write(self, data: bytes) -> None:
        if self._channel.get_write_buffer_size() > self._most_unsent:
            self._channel.get_connection().abort()
        elif not self._channel.is_closing():
            self._channel.write(data)


def _abilities(kind: str, environment: Mapping[str, str]) -> DisplayStyle:
    """What the visitor's terminal can show.

    Most clients pass on the locale, and few pass on anything else.
    """
    locale = environment.get("LC_ALL") or environment.get("LANG") or "UTF-8"
    return DisplayStyle(colours_of(kind, environment), "utf" in locale.lower(), distant=True)
