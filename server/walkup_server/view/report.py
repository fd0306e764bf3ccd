"""The text that is kept of a finished run, made from what its player knew."""

from walkup_protocol.mirror import Mirror
from walkup_server.game.state import Moment
from walkup_shared.grid import cell
from walkup_shared.words import Words, sentence

_LAST_MESSAGES = 12


def report(view: Mirror, seed: str, names: dict[int, str], timeline: list[Moment]) -> str:
    seats = {f"seat.{seat}.the": name for seat, name in names.items()}
    say, summary, place = Words(view.catalogue.words | seats), view.summary, view.place
    assert summary is not None, "the run has ended"
    verdict = say(
        f"report.{summary.outcome}",
        player=view.player,
        floor=place.floor,
        by=f"kind.{summary.killed_by}",
    )
    figures = say(
        "report.figures",
        turns=summary.turns,
        rescued=summary.rescued,
        hostages=summary.hostages,
        kills=summary.kills,
        seed=seed,
    )
    kit = [say(f"kind.{one.kind}.name") for one in [*view.kit.worn.values(), *view.kit.pack]]
    messages = [
        sentence(say(f"note.{note.id}", **note.args)) for note in view.history if note.id != "first"
    ]
    carried = say("report.kit", items=", ".join(kit))
    perks = say(
        "report.perks", items=", ".join(say(f"perk.{one}.name") for one in view.vitals.perks)
    )
    moments = [
        say(
            "report.moment",
            turn=f"{one.turn:5}",
            floor=f"{one.floor:2}",
            text=say(f"report.{one.what}", what=one.subject),
        )
        for one in timeline
    ]
    parts = [
        verdict,
        figures,
        carried,
        *[perks] * bool(view.vitals.perks),
        "\n".join(moments),
        "\n".join(messages[-_LAST_MESSAGES:]),
        _map(view),
    ]
    return "\n\n".join(parts) + "\n"


def _map(view: Mirror) -> str:
    looks = {entity.at: view.kind(entity).look for entity in view.entities.values()}
    looks[view.at] = view.catalogue.kinds[view.catalogue.player].look
    rows = (
        [looks.get((x, y)) or view.terrain(cell(x, y)).look for x in range(view.place.width)]
        for y in range(view.place.height)
    )
    lines = ("".join(look.plain or look.glyph for look in row).rstrip() for row in rows)
    return "\n".join(lines).strip("\n")
