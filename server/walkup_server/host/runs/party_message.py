"""The roll of a party: its members' names, its terms, and its Mayday if it has one."""

import sqlite3
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from walkup_protocol.listings import Call
from walkup_protocol.messages import Member, Party
from walkup_server.game.model.run import Mayday
from walkup_server.store.mayday_calls import Calls
from walkup_server.store.runs import Door

if TYPE_CHECKING:
    from walkup_server.host.runs.live_run import LiveRun


def describe_party(
    db: sqlite3.Connection, run: "LiveRun", live: Iterable["LiveRun"]
) -> Party | None:
    """None for a run that is played alone, and is open to nobody."""
    record, state = run.record, run.match.run
    if not (state.is_party or run.invite or record.door != Door.INVITE or state.has_called):
        return None
    accounts = record.former | record.players
    members = tuple(
        Member(
            seat,
            accounts[seat].name if seat in accounts else "",
            seat in run.gallery.players,
            run.pacer.seconds_left(seat),
        )
        for seat in range(len(state.seats))
    )
    party = Party(
        record.key, members, record.leader, str(record.door), record.countdown, run.invite
    )
    if state.mayday is Mayday.CALLED and (call := Calls(db).of(record.id)):
        rescuers = [one.info() for one in live if one.record.setting.answers == record.id]
        notice = Call(
            record.key,
            record.owner.name,
            call.floor,
            state.difficulty,
            int(call.expires),
            call.code,
        )
        return replace(party, call=notice, rescuers=tuple(rescuers))
    return replace(party, rescuer=run.rescuer.name if run.rescuer else "")
