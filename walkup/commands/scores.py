"""`walkup scores`: the score tables and your own history, from this machine or from a tower."""

import asyncio
from typing import NamedTuple

import msgspec

from walkup.files import paths
from walkup.files.settings import chosen_language
from walkup.fronts.query import ask_tower
from walkup_client.displays.cells.blocks import rows_of
from walkup_client.link.address import socket_url
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.screens.menus.profile import detail, fate, totals
from walkup_client.ui.screens.menus.scores import score_tables
from walkup_client.words import load_words
from walkup_client.words.listed import listed_words
from walkup_protocol.base import whole
from walkup_protocol.listings import Profile, ScoreTable
from walkup_protocol.messages import ListScores, Scores
from walkup_server.content.loader import built_in
from walkup_server.content.locations import BUILT_IN
from walkup_server.host.runs.overtime import profile_with_overtime
from walkup_server.host.support.offered_packs import OfferedPacks
from walkup_server.store.database import peek
from walkup_server.store.store import Store
from walkup_server.view.catalogue import describe, listing_words
from walkup_shared.language.templates import Words, overlaid
from walkup_shared.safe_text import printable

_WIDTH = 112


class _Standings(NamedTuple):
    tables: tuple[ScoreTable, ...]
    player: str
    profile: Profile
    words: dict[str, str]
    games: dict[str, str]


def print_scores(address: str, *, as_json: bool) -> None:
    tables, player, profile, words, games = (
        asyncio.run(_fetch(socket_url(address))) if address else _read()
    )
    if as_json:
        everything = {"tables": whole(tables), "player": player or None, "profile": whole(profile)}
        print(msgspec.json.encode(everything).decode())
        return
    interface = load_words(chosen_language())
    say = Words(overlaid(interface, words) | listed_words(interface, games))
    rows = rows_of(score_tables(say, tables, ids=True), _WIDTH, DisplayStyle())
    lines = ["".join(span.text for span in row) for row in rows] or [say("scores.none")]
    if player:
        lines += ["", f"{player}: {totals(say, profile)}"]
        lines += [f"  {run.id}  {fate(say, run)}: {detail(say, run)}" for run in profile.history]
    print("\n".join(printable(line).rstrip() for line in lines).rstrip())


def _read() -> _Standings:
    with peek(paths.local_saves()) as db:
        store = Store(db)
        accounts, listings = store.accounts, store.listings
        account = accounts.find(accounts.latest_name())
        packs = OfferedPacks(built_in(), BUILT_IN)
        profile = profile_with_overtime(listings, account, packs) if account else Profile()
        return _Standings(
            listings.tables(),
            account.name if account else "",
            profile,
            describe(built_in(), chosen_language()).words,
            listing_words(map(built_in, BUILT_IN), chosen_language()),
        )


async def _fetch(url: str) -> _Standings:
    remote, scores = await ask_tower(url, ListScores(), Scores)
    lobby, words = remote.lobby, remote.catalogue.words
    return _Standings(
        scores.tables, remote.welcome.name, lobby.profile, words, lobby.words | scores.words
    )
