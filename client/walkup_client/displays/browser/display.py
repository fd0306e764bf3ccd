"""A page in a browser: it is sent the seat's frames, and each part of a screen as it changes."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from msgspec.structs import replace

from walkup_client.displays.browser.messages import Regions, Update
from walkup_client.displays.browser.regions import page_settings, page_words, regions_of
from walkup_client.displays.browser.snapshots import snapshot_of
from walkup_client.displays.lines import LineRenderer
from walkup_client.ui.descriptions.hud import Hud
from walkup_client.ui.descriptions.menus import Page, Scroll
from walkup_client.ui.descriptions.scene import Annotations, FloorPlan
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.descriptions.text import Line
from walkup_client.ui.loop import Display
from walkup_protocol.mirror import Mirror

_NEVER_SENT = object()
_PAGE_ROWS = 16


class Browser(Display):
    def __init__(self, send: Callable[[Update], None], *, touch: bool = False) -> None:
        super().__init__(DisplayStyle(graphical=True, touch=touch))
        self._send, self._lines = send, LineRenderer()
        self._shown: dict[str, Any] = {}
        self._wording: object = None
        self._heard = False
        self._scroll: Scroll | None = None
        self._view: Mirror | None = None
        self._seq = 0
        self._legend: tuple[dict[str, tuple[Line, ...]], int] = {}, 0

    def press(self, keys: list[str]) -> None:
        """The next update tells the page that they were heard."""
        self._heard = True
        if keys:
            self.on_keys(keys)
        else:
            self.on_stale()

    def resync(self) -> None:
        self._view = None
        self.on_stale()

    def show(self, stack: Stack) -> None:
        regions, base, top = regions_of(stack), stack.layers[0], stack.layers[-1]
        if (wording := (stack.say, stack.edition, stack.style)) != self._wording:
            self._wording = wording
            regions |= {"settings": page_settings(stack), "words": page_words(stack.say)}
        shown = self._shown
        changed = {key: one for key, one in regions.items() if shown.get(key, _NEVER_SENT) != one}
        shown |= changed
        update = Update(Regions(**changed), self._heard)
        if stack.style.spoken:
            update.lines = self._lines.news(stack)
        elif isinstance(base, Hud | FloorPlan) and base.scene.annotations:
            self._follow(base.scene.view, base.scene.annotations, update)
        if isinstance(top, Page):
            update.scroll = self._scrolled(top.scroll)
        if changed or update != Update(update.regions):
            self._heard = False
            self._send(update)

    def _follow(self, view: Mirror, notes: Annotations, update: Update) -> None:
        """Brings the page's view up to date: by frames, unless it has missed any."""
        frames = tuple(one for one in notes.frames if one.seq > self._seq)
        if view is self._view and len(frames) == view.seq - self._seq:
            update.frames = frames
        else:
            update.snapshot = snapshot_of(view)
            if not (self._view and self._view.catalogue is view.catalogue):
                update.catalogue = replace(view.catalogue, words={})
        self._view, self._seq = view, view.seq
        legend, sent = self._legend
        update.legend = dict(
            islice(notes.legend.items(), sent if legend is notes.legend else 0, None)
        )
        self._legend = notes.legend, len(notes.legend)

    def _scrolled(self, scroll: Scroll) -> int:
        """The rows that keys have moved a page by. Only the browser knows where it ends."""
        rows = scroll.top - (Scroll.END if scroll is self._scroll else 0)
        self._scroll, scroll.top, scroll.height = scroll, Scroll.END, _PAGE_ROWS
        return rows
