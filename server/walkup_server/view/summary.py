"""How a run ended, for one seat."""

from walkup_protocol import view
from walkup_server.content.schema.pack import Pack
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import scene_of
from walkup_server.game.model.seat import Condition, Seat
from walkup_server.game.progress import endings, perks


def summary(pack: Pack, run: Run, seat: Seat) -> view.Summary:
    deeds, died = seat.deeds, run.outcome == "died"
    left = sum(one.is_hostage for floor in run.floors.values() for one in floor.entities)
    shares = [
        view.Share(
            one.number, one.deeds.kills, one.deeds.rescued, one.deeds.revives, one.deeds.freed
        )
        for one in run.seats
        if run.is_party
    ]
    # A member who was away or elsewhere is told what ended those who were there.
    fallen = [
        one
        for one in (seat, *run.seats)
        if one.condition is not Condition.STANDING or not run.is_party
    ]
    wounds = fallen[0].deeds.wounds if died and fallen else []
    chosen = scene_of(pack, run, seat).character(seat).body.perks
    return view.Summary(
        outcome=run.outcome,
        floor=max(seat.knowledge.memories),
        turns=seat.turn,
        actions=deeds.actions,
        shots=deeds.shots,
        hits=deeds.hits,
        kills=deeds.kills,
        takedowns=deeds.takedowns,
        rescued=deeds.rescued,
        hostages=left + run.lost + sum(other.deeds.rescued for other in run.seats),
        killed_by=wounds[-1].by if wounds else "",
        recap=tuple(wounds),
        party=tuple(shares),
        ending=endings.ending(pack, run),
        met=tuple(seat.knowledge.met),
        perks=tuple(chosen),
        build=perks.build_name(pack, chosen),
    )
