"""The climb so far: the building in cross-section, the rules in force and the levels of heat."""

from collections.abc import Iterable, Iterator
from itertools import starmap

from walkup_client.ui.descriptions.blocks import Block, Heading, Terms, paragraph
from walkup_client.ui.descriptions.text import Line, Text, Tone
from walkup_client.ui.hud.cross_section import describe_section
from walkup_client.ui.hud.outlook import overtime_rules
from walkup_client.ui.state.explanations import about
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.pager import PageScreen
from walkup_protocol.view import Climb


class ClimbPage(PageScreen):
    title = "climb.title"
    opener = "climb"

    def __init__(self, run: RunState) -> None:
        super().__init__(run.context)
        self._run = run

    def blocks(self) -> Iterator[Block]:
        say, view = self.context.say, self._run.view
        if not (view.climb and (section := describe_section(say, view))):
            yield paragraph(say("climb.none"))
            return
        yield section
        overtime = overtime_rules(view)
        usual = [one for one in view.tally.tower_rules if one not in overtime]
        ahead = [
            one.rule
            for one in view.climb.lieutenants
            if one.state != "beaten" and one.rule not in view.tally.tower_rules
        ]
        yield from self._rules(say("climb.in_force"), usual, "bad")
        yield from self._rules(say("side.overtime", count=len(overtime)), overtime, "bad")
        yield from self._rules(say("climb.ahead"), ahead, "plain")
        yield from self._plan(view.climb)
        if view.climb.heat_rules:
            yield Heading(say("side.heat"))
            yield Terms(tuple(starmap(self._heat, enumerate(view.climb.heat_rules, 1))))

    def _rules(self, heading: str, rules: Iterable[str], tone: Tone) -> Iterator[Block]:
        say, words = self.context.say, [f"tower_rule.{one}" for one in rules]
        if words:
            yield Heading(heading)
            yield Terms(
                tuple(
                    ((Text(say(f"{one}.name"), tone),), (Text(about(say, one)),)) for one in words
                )
            )

    def _plan(self, climb: Climb) -> Iterator[Block]:
        say, place, word = self.context.say, self._run.view.place, f"finale.{climb.finale}"
        if climb.finale:
            is_there = place.floor == place.floors
            yield Heading(say("climb.plan", what=word))
            yield paragraph(about(say, word) if is_there else say("climb.clue", what=word))

    def _heat(self, level: int, rule: str) -> tuple[Line, Line]:
        say, tally = self.context.say, self._run.view.tally
        tenths = 10 if level <= tally.heat else tally.heat_tenths if level == tally.heat + 1 else 0
        state = say("climb.now") if level == tally.heat else f"{10 * tenths}%" if tenths else ""
        term = Text(f"{level}  {state}", "bad" if tenths else "faint", level == tally.heat)
        word = f"tower_rule.{rule}"
        return (term,), (Text(say(f"{word}.name") + ". ", "bright"), Text(about(say, word)))
