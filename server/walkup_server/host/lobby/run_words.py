"""Picks out the words that a list of runs needs, whichever games they are of."""

from collections.abc import Iterable
from itertools import chain

from walkup_protocol.listings import Call, RunInfo
from walkup_server.content.loader import BUILT_IN, built_in
from walkup_server.content.schema.pack import Pack
from walkup_server.host.support.offered_packs import OfferedPacks
from walkup_server.view.catalogue import listing_words
from walkup_shared.language.templates import ENGLISH


class RunWords:
    """Has words for the games on offer and the built-in ones. A game is read once it has a run."""

    def __init__(self, offered: OfferedPacks) -> None:
        self._offered = offered
        self._grouped: dict[tuple[str, str], dict[str, dict[str, str]]] = {}

    def of(
        self, runs: Iterable[RunInfo], language: str, calls: Iterable[Call] = ()
    ) -> dict[str, str]:
        words: dict[str, str] = {}
        wanted = chain.from_iterable(((run.pack, ""), (run.pack, run.killed_by)) for run in runs)
        for name, killer in dict.fromkeys([*wanted, *((call.pack, "") for call in calls)]):
            if name in self._offered.names or name in BUILT_IN:
                pack = self._offered.get(name) if name in self._offered.names else built_in(name)
                words |= self._by_killer(pack, language).get(killer, {})
        return words

    def _by_killer(self, pack: Pack, language: str) -> dict[str, dict[str, str]]:
        """A game's words by the kind that they name. Those that any run needs are under ""."""
        language = language if language in pack.words else ENGLISH
        if (pack.id, language) not in self._grouped:
            groups = self._grouped[pack.id, language] = {}
            for key, text in listing_words([pack], language).items():
                table, _, rest = key.removeprefix(f"games.{pack.id}.").partition(".")
                kind = rest.rpartition(".")[0] if table == "kind" else ""
                groups.setdefault(kind, {})[key] = text
        return self._grouped[pack.id, language]
