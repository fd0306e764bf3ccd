"""A tower that is won in one step, for opening the levels of Overtime."""

from msgspec.structs import replace

from tests.support.drawn import drawn_pack
from tests.support.towers import act
from walkup_protocol.actions import Move, Wait
from walkup_protocol.messages import Audience, Lobby, Start

_DRAWN = drawn_pack("&@..")
_EXPRESS = replace(_DRAWN.mode["express"], defeat="")
BRIEF = replace(
    _DRAWN,
    mode={
        "express": _EXPRESS,
        "daily": replace(_EXPRESS, daily=True),
        "tutorial": replace(_EXPRESS, practice=True),
    },
)


async def win(remote, **start):
    """Returns the lobby that follows."""
    await remote.ask(Start(**start), Audience)
    await act(remote, Wait(), Move("w"))
    lobby = await remote.expect(Lobby)
    assert remote.mirror.summary.outcome == "won"
    return lobby
