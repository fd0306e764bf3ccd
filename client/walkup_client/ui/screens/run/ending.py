"""The end of a run: a win with its epilogue, or a death with a recap of the last wounds."""

from collections.abc import Iterator

from msgspec.structs import replace

from walkup_client.ui.descriptions.blocks import (
    Column,
    Paragraph,
    Table,
    Terms,
    paragraph,
)
from walkup_client.ui.descriptions.menus import Poster
from walkup_client.ui.descriptions.text import Hint, Line, Text
from walkup_client.ui.hud.cross_section import describe_section
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.screens.menus.new_run import NewRun
from walkup_client.ui.screens.menus.overtime import newly_opened
from walkup_client.ui.screens.menus.profile import reward
from walkup_client.ui.screens.run.climb import ClimbPage
from walkup_client.ui.screens.run.messages import MessagesPage
from walkup_client.ui.state.builds import build_name
from walkup_client.ui.state.run_state import RunState
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Fetch, Resume
from walkup_protocol.view import Summary
from walkup_shared.language.templates import sentence

_SHARES = ("kills", "rescued", "revives", "untied")


class Ending(Screen):
    def __init__(self, run: RunState, summary: Summary) -> None:
        super().__init__(run.context)
        self._run, self._summary = run, summary

    def describe(self) -> Poster:
        say, summary = self.context.say, self._summary
        won = summary.outcome in ("won", "rescued")
        headline = Text(say(f"ending.{summary.outcome}"), "good" if won else "danger", strong=True)
        remark = say("ending.lesson_over" if self._is_practice else f"game.{summary.outcome}")
        blocks = (
            Paragraph(((headline, *self._build()), (Text(remark, "accent"),))),
            Paragraph((*paragraph(self._verdict(), "bright").lines, *self._unlocked())),
            self._figures(),
        )
        table = self._shares() if summary.party else self._recap()
        return Poster(
            say("art.won" if won else "art.died"),
            (*blocks, table) if table.rows else blocks,
            self._hints(),
            section=describe_section(say, self._run.view),
            picture="won" if won else "died",
        )

    def _build(self) -> Line:
        """It goes beside the headline, since the last wounds need every row."""
        say = self.context.say
        name = build_name(say, self._summary.build)
        gap = "" if self.context.style.graphical else "   "
        label = Text(f"{gap}{say('ending.build')}: ", "faint")
        return (label, Text(name, "bright")) if name else ()

    def _hints(self) -> tuple[Hint, ...]:
        view = self._run.view
        hints = [("back", "lobby" if self.context.hosted else "title")]
        if not view.watching:
            hints = [("confirm", "again"), ("look", "replay"), *hints]
            if self._can_repeat:
                hints.append(("reload", "same_tower"))
        elif view.run in self.context.own_run:
            hints.insert(0, ("confirm", "own_run"))
        hints.append(("messages", "messages"))
        return self.context.hints([*hints, ("climb", "climb")] if view.climb else hints)

    def press(self, key: str) -> Step:
        match self.context.keys.intent(key):
            case "confirm" if own := self.context.own_run.get(self._run.view.run):
                self.context.remote.send(Resume(own))
            case "confirm":
                return Go.HOME if self._run.view.watching else self._again(seed=None)
            case "back":
                return Go.HOME
            case "reload" if self._can_repeat:
                return self._again(self._seed())
            case "look" if not self._run.view.watching:
                self.context.remote.send(Fetch(self._run.view.run))
            case "messages":
                return MessagesPage(self._run)
            case "climb" if self._run.view.climb:
                return ClimbPage(self._run)
        return None

    def _again(self, seed: str | None) -> NewRun:
        """The form for another run, filled in as this one was, whenever that was begun."""
        context, info = self.context, self._info()
        wish = replace(context.new_run_defaults, seed=seed)
        if self._is_practice:
            wish = replace(wish, mode="")
        elif info and (seed or info.kind != "rescue"):
            wish = replace(
                wish, pack=info.pack, mode=info.mode, difficulty=info.difficulty, kit=info.kit
            )
            wish = replace(wish, overtime=info.overtime)
        context.new_run_defaults = wish
        return NewRun(context)

    def _info(self) -> RunInfo | None:
        history = self.context.remote.lobby.profile.history
        return next((run for run in history if run.id == self._run.view.run), None)

    def _seed(self) -> str:
        return info.seed if (info := self._info()) else ""

    @property
    def _can_repeat(self) -> bool:
        """A daily mode takes no seed."""
        return bool((info := self._info()) and info.seed and info.kind != "daily")

    def _verdict(self) -> str:
        say, summary = self.context.say, self._summary
        if summary.outcome == "rescued":
            view = self._run.view
            is_captive = view.run in self.context.own_run
            return say("mayday.freed_you" if is_captive else "mayday.freed", name=view.player)
        if summary.outcome != "won":
            floor = self._run.view.place.floor
            return (
                sentence(
                    say(f"outcome.{summary.outcome}", floor=floor, by=f"kind.{summary.killed_by}")
                )
                + "."
            )
        return say(
            f"epilogue.{summary.ending}.about"
            if summary.ending
            else "ending.trained"
            if self._is_practice
            else "game.won"
        )

    @property
    def _is_practice(self) -> bool:
        return bool(self._run.view.tally.lesson)

    def _unlocked(self) -> Iterator[Line]:
        say, remote, before = self.context.say, self.context.remote, self._run.profile
        new = [
            reward(say, one)
            for one in remote.catalogue.unlocks.values()
            if remote.lobby.profile.has_earned(one.needs) and not before.has_earned(one.needs)
        ]
        new += newly_opened(say, remote.catalogue.pack, before, remote.lobby.profile)
        if new:
            yield (Text(say("ending.unlocked", what=say("facts.joint").join(new)), "good"),)

    def _figures(self) -> Terms:
        say, summary = self.context.say, self._summary
        figures = {
            "freed": say(
                "ending.of",
                count=sum(one.rescued for one in summary.party) or summary.rescued,
                most=summary.hostages,
            ),
            "turns": str(summary.turns),
            "kills": str(summary.kills),
            "takedowns": str(summary.takedowns),
            "hits": say("ending.of", count=summary.hits, most=summary.shots),
        }
        if seed := self._seed():
            figures["seed"] = seed
        return Terms(
            tuple(
                ((Text(say(f"ending.{name}"), "faint"),), (Text(value),))
                for name, value in figures.items()
            )
        )

    def _shares(self) -> Table:
        """What each member of a party did."""
        say = self.context.say
        columns = (
            Column(say("column.player")),
            *(Column(say(f"column.{name}"), numeric=True) for name in _SHARES),
        )
        figures = [
            (say(f"seat.{one.seat}.name"), one.kills, one.rescued, one.revives, one.freed)
            for one in self._summary.party[:8]
        ]
        return Table(columns, tuple(tuple(Text(str(cell)) for cell in row) for row in figures))

    def _recap(self) -> Table:
        say, kinds = self.context.say, self._run.view.catalogue.kinds
        rows = []
        for wound in self._summary.recap:
            how = say("ending.shot", chance=wound.chance) if wound.weapon else ""
            if not how and wound.by in kinds and kinds[wound.by].role == "enemy":
                how = say("ending.blow")
            rows.append(
                (
                    Text(say("side.turn", count=wound.turn), "faint"),
                    Text(sentence(say(f"kind.{wound.by}.name"))),
                    Text(how),
                    Text(f"-{wound.damage}", "bad"),
                    Text(say("ending.left", count=wound.left), "faint"),
                )
            )
        columns = Column(optional=True), Column(), Column(), Column(numeric=True), Column()
        return Table(columns, tuple(rows), caption=say("ending.recap"))
