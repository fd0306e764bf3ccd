"""Text mode, for screen readers: descriptions as plain lines, never wrapped or aligned."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from walkup_client.ui.descriptions.blocks import (
    Block,
    Compass,
    CrossSection,
    Figures,
    Heading,
    Level,
    Paragraph,
    Table,
    Terms,
)
from walkup_client.ui.descriptions.hud import Footer, Hud
from walkup_client.ui.descriptions.menus import (
    Cards,
    Entry,
    Form,
    Item,
    Lobby,
    Menu,
    Page,
    Poster,
    Prompt,
)
from walkup_client.ui.descriptions.scene import FloorPlan
from walkup_client.ui.descriptions.stack import Description, Stack
from walkup_client.ui.descriptions.text import Hint, Text, words_of

_SELECTED = "> "


class LineRenderer:
    """Says only what is new: messages, and the lines of the top screen that have changed."""

    def __init__(self) -> None:
        self._screen, self._last_message = 0, 0
        self._said: set[str] = set()
        self._status: set[str] = set()

    def news(self, stack: Stack) -> list[str]:
        messages = [one for one in stack.messages if one.number > self._last_message]
        self._last_message = messages[-1].number if messages else self._last_message
        top = stack.layers[-1]
        lines = [stack.banner] if stack.banner else lines_of(top)
        said = self._said if stack.screen == self._screen else set()
        # A row that is no longer selected is no news.
        self._said = {*lines, *(line.removeprefix(_SELECTED) for line in lines)}
        self._screen = stack.screen
        if isinstance(top, Hud):
            # Nor is the player's state, on coming back from another screen.
            said, self._status = said | self._status, set(map(_tidy, _status(top)))
        elif not stack.messages:
            self._status = set()
        return [*(one.text for one in messages), *(line for line in lines if line not in said)]


def lines_of(description: Description) -> list[str]:
    return [line for text in _describe(description) if (line := _tidy(text))]


def _tidy(text: str) -> str:
    """A wide gap, which parts things for the eye, becomes a comma."""
    return _listed(part.strip() for part in text.split("  "))


def _describe(shown: Description) -> Iterator[str]:
    match shown:
        case Hud():
            yield from _hud(shown)
            return
        case Menu():
            yield from [shown.title, *_blocks(shown.above)]
            yield from _items(sum(shown.lists, ()), shown.selected)
            yield from [*map(words_of, shown.detail or ()), *_blocks(shown.below)]
        case Cards():
            yield from _cards(shown)
        case Form():
            yield from _form(shown)
        case Prompt():
            yield from [shown.title, shown.entry.label, shown.entry.value]
        case Page():
            yield from [shown.title, *_blocks(shown.blocks)]
        case Poster():
            yield from [shown.logo.name if shown.logo else "", *_blocks(shown.blocks)]
            yield from _blocks([shown.section] if shown.section else [])
            yield from [*_items(shown.items, shown.selected), shown.footnote]
        case Lobby():
            yield from _lobby(shown)
        case FloorPlan():
            yield shown.title
        case _:
            assert_never(shown)
    yield _hints(shown.hints)


def _status(hud: Hud) -> Iterator[str]:
    header, sidebar = hud.header, hud.sidebar
    health = sidebar.status.health
    yield _listed([f"{header.floor}/{header.floors}", header.zone, header.captives, header.goal])
    yield f"{health.name} {health.value}/{health.most}"
    yield from (one.text for one in (*sidebar.status.states, *sidebar.notices))
    if clock := sidebar.status.clock:
        yield clock.spoken
    if outlook := sidebar.outlook:
        if (heat := sidebar.status.heat) and heat.value:
            yield f"{heat.name} {heat.value}/{heat.most}"
        for count, names in (
            (outlook.rule_count, outlook.rules),
            (outlook.favour_count, outlook.favours),
        ):
            yield f"{count}: {_listed(names)}" if names else ""
    yield from hud.spoken


def _hud(hud: Hud) -> Iterator[str]:
    footer = hud.footer
    yield from _status(hud)
    if hud.arrival:
        # What lies below has been said before.
        levels = hud.arrival.section.levels
        here = next((one.number for one in levels if one.is_here), 0)
        yield from _levels(one for one in levels if one.number >= here)
    yield from map(words_of, hud.card)
    if isinstance(footer, Footer):
        yield from [footer.lead.text if footer.lead else "", _hints(footer.hints)]
    else:
        yield _entry(footer)


def _entry(entry: Entry) -> str:
    return f"{entry.label} {entry.value}"


def _cards(shown: Cards) -> Iterator[str]:
    yield shown.title
    for card in shown.cards:
        heading = _listed([words_of(card.name), words_of(card.tags)])
        yield _marked(heading, is_selected=card.id == shown.selected)
        yield from [card.text, *map(words_of, card.details + card.notes)]


def _form(form: Form) -> Iterator[str]:
    yield form.title
    for field in form.fields:
        text = f"{field.label}: {field.value.text}" if field.value.text else field.label
        yield _marked(text, is_selected=field.id == form.selected)
    yield from form.note.text.split("\n")


def _lobby(lobby: Lobby) -> Iterator[str]:
    """The lobby in lines. Figures that change by themselves are told only for the selected run."""
    yield _listed([lobby.game, lobby.tower, lobby.player])
    yield from _items(lobby.items, lobby.selected)
    for listing in lobby.listings:
        title, *headings = (column.heading for column in listing.table.columns)
        yield title if listing.table.rows else f"{title}: {listing.empty or lobby.empty}"
        for at, row in enumerate(listing.table.rows):
            if not listing.ids:
                yield _row(["", *headings], row)
            elif listing.ids[at] == lobby.selected:
                yield _SELECTED + _row(["", *headings[:1]], row)
            else:
                yield row[0].text


def _items(items: Iterable[Item], selected: str) -> Iterator[str]:
    for item in items:
        if item.id:
            text = (
                f"{item.caption}: {words_of(item.label)}" if item.caption else words_of(item.label)
            )
            yield _marked(_listed([text, *item.note.splitlines()]), is_selected=item.id == selected)


def _marked(text: str, *, is_selected: bool) -> str:
    return _SELECTED + text if is_selected else text


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading(text):
                yield text
            case Paragraph(lines):
                yield from map(words_of, lines)
            case Terms(entries):
                # A meaning that is only pictures has nothing to say.
                spoken = ((words_of(term), words_of(meaning)) for term, meaning in entries)
                yield from (f"{term}: {meaning}" for term, meaning in spoken if meaning)
            case Figures(groups):
                yield from (_listed(f"{name} {n}" for name, n in group) for group in groups)
            case Table(columns, rows, caption):
                yield caption if rows else ""
                yield from (_row([one.heading for one in columns], row) for row in rows)
            case Compass(bearings, text):
                yield _listed(f"{one.name} {' '.join(one.keys)}" for one in bearings)
                yield text
            case CrossSection(clock, levels):
                yield from [words_of(clock), *_levels(levels)]
            case _:
                assert_never(block)


def _levels(levels: Iterable[Level]) -> Iterator[str]:
    """From the ground up, without the floors of which nothing is known."""
    for level in reversed(list(levels)):
        if facts := _listed(map(words_of, (level.arrival, *level.sign, *level.people))):
            yield f"{level.name}: {facts}"


def _row(headings: Iterable[str], cells: Iterable[Text]) -> str:
    pairs = zip(headings, cells, strict=False)
    return _listed(f"{heading} {cell.text}".strip() for heading, cell in pairs if cell.text)


def _hints(hints: Iterable[Hint]) -> str:
    return _listed(f"{hint.key} {hint.meaning}" for hint in hints)


def _listed(parts: Iterable[str]) -> str:
    return ", ".join(filter(None, parts))
