"""What the pages load from `/static`: their scripts and styles, and each pack's art and preview."""

import asyncio
import gzip
import logging
from collections.abc import Callable, Iterable
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from aiohttp import web

from walkup.fronts.preview import preview_of
from walkup_client.displays import browser
from walkup_client.displays.browser.messages import Preview
from walkup_server.content.art.sprites import Sprite, sprites_of
from walkup_server.content.locations import folder_of
from walkup_server.host.support.offered_packs import OfferedPacks
from walkup_shared.errors import UserError
from walkup_shared.validation import normalised_key

log = logging.getLogger(__name__)
_PAGE = Path(browser.__file__).with_name("page")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _File(NamedTuple):
    content_type: str
    plain: bytes
    compressed: bytes
    tag: str


def _file(content_type: str, content: bytes) -> _File:
    return _File(content_type, content, gzip.compress(content), sha256(content).hexdigest()[:20])


class StaticFiles:
    """`packs` are names or folders. Their art and previews are made when first asked for."""

    def __init__(self, packs: Iterable[str], offered: OfferedPacks) -> None:
        self._files = {
            path.relative_to(_PAGE).as_posix(): _file(_TYPES[path.suffix], path.read_bytes())
            for path in sorted(_PAGE.rglob("[!._]*"))
            if path.suffix in _TYPES
        }
        tags = "".join(one.tag for one in self._files.values())
        self.version = sha256(tags.encode()).hexdigest()[:20]
        folders = [folder_of(name).resolve() for name in packs]
        self._makers: dict[str, Callable[[], object]] = {
            **{f"art/{normalised_key(one.name)}.json": partial(_art, one) for one in folders},
            **{f"preview/{one}.json": partial(_preview, offered, one) for one in offered.names},
        }
        self._made: dict[str, asyncio.Future[_File]] = {}

    @property
    def scripts(self) -> list[str]:
        return [name for name in self._files if name.endswith(".js")]

    async def response(self, request: web.Request, name: str) -> web.Response | None:
        if name in self._makers and name not in self._made:
            making = asyncio.to_thread(_as_json, self._makers[name])
            self._made[name] = asyncio.ensure_future(making)
        made = self._made.get(name)
        file = await asyncio.shield(made) if made else self._files.get(name)
        if file is None:
            return None
        response = web.Response(content_type=file.content_type, charset="utf-8")
        response.headers["ETag"] = f'W/"{file.tag}"'
        if any(one.value == file.tag for one in request.if_none_match or ()):
            response.set_status(304)
        elif "gzip" in request.headers.get("Accept-Encoding", ""):
            response.body, response.headers["Content-Encoding"] = file.compressed, "gzip"
        else:
            response.body = file.plain
        return response


def _as_json(make: Callable[[], object]) -> _File:
    return _file("application/json", msgspec.json.encode(make()))


def _preview(offered: OfferedPacks, name: str) -> Preview:
    return preview_of(offered.get(name))


def _art(folder: Path) -> dict[str, Sprite]:
    """A pack whose folder has gone is drawn with tokens, as one with no art is."""
    faults: list[str] = []
    try:
        sprites = sprites_of(folder, faults)
    except (OSError, UserError) as error:
        sprites, faults = {}, [str(error)]
    for fault in faults:
        log.warning("in a pack's art: %s", fault)
    return sprites
