"""The socket at `/screen`: keys and clicks come in from the page, and frames and screens go out."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from functools import partial

import msgspec
from aiohttp import web
from msgspec import Struct
from msgspec.structs import asdict

from walkup.fronts.guest import EntryLink, Guest, GuestProfile, read_guest_profile
from walkup.fronts.pacing import PacedDisplay
from walkup_client.displays.browser.display import Browser
from walkup_client.displays.browser.messages import (
    Bye,
    FromPage,
    Keep,
    Keys,
    Open,
    Place,
    ToPage,
    encode,
)
from walkup_client.link.address import short_form, socket_url
from walkup_client.link.errors import LinkError
from walkup_client.ui.key_queue import INTERRUPT
from walkup_client.words import load_words
from walkup_protocol.codec import JSON
from walkup_protocol.messages import Start
from walkup_protocol.websocket import WebSocketLink
from walkup_server.host.support.request_origin import OriginPolicy
from walkup_server.host.tower import Tower
from walkup_server.host.web.server import PacedSocket, accept, vetted
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase

log = logging.getLogger(__name__)
_RESYNC_COST = 10


class LocalGame(Struct):
    """`walkup play --browser`: whoever has the secret plays, and quitting ends the program."""

    secret: str
    memory: GuestProfile
    keep: Callable[[GuestProfile, GuestProfile], None]
    start: Start
    entry_link: EntryLink
    finish: Callable[[], None]
    trial: bool = False


_decode = msgspec.json.Decoder(FromPage).decode


class Screens:
    def __init__(self, tower: Tower, page_version: str, local: LocalGame | None = None) -> None:
        self._page_version = page_version
        self._tower, self._local, self._origin_policy = tower, local, OriginPolicy(tower.config)

    async def admit(self, request: web.Request) -> web.StreamResponse:
        config, origin = self._tower.config, vetted(request, self._origin_policy)
        origin = origin._replace(kind="browser")
        guest = Guest(self._tower, origin, "" if self._local else _address(request))
        socket = PacedSocket(guest.share, config, config.limits.message_bytes)
        if not socket.can_prepare(request):
            raise web.HTTPBadRequest(text="This is for the game's page to open.")
        link = await accept(request, socket, JSON, origin, config)
        guest.trial = bool(self._local and self._local.trial)
        guest.locale = request.headers.get("Accept-Language", "")
        try:
            await self._converse(link, guest)
        except UserError as error:
            may_pass = isinstance(error, LinkError) and error.retry
            _send(link, Bye(guest.worded(error), "retry" if may_pass else "again"))
        except (TimeoutError, msgspec.DecodeError, RecursionError):
            _send(link, Bye(guest.worded(Phrase("front.garbled"))))
        except Exception:
            log.exception("a browser's screen failed")
            _send(link, Bye(guest.worded(Phrase("front.failed"))))
        finally:
            await guest.close()
            await link.finish()
        return socket

    async def _converse(self, link: WebSocketLink, guest: Guest) -> None:
        await guest.connect()
        async with asyncio.timeout(self._tower.config.limits.hello_seconds):
            data = await link.receive()
        if data is None or not isinstance(opening := _decode(data), Open):
            return None
        if opening.version not in ("", self._page_version):
            # The tower has been upgraded under an open page.
            return _send(link, Bye("", "reload"))
        guest.locale = opening.locale or guest.locale
        display = Browser(partial(_send, link), touch=opening.touch)
        guest.on_move = lambda entry_link: _send(link, Place(*entry_link[:2]))
        paced = PacedDisplay(display, guest.share)
        attending = asyncio.create_task(self._attend(link, guest, paced, opening))
        listening = asyncio.create_task(_listen(link, guest, display, paced))
        try:
            done, _ = await asyncio.wait(
                [attending, listening], return_when=asyncio.FIRST_COMPLETED
            )
            return done.pop().result()
        finally:
            attending.cancel()
            listening.cancel()

    async def _attend(
        self, link: WebSocketLink, guest: Guest, display: PacedDisplay, opening: Open
    ) -> None:
        kind, subject, foreign, again = opening.entry_link
        entry_link = EntryLink(kind, subject[:200], foreign, again)
        if local := self._local:
            if not secrets.compare_digest(opening.secret.encode(), local.secret.encode()):
                raise UserError(Phrase("front.private"))
            entry_link, local.entry_link = (
                entry_link if entry_link.kind else local.entry_link,
                EntryLink(),
            )
            await guest.attend(display, local.memory, local.keep, entry_link, start=local.start)
        else:
            await guest.attend(
                display,
                read_guest_profile(opening.memory),
                partial(_keep, link),
                entry_link,
                was_typing=opening.typing,
            )
        words = load_words(guest.remote.language)
        goodbye = words["trial.quit.saved" if guest.trial else "sign_in.goodbye"]
        if local:
            _send(link, Bye(f"{goodbye} {words['page.closed']}", "stop"))
            asyncio.get_running_loop().call_later(0.2, local.finish)
        else:
            _send(link, Bye(goodbye))


async def _listen(link: WebSocketLink, guest: Guest, display: Browser, paced: PacedDisplay) -> None:
    """Reads the page's keys. A page that sends too fast is read more slowly."""
    while (data := await link.receive()) is not None:
        await guest.share.turn()
        with guest.share:
            if isinstance(message := _decode(data), Keys):
                display.press([key for key in message.keys if key != INTERRUPT])
        if isinstance(message, Keys):
            await paced.keys_played()
        else:
            display.resync()
        cost = 1 + len(message.keys) // 4 if isinstance(message, Keys) else _RESYNC_COST
        await asyncio.sleep(guest.rate.take(cost))


def _keep(link: WebSocketLink, old: GuestProfile, new: GuestProfile) -> None:
    changes = {name: one for name, one in asdict(new).items() if one != getattr(old, name)}
    _send(link, Keep(changes))


def _send(link: WebSocketLink, message: ToPage) -> None:
    link.send(encode(message))


def _address(request: web.Request) -> str:
    """The tower's address, for links.

    The page's own origin knows the scheme and the name in front of any proxy.
    """
    try:
        return short_form(
            socket_url(request.headers.get("Origin") or f"{request.scheme}://{request.host}")
        )
    except UserError:
        raise web.HTTPBadRequest(text="That is no host name.") from None
