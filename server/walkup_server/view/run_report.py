"""The text that is kept of a finished run, made from what its player knew."""

from walkup_protocol.mirror import Mirror
from walkup_server.game.model.run import Run
from walkup_shared.geometry.grid import cell
from walkup_shared.language.templates import Words, sentence
from walkup_shared.safe_text import printable, printable_lines

_LAST_MESSAGES = 12


def report(view: Mirror, run: Run, seed: str, names: dict[int, str]) -> str:
    """The text of a finished run.

    A run keeps its pack, so an old one may lack words. Those parts are left out.
    """
    seed = printable(seed)
    seats = {f"seat.{seat}.the": name for seat, name in names.items()}
    say, summary, place = Words(view.catalogue.words | seats), view.summary, view.place
    assert summary is not None, "the run has ended"
    verdict = say(
        "report.practised" if run.lesson and run.outcome == "won" else f"report.{run.outcome}",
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
    terms = say(
        "report.terms",
        mode=f"mode.{run.mode}",
        difficulty=f"difficulty.{run.difficulty}",
        seed=seed or say("report.secret"),
    )
    kit = [say(f"kind.{one.kind}.name") for one in [*view.kit.worn.values(), *view.kit.pack]]
    messages = [
        sentence(say(f"note.{note.id}", **note.args))
        for note in view.history
        if note.id != "first" and f"note.{note.id}" in say
    ]
    carried = say("report.kit", items=", ".join(kit))
    perks = say(
        "report.perks", items=", ".join(say(f"perk.{one}.name") for one in view.vitals.perks)
    )
    if f"{summary.build}.name" in say:
        perks = f"{say(f'{summary.build}.name')}. {perks}"
    moments = [
        say(
            "report.moment",
            turn=f"{one.turn:5}",
            floor=f"{one.floor:2}",
            text=say(f"report.{one.what}", what=one.subject),
        )
        for one in run.timeline
        if "report.moment" in say
    ]
    parts = [
        verdict,
        say(f"epilogue.{summary.ending}.about") if summary.ending else "",
        figures,
        terms if "report.terms" in say else "",
        carried,
        perks if view.vitals.perks else "",
        "\n".join(moments),
        "\n".join(messages[-_LAST_MESSAGES:]),
        _map(view),
    ]
    return printable_lines("\n\n".join(filter(None, parts))) + "\n"


def _map(view: Mirror) -> str:
    looks = {entity.at: view.kind(entity).look for entity in view.entities.values()}
    looks[view.at] = view.catalogue.kinds[view.catalogue.player].look
    rows = (
        [looks.get((x, y)) or view.terrain(cell(x, y)).look for x in range(view.place.width)]
        for y in range(view.place.height)
    )
    lines = ("".join(look.plain or look.glyph for look in row).rstrip() for row in rows)
    return "\n".join(lines).strip("\n")
