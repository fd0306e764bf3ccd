"""Says what a mark stands for, and roughly where that is."""

from walkup_client.ui.descriptions.text import Icon, Line, Text
from walkup_client.ui.state.explanations import about, favour_facts, kind_facts
from walkup_client.ui.state.marks import look_of
from walkup_client.ui.state.ways_on import routes, sign_in_brief, sign_in_full
from walkup_protocol.catalogue import Kind
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Mark
from walkup_shared.geometry.grid import bearing, cell, has, steps_between
from walkup_shared.language.templates import Words, sentence


def icon_of_mark(view: Mirror, mark: Mark) -> Icon:
    return Icon(look_of(view, mark), mark.subject)


def mark_name(say: Words, mark: Mark) -> str:
    return sentence(say(f"{mark.subject}.name"))


def mark_bearing(say: Words, view: Mirror, mark: Mark) -> str:
    if has(view.area_of(mark), view.here):
        return say("marks.close")
    at = cell(*mark.at)
    way = say(f"compass.{bearing(view.here, at)}")
    return say("marks.away", count=steps_between(view.here, at), way=way)


def mark_gist(say: Words, view: Mirror, mark: Mark) -> str:
    """Why it may be worth the walk: a hostage's favour, or a staircase's sign."""
    if route := routes(view).get(mark.subject):
        return sign_in_brief(say, route)
    kind = _kind(view, mark)
    return say("favours.named", what=f"favour.{kind.favour}") if kind and kind.favour else ""


def mark_details(say: Words, view: Mirror, mark: Mark) -> tuple[Line, ...]:
    if route := routes(view).get(mark.subject):
        zone = f"zone.{route.zone}"
        leads = f"{say('route.leads', zone=zone)} {sentence(about(say, zone))}".strip()
        return (Text(leads, "notice"),), *sign_in_full(say, route)
    kind = _kind(view, mark)
    if kind and (favour := favour_facts(say, view, kind)):
        return favour
    facts = sentence(kind_facts(say, kind)) if kind else ""
    texts = Text(facts, "notice"), Text(about(say, mark.subject))
    return tuple((one,) for one in texts if one.text)


def explain_marks(say: Words, view: Mirror, marks: list[Mark]) -> tuple[Line, ...]:
    """The card for a square. Where several share it, each gets a line."""
    roughly = Text("  " + say("marks.roughly"), "faint")
    names = [
        (icon_of_mark(view, one), Text(mark_name(say, one), "bright", strong=True)) for one in marks
    ]
    if len(marks) == 1:
        return (*names[0], roughly), *mark_details(say, view, marks[0])
    gists = [Text("  " + mark_gist(say, view, one), "notice") for one in marks]
    lines = [(*name, gist) for name, gist in zip(names, gists, strict=True)]
    return (Text(sentence(say("marks.roughly")), "faint"),), *lines


def _kind(view: Mirror, mark: Mark) -> Kind | None:
    group, _, name = mark.subject.partition(".")
    return view.catalogue.kinds.get(name) if group == "kind" else None
