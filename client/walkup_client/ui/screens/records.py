"""The profile: totals, and how the latest runs ended."""

from walkup_client.ui.canvas import Span
from walkup_client.ui.palette import BRIGHT, FAINT, GOOD, TEXT
from walkup_client.ui.screens.pages import Page
from walkup_protocol.listings import Profile, RunInfo
from walkup_shared.words import Words, sentence


def totals(say: Words, profile: Profile) -> str:
    return say(
        "records.totals",
        count=profile.runs,
        wins=profile.wins,
        floor=profile.best_floor,
        rescued=profile.rescued,
    )


def fate(say: Words, run: RunInfo) -> str:
    ending = sentence(say(f"outcome.{run.outcome}", floor=run.floor, by=f"kind.{run.killed_by}"))
    return say("records.rescued", ending=ending) if run.rescuer else ending


def players(say: Words, run: RunInfo) -> str:
    return say("facts.joint").join(run.party) or run.player


def detail(say: Words, run: RunInfo) -> str:
    difficulty = f"difficulty.{run.difficulty}"
    return say(
        "records.detail", difficulty=difficulty, turn=run.turn, rescued=run.rescued, seed=run.seed
    )


class Records(Page):
    title = "records.title"

    def rows(self, width: int) -> list[list[Span]]:
        say, profile = self.context.say, self.context.remote.lobby.profile
        rows = [[], [Span(totals(say, profile), BRIGHT)], []]
        if profile.maydays_answered or profile.times_rescued:
            maydays = say(
                "records.maydays", answered=profile.maydays_answered, rescued=profile.times_rescued
            )
            rows.insert(2, [Span(maydays, BRIGHT)])
        for run in profile.history:
            rows.append([Span(fate(say, run), GOOD if run.outcome == "won" else TEXT)])
            rows.append([Span(f"  {detail(say, run)}", FAINT)])
        return rows
