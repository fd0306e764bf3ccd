"""The states of a connection, and what a client may send in each."""

from enum import StrEnum

from walkup_protocol.messages import Browse, Command, Hello, Resume, Resync, Start, Watch


class State(StrEnum):
    GREETING = "greeting"
    LOBBY = "lobby"
    PLAYING = "playing"
    WATCHING = "watching"


_ANYWHERE = (Browse, Start, Resume, Watch)

ALLOWED: dict[State, tuple[type, ...]] = {
    State.GREETING: (Hello,),
    State.LOBBY: _ANYWHERE,
    State.PLAYING: (*_ANYWHERE, Resync, Command),
    State.WATCHING: (*_ANYWHERE, Resync),
}
