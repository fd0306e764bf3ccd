"""The content that runs began with, kept so that editing a pack never changes a run."""

import sqlite3
import zlib

from walkup_server.content.schema.pack import Pack
from walkup_server.content.stored.compressed import compressed
from walkup_server.content.stored.encoding import decode_pack
from walkup_server.content.stored.later_words import with_later_words
from walkup_server.store.journal import DamagedError
from walkup_shared.language.phrases import Phrase


class Packs:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._loaded: dict[str, Pack] = {}

    def offer(self, pack: Pack) -> str:
        """Store a pack if it is new, and return its digest."""
        for digest, loaded in self._loaded.items():
            if loaded is pack:
                return digest
        stored = compressed(pack)
        digest = stored.digest
        if not self._db.execute("SELECT 1 FROM pack WHERE digest = ?", [digest]).fetchone():
            self._db.execute("INSERT INTO pack VALUES (?, ?)", [digest, stored.content])
        self._loaded[digest] = pack
        return digest

    def get(self, digest: str) -> Pack:
        """A stored pack, upgraded, and with words for all that today's rules can say."""
        if digest not in self._loaded:
            row = self._db.execute("SELECT content FROM pack WHERE digest = ?", [digest]).fetchone()
            try:
                pack = decode_pack(zlib.decompress(row[0]))
            except (TypeError, zlib.error, ValueError) as error:
                raise DamagedError(Phrase("damage.pack")) from error
            self._loaded[digest] = with_later_words(pack)
        return self._loaded[digest]
