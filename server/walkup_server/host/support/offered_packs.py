"""The packs that a tower offers. A built-in one is read when it is first asked for."""

from collections.abc import Sequence

from walkup_protocol.codes import Code, Denied
from walkup_server.content.loader import built_in
from walkup_server.content.schema.pack import Pack
from walkup_shared.errors import UsageError, one_of


class OfferedPacks:
    """The packs by name. The first is the default."""

    def __init__(self, first: Pack, others: Sequence[Pack | str] = ()) -> None:
        self.default = first
        self._packs: dict[str, Pack | str] = {first.id: first}
        for one in others:
            self._packs.setdefault(one if isinstance(one, str) else one.id, one)
        self.names = tuple(self._packs)

    def get(self, name: str) -> Pack:
        try:
            found = self._packs[one_of(self.names, name or self.default.id, "pack")]
        except UsageError as error:
            raise Denied(Code.BAD_SETTING, error.args[0]) from error
        return built_in(found) if isinstance(found, str) else found
