"""Draws the frame that the play, look and targeting screens share: header, map, sidebar, log."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from walkup_client.ui.cells.canvas import BOLD, Canvas, Span, width_of
from walkup_client.ui.cells.layout import Layout
from walkup_client.ui.cells.palette import BRIGHT, FAINT, GOLD, GOOD, PANEL
from walkup_client.ui.hud.map import MapView
from walkup_client.ui.hud.sidebar import draw_panel, draw_sidebar, notices
from walkup_client.ui.hud.surroundings import whereabouts
from walkup_client.ui.state.run_state import RunState
from walkup_shared.geometry.grid import Point


class Hud:
    def __init__(self, canvas: Canvas, outlook: RunState, focus: Point | None = None) -> None:
        place = outlook.view.place
        self._canvas, self._outlook = canvas, outlook
        self._layout = layout = Layout.of(canvas.area, (place.width, place.height))
        easel = Canvas(*canvas.area[2:]) if canvas.plain else canvas
        self.board = MapView(easel, layout.map, outlook, focus)
        self._draw = partial(outlook.context.panes.draw, canvas)
        view = outlook.view
        self._draw(layout.header, (place, view.tally, view.way_on()), self._header)
        if canvas.plain:
            vitals = outlook.view.vitals
            health = outlook.context.say(
                "facts.health", count=vitals.health, most=vitals.max_health
            )
            for y, span in enumerate(
                [Span(health), *notices(outlook), Span(whereabouts(outlook, focus))],
                layout.sidebar.y,
            ):
                canvas.write(0, y, span)
        else:
            self.board.draw()
            (draw_panel if canvas.narrow else draw_sidebar)(canvas, layout.sidebar, outlook)

    @property
    def text_width(self) -> int:
        return self._layout.log.width

    def log(self) -> None:
        """Text mode reads the log by itself."""
        area, log = self._layout.log, self._outlook.log

        def write() -> None:
            rows = list(islice(log.newest_first(area.width), area.height))
            for y, row in enumerate(reversed(rows), area.y):
                self._canvas.write(area.x, y, row)

        if not self._canvas.plain:
            self._draw(area, (log, log.written, log.has_news), write)

    def card(self, rows: Iterable[Iterable[Span]]) -> None:
        """Text in place of the log."""
        area = self._layout.log
        self._canvas.fill(area.inset(-min(1, area.x), 0), PANEL)
        for y, row in zip(range(area.y, area.bottom), rows, strict=False):
            self._canvas.write(area.x, y, *row, on=PANEL, limit=area.width)

    def status(self, *spans: Span) -> None:
        """Text in place of the hints."""
        self._canvas.write(self._layout.hints.x, self._layout.hints.y, *spans)

    def hints(self, hints: Iterable[tuple[str, str]], lead: Span | None = None) -> None:
        area, wanted = self._layout.hints, list(hints)

        def write() -> None:
            x = self._canvas.write(area.x, area.y, lead, limit=area.width) + 2 if lead else area.x
            self._canvas.write(x, area.y, *self._outlook.context.hints(wanted, area.right - x))

        self._draw(area, (wanted, lead), write)

    def _header(self) -> None:
        say, view, area = self._outlook.context.say, self._outlook.view, self._layout.header
        place = view.place
        x = self._canvas.write(
            area.x,
            area.y,
            Span(say("header.floor", count=place.floor), BRIGHT, BOLD),
            Span(f"/{place.floors}  ", FAINT),
            Span(say(f"zone.{place.zone}.name"), GOLD),
            limit=area.width,
        )
        found = view.way_on() is not None
        last = "goal.rescue" if place.rescue else "goal.learn" if view.tally.lesson else "goal.last"
        goal = say(last if not place.onward else "goal.climb" if found else "goal.find")
        if place.homeward:
            goal = say("goal.home")
        elif view.tally.task and view.tally.task.bars:
            goal = say("header.barred")
        tied = say("header.captive", count=view.tally.captive) + "  " if view.tally.captive else ""
        for spans in ([Span(tied, GOOD), Span(goal)], [Span(tied.rstrip() or goal, GOOD)]):
            if x + 2 + sum(width_of(span.text) for span in spans) <= area.right:
                self._canvas.write_right(area.right, area.y, *spans)
                return
