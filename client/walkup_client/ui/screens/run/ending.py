"""The end of a run: a win with its epilogue, or a death with a recap of the last wounds."""

from msgspec.structs import replace

from walkup_client.ui.cells.canvas import BOLD, Canvas, Span, padded, wrap
from walkup_client.ui.cells.palette import BAD, BRIGHT, DANGER, FAINT, GOLD, GOOD
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.screens.menus.new_run import NewRun
from walkup_client.ui.screens.menus.profile import reward
from walkup_client.ui.screens.run.messages import History
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets import art
from walkup_client.ui.widgets.table import columns
from walkup_protocol.messages import Fetch, Resume
from walkup_protocol.view import Summary
from walkup_shared.language.templates import sentence


class Ending(Screen):
    def __init__(self, outlook: RunState, summary: Summary) -> None:
        super().__init__(outlook.context)
        self._outlook, self._summary = outlook, summary

    def draw(self, canvas: Canvas) -> None:
        say, summary = self.context.say, self._summary
        won = summary.outcome in ("won", "rescued")
        side = art.page(canvas, say("art.won" if won else "art.died")).inset(0, 1)
        rows = [
            [Span(say(f"ending.{summary.outcome}"), GOOD if won else DANGER, BOLD)],
            [
                Span(
                    say("ending.lesson_over" if self._is_practice else f"game.{summary.outcome}"),
                    GOLD,
                )
            ],
            [],
            *([Span(line, BRIGHT)] for line in wrap(self._verdict(), side.width)),
            *self._unlocked(side.width),
            [],
            *self._figures(),
            [],
            *(self._shares() or self._recap(brief=side.width < 50)),
        ]
        for y, row in enumerate(rows[: side.height], side.centred(1, len(rows)).y):
            canvas.write(side.x, y, *row, limit=side.width)
        hints = [("back", "lobby" if self.context.hosted else "title"), ("messages", "messages")]
        if not self._outlook.view.watching:
            again = [("reload", "same_tower")] * bool(self._seed())
            hints = [("confirm", "again"), ("look", "replay"), hints[0], *again, hints[1]]
        elif self._outlook.view.run in self.context.own_run:
            hints.insert(0, ("confirm", "own_run"))
        canvas.write_centred(
            canvas.area, side.bottom, *self.context.hints(hints, canvas.area.width)
        )

    def press(self, key: str) -> Step:
        match self.context.keys.intent(key):
            case "confirm" if own := self.context.own_run.get(self._outlook.view.run):
                self.context.remote.send(Resume(own))
            case "confirm":
                if self._is_practice:
                    self.context.new_run_defaults = replace(self.context.new_run_defaults, mode="")
                return Go.HOME if self._outlook.view.watching else NewRun(self.context)
            case "back":
                return Go.HOME
            case "reload" if seed := self._seed():
                self.context.new_run_defaults = replace(self.context.new_run_defaults, seed=seed)
                return NewRun(self.context)
            case "look" if not self._outlook.view.watching:
                self.context.remote.send(Fetch(self._outlook.view.run))
            case "messages":
                return History(self._outlook)
        return None

    def _seed(self) -> str:
        history = self.context.remote.lobby.profile.history
        return next((run.seed for run in history if run.id == self._outlook.view.run), "")

    def _verdict(self) -> str:
        say, summary = self.context.say, self._summary
        if summary.outcome == "rescued":
            view = self._outlook.view
            is_captive = view.run in self.context.own_run
            return say("mayday.freed_you" if is_captive else "mayday.freed", name=view.player)
        if summary.outcome != "won":
            floor = self._outlook.view.place.floor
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
        return bool(self._outlook.view.tally.lesson)

    def _unlocked(self, width: int) -> list[list[Span]]:
        say, remote, before = self.context.say, self.context.remote, self._outlook.profile
        new = [
            reward(say, one)
            for one in remote.catalogue.unlocks.values()
            if remote.lobby.profile.has_earned(one.needs) and not before.has_earned(one.needs)
        ]
        text = say("ending.unlocked", what=say("facts.joint").join(new)) if new else ""
        return [[Span(line, GOOD)] for line in wrap(text, width) if line]

    def _figures(self) -> list[list[Span]]:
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
        return [
            [Span(say(f"ending.{name}").ljust(17 if len(value) < 26 else 6), FAINT), Span(value)]
            for name, value in figures.items()
        ]

    def _shares(self) -> list[list[Span]]:
        say, widths = self.context.say, [10, -7, -5, -7, -6]
        names = ("player", "kills", "rescued", "revives", "untied")
        rows = [
            columns(
                map(
                    Span,
                    [
                        say(f"seat.{one.seat}.name"),
                        *map(str, (one.kills, one.rescued, one.revives, one.freed)),
                    ],
                ),
                widths,
            )
            for one in self._summary.party[:8]
        ]
        return (
            [columns([Span(say(f"column.{name}"), FAINT) for name in names], widths), *rows]
            if rows
            else []
        )

    def _recap(self, *, brief: bool) -> list[list[Span]]:
        say, kinds = self.context.say, self._outlook.view.catalogue.kinds
        enemies = [name for name, kind in kinds.items() if kind.role == "enemy"]
        rows = [
            [
                Span(say("side.turn", count=wound.turn).ljust(10), FAINT),
                Span(padded(sentence(say(f"kind.{wound.by}.name")), 15)),
                Span(
                    (
                        say("ending.shot", chance=wound.chance)
                        if wound.weapon
                        else say("ending.blow") * (wound.by in enemies)
                    ).ljust(12)
                ),
                Span(f"-{wound.damage}".rjust(3), BAD),
                Span("  " + say("ending.left", count=wound.left), FAINT),
            ][brief:]
            for wound in self._summary.recap
        ]
        return [[Span(say("ending.recap"), FAINT)], *rows] if rows else []
