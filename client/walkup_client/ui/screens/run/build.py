"""The build: its name, its families, and every perk and named item with what it combines with."""

from collections.abc import Iterator

from walkup_client.ui.descriptions.blocks import Block, Heading, Paragraph, Terms, paragraph
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.state.builds import build_name, combinations, meanings, tags
from walkup_client.ui.state.explanations import about
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.pager import PageScreen
from walkup_shared.language.templates import sentence


class BuildPage(PageScreen):
    title = "build.title"
    opener = "abilities"

    def __init__(self, run: RunState) -> None:
        super().__init__(run.context)
        self._view = run.view

    def blocks(self) -> Iterator[Block]:
        say, view = self.context.say, self._view
        if name := build_name(say, view.vitals.build):
            yield paragraph(name, "accent", strong=True)
        yield Terms(
            tuple(
                ((Text(say(f"family.{one}.name"), "notice"),), (self._progress(one),))
                for one in view.catalogue.families
            )
        )
        perks = [f"perk.{name}" for name in view.vitals.perks]
        worn = [one.kind for one in view.kit.worn.values()]
        items = [f"kind.{name}" for name in worn if view.catalogue.kinds[name].family]
        for heading, words in (("perks.title", perks), ("build.worn", items)):
            if words:
                yield Heading(say(heading))
                yield from map(self._entry, words)
        if effects := tuple(meanings(say, view, perks + items)):
            yield Heading(say("build.effects"))
            yield Paragraph(effects)

    def _progress(self, family: str) -> Text:
        """How many of a family are held, and how that stands with its capstones."""
        say, catalogue = self.context.say, self._view.catalogue
        held = {name: catalogue.perks[name] for name in self._view.vitals.perks}
        count = sum(one.family == family for one in held.values())
        taken = next((name for name, one in held.items() if one.capstone), "")
        needed = catalogue.figures.to_capstone
        if taken and held[taken].family == family:
            return Text(say("build.crowned", held=count, what=f"perk.{taken}"), "good")
        if taken or not any(p.capstone and p.family == family for p in catalogue.perks.values()):
            return Text(str(count), "plain" if count else "faint")
        if count < needed:
            text = say("build.short", held=count, most=needed)
            return Text(text, "plain" if count else "faint")
        return Text(say("build.open", held=count), "good")

    def _entry(self, word: str) -> Paragraph:
        say, view = self.context.say, self._view
        name = Text(sentence(say(f"{word}.name")) + "  ", "bright", strong=True)
        heading = name, *tags(say, view, word)
        return Paragraph((heading, (Text(about(say, word)),), *combinations(say, view, word)))
