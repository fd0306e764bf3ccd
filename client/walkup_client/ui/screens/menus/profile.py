"""The profile: totals, unlocks, how the latest runs ended, and what has been met."""

from walkup_client.ui.cells.canvas import BOLD, Span, padded, wrap
from walkup_client.ui.cells.palette import BLUE, BRIGHT, FAINT, GOOD, TEXT, parse
from walkup_client.ui.cells.terrain_glyphs import symbol
from walkup_client.ui.widgets.pager import Page
from walkup_protocol.catalogue import Unlock
from walkup_protocol.listings import Profile, RunInfo
from walkup_shared.language.templates import Words, sentence


def totals(say: Words, profile: Profile) -> str:
    return say(
        "records.totals",
        count=profile.runs,
        wins=profile.wins,
        floor=profile.best_floor,
        rescued=profile.rescued,
    )


def fate(say: Words, run: RunInfo) -> str:
    """A run of another pack is told in words that fit any game."""
    foreign = run.pack != say("game.id")
    word = "outcome.won_elsewhere" if foreign and run.outcome == "won" else f"outcome.{run.outcome}"
    ending = sentence(say(word, floor=run.floor, by=f"kind.{run.killed_by}"))
    ending = say("records.rescued", ending=ending) if run.rescuer else ending
    return say("records.pack", ending=ending, pack=run.pack) if foreign else ending


def players(say: Words, run: RunInfo) -> str:
    return say("facts.joint").join(run.party) or run.player


def detail(say: Words, run: RunInfo) -> str:
    difficulty = f"difficulty.{run.difficulty}"
    text = say("records.detail", difficulty=difficulty, turn=run.turn, rescued=run.rescued)
    return say("records.seeded", detail=text, seed=run.seed) if run.seed else text


def requirement(say: Words, unlock: Unlock) -> str:
    return say("facts.joint").join(
        say(f"needs.{name}", count=n) for name, n in unlock.needs.items()
    )


def reward(say: Words, unlock: Unlock) -> str:
    kit = [say("records.kit", kit=f"kit.{unlock.kit}")] * bool(unlock.kit)
    return say("facts.joint").join(kit + [say(f"kind.{item}.name") for item in unlock.items])


class Dossier(Page):
    """The enemies and items that have been met."""

    title = "dossier.title"

    def rows(self, width: int) -> list[list[Span]]:
        say, remote = self.context.say, self.context.remote
        rows: list[list[Span]] = []
        for role in ("enemy", "item"):
            kinds = {name: one for name, one in remote.catalogue.kinds.items() if one.role == role}
            met = [name for name in kinds if f"kind.{name}" in remote.lobby.profile.met]
            rows += [
                [],
                [Span(say(f"dossier.{role}", count=len(met), most=len(kinds)), BLUE, BOLD)],
            ]
            for name in met:
                look = kinds[name].look
                head = [
                    Span(symbol(look, self.context.style) + " ", parse(look.colour)),
                    Span(padded(sentence(say(f"kind.{name}.name")), 20), BRIGHT),
                ]
                for text in wrap(say(f"kind.{name}.about"), width - 22):
                    rows.append([*head, Span(text)])
                    head = [Span(" " * 22)]
        return rows


class Records(Page):
    title = "records.title"

    def rows(self, width: int) -> list[list[Span]]:
        say, profile = self.context.say, self.context.remote.lobby.profile
        rows = [[], *([Span(line, BRIGHT)] for line in wrap(totals(say, profile), width)), []]
        if profile.maydays_answered or profile.times_rescued:
            maydays = say(
                "records.maydays", answered=profile.maydays_answered, rescued=profile.times_rescued
            )
            rows.insert(2, [Span(maydays, BRIGHT)])
        for unlock in self.context.remote.catalogue.unlocks.values():
            earned = profile.has_earned(unlock.needs)
            text = say(
                "records.earned" if earned else "records.locked",
                what=reward(say, unlock),
                needs=requirement(say, unlock),
            )
            rows += [[Span(line, GOOD if earned else FAINT)] for line in wrap(text, width)]
        rows.append([])
        for run in profile.history:
            rows.append([Span(fate(say, run), GOOD if run.outcome == "won" else TEXT)])
            rows.append([Span(f"  {detail(say, run)}", FAINT)])
        return rows
