"""Builds the `Party` message: its members' names, its terms, and its Mayday if it has one."""

from collections.abc import Callable, Container, Iterable

from msgspec.structs import replace

from walkup_protocol.listings import Call, RunInfo
from walkup_protocol.messages import Member, Party
from walkup_server.game.model.run import Run
from walkup_server.store.mayday_calls import CallRecord
from walkup_server.store.runs import JoinPolicy, RunRecord


def describe_party(
    record: RunRecord,
    state: Run,
    *,
    game: str,
    connected: Container[int],
    seconds_left: Callable[[int], int],
    invite: str,
    rescuer: str,
    call: CallRecord | None,
    rescuers: Iterable[RunInfo],
) -> Party | None:
    """The message, or None for a run that is played alone and is open to nobody."""
    if not (state.is_party or invite or record.door != JoinPolicy.INVITE or state.has_called):
        return None
    accounts = record.former | record.players
    members = tuple(
        Member(
            seat,
            accounts[seat].name if seat in accounts else "",
            seat in connected,
            seconds_left(seat),
        )
        for seat in range(len(state.seats))
    )
    party = Party(record.key, members, record.leader, str(record.door), record.countdown, invite)
    if call is None:
        return replace(party, rescuer=rescuer)
    notice = Call(
        record.key,
        record.owner.name,
        call.floor,
        state.difficulty,
        int(call.expires),
        call.code,
        game,
        state.heritage.overtime,
    )
    return replace(party, call=notice, rescuers=tuple(rescuers))
