"""The states of a connection, and what a client may send in each."""

from enum import StrEnum

from walkup_protocol import messages as m


class State(StrEnum):
    GREETING = "greeting"
    LOBBY = "lobby"
    PLAYING = "playing"
    WATCHING = "watching"


_ANYWHERE = (
    m.Browse,
    m.ListScores,
    m.SetPassword,
    m.SignOut,
    m.Abandon,
    m.Start,
    m.Resume,
    m.Watch,
    m.Join,
    m.Answer,
    m.Fetch,
    m.Describe,
    m.Report,
)

ALLOWED: dict[State, tuple[type, ...]] = {
    State.GREETING: (m.Hello,),
    State.LOBBY: _ANYWHERE,
    State.PLAYING: (m.Command, m.Resync, m.Say, m.Moderate, m.Admit, m.Lead, *_ANYWHERE),
    State.WATCHING: (m.Resync, m.Say, *_ANYWHERE),
}
