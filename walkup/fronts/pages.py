"""A tower's web pages. The game's needs a script; the others are plain HTML."""

from typing import get_args
from urllib.parse import quote

import jinja2
from aiohttp import web

from walkup.fronts.browser import LocalGame, Screens
from walkup.fronts.static_files import StaticFiles
from walkup_client.ui.descriptions.style import Palette
from walkup_client.ui.screens.menus.profile import fate, listed_fate, totals
from walkup_client.ui.screens.menus.run_labels import build_of, ranked_apart, title_of
from walkup_client.ui.screens.menus.scores import heading
from walkup_client.words import LANGUAGES, load_words
from walkup_client.words.listed import listed_words
from walkup_protocol.codes import Denied
from walkup_protocol.listings import ScoreTable
from walkup_server.content.locations import BUILT_IN
from walkup_server.host.tower import Tower
from walkup_server.store.daily import today
from walkup_server.view.catalogue import describe, listing_words
from walkup_shared.language.templates import ENGLISH, Words, language_of, overlaid
from walkup_shared.safe_text import printable_lines

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Vary": "Accept-Language, Accept-Encoding, Cookie",
    "Cache-Control": "no-cache",
}
_LOOK_COOKIE = "walkup_look"
"""`<language>.<palette>`, which the game's page sets from the visitor's settings."""


def page_routes(tower: Tower, local: LocalGame | None = None) -> list[web.RouteDef]:
    """A tower's pages. A local game has only the game's page."""
    pages = _Pages(tower, hosted=local is None)
    routes = [
        web.get("/", pages.game),
        web.get("/screen", Screens(tower, pages.files.version, local).admit, name="screen"),
        web.get("/static/{name:.+}", pages.static),
    ]
    hosted = [
        web.get("/{kind:join|mayday|watch|live|replay}/{subject:[^/]+}", pages.game),
        web.get("/live", pages.live),
        web.get("/scores", pages.scores),
        web.get("/daily", pages.daily),
        # Without a pattern, aiohttp matches no name that has a brace in it.
        web.get("/players/{name:[^/]+}", pages.player),
        web.get("/runs/{key}", pages.run),
    ]
    return routes if local else routes + hosted


def _segment(name: str) -> str:
    """A name as part of a path. A browser takes `.` and `..` for folders, even when escaped.

    Those get a space in front, which makes no other name.
    """
    return quote(f" {name}" if name in (".", "..") else name, safe="")


def _plain(value: object) -> object:
    """What a template prints, without controls. Markup is a macro's output, and is left alone."""
    return printable_lines(value) if type(value) is str else value


class _Pages:
    def __init__(self, tower: Tower, *, hosted: bool) -> None:
        self._tower, self._listings = tower, tower.store.listings
        self._hosted = hosted
        self.files = StaticFiles([*BUILT_IN, *tower.config.packs], tower.offered_packs)
        self._languages: dict[str, Words] = {}
        self._templates = jinja2.Environment(
            loader=jinja2.PackageLoader("walkup.fronts"),
            autoescape=True,
            finalize=_plain,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals |= {
            "fate": fate,
            "listed_fate": listed_fate,
            "ranked_apart": ranked_apart,
            "build_of": build_of,
            "totals": totals,
            "title_of": title_of,
            "heading": heading,
            "hosted": hosted,
        }
        self._templates.filters["segment"] = _segment

    async def static(self, request: web.Request) -> web.Response:
        if (response := await self.files.response(request, request.match_info["name"])) is None:
            return self._missing(request)
        response.headers.update(_HEADERS)
        return response

    async def game(self, request: web.Request) -> web.Response:
        kind, subject = (request.match_info.get(name, "") for name in ("kind", "subject"))
        return self._page(request, "game", kind=kind, subject=subject, files=self.files)

    async def live(self, request: web.Request) -> web.Response:
        return self._page(request, "live", lobby=self._tower.lobby_feed.lobby(None))

    async def scores(self, request: web.Request) -> web.Response:
        tables = [one for one in await self._tower.lobby_feed.tables() if not self._is_daily(one)]
        return self._page(request, "scores", tables=tables, day="")

    async def daily(self, request: web.Request) -> web.Response:
        tables = [one for one in await self._tower.lobby_feed.tables() if self._is_daily(one)]
        return self._page(request, "scores", tables=tables, day=today())

    async def player(self, request: web.Request) -> web.Response:
        if not (account := self._tower.accounts.find(request.match_info["name"])):
            return self._missing(request)
        playing = [
            run
            for run in self._tower.lobby_feed.lobby(None).live
            if account.name in (run.player, *run.party)
        ]
        profile, runs = (
            self._listings.profile(account),
            self._tower.lobby_feed.public_history(account),
        )
        return self._page(
            request, "player", name=account.name, profile=profile, runs=runs, playing=playing
        )

    async def run(self, request: web.Request) -> web.Response:
        try:
            record = self._tower.archive.find(request.match_info["key"], None)
        except Denied:
            return self._missing(request)
        report = self._tower.report_of(record)
        return self._page(request, "run", run=self._listings.one(record.id), report=report)

    def _is_daily(self, table: ScoreTable) -> bool:
        offered_packs = self._tower.offered_packs
        modes = offered_packs.get(table.pack).mode if table.pack in offered_packs.names else {}
        return table.mode_played in modes and modes[table.mode_played].daily

    def _missing(self, request: web.Request) -> web.Response:
        response = self._page(request, "missing")
        response.set_status(404)
        return response

    def _page(self, request: web.Request, template: str, /, **values: object) -> web.Response:
        """Fills a template. Every link is relative, so a proxy can put the tower under any path."""
        root = "../" * (request.rel_url.raw_path.count("/") - 1) or "./"
        chosen, _, palette = request.cookies.get(_LOOK_COOKIE, "").partition(".")
        language = language_of(chosen or request.headers.get("Accept-Language", ""))
        language = language if language in LANGUAGES else ENGLISH
        if language not in self._languages:
            words = overlaid(load_words(language), describe(self._tower.pack, language).words)
            offered = self._tower.offered_packs
            games = listing_words(map(offered.get, offered.names if self._hosted else ()), language)
            words |= listed_words(load_words(language), games)
            self._languages[language] = Words(words)
        values |= {"root": root, "language": language, "say": self._languages[language]}
        values["palette"] = palette if palette in get_args(Palette) else "dark"
        text = self._templates.get_template(f"{template}.html").render(values)
        return web.Response(text=text, content_type="text/html", headers=_HEADERS)
