"""Picks out the words that a list of runs needs, whichever games they are of."""

from collections.abc import Iterable

from walkup_protocol.listings import Call, RunInfo
from walkup_server.content.loader import built_in
from walkup_server.content.locations import BUILT_IN
from walkup_server.content.schema.pack import Pack
from walkup_server.host.support.offered_packs import OfferedPacks
from walkup_server.view.catalogue import LISTED_SUBJECTS, listing_words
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
        wanted = [
            (run.pack, one) for run in runs for one in ("", f"kind.{run.killed_by}", run.build)
        ]
        for name, subject in dict.fromkeys([*wanted, *((call.pack, "") for call in calls)]):
            if name in self._offered.names or name in BUILT_IN:
                pack = self._offered.get(name) if name in self._offered.names else built_in(name)
                words |= self._by_subject(pack, language).get(subject, {})
        return words

    def _by_subject(self, pack: Pack, language: str) -> dict[str, dict[str, str]]:
        """A game's words by the killer or build that they name. Those for any run are under ""."""
        language = language if language in pack.words else ENGLISH
        if (pack.id, language) not in self._grouped:
            groups = self._grouped[pack.id, language] = {}
            for key, text in listing_words([pack], language).items():
                own = key.removeprefix(f"games.{pack.id}.")
                subject = own.rpartition(".")[0] if own.startswith(LISTED_SUBJECTS) else ""
                groups.setdefault(subject, {})[key] = text
        return self._grouped[pack.id, language]
