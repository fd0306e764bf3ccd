"""The profile: totals, unlocks, how the latest runs ended, and what has been met."""

from collections.abc import Iterator

from walkup_client.ui.descriptions.blocks import Block, Heading, Paragraph, Terms, paragraph
from walkup_client.ui.descriptions.text import Icon, Line, Text, Tone
from walkup_client.ui.screens.menus.run_labels import build_of, key_in, mode_and_day, title_of
from walkup_client.ui.widgets.pager import PageScreen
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


def listed_fate(say: Words, run: RunInfo) -> str:
    """How a run ended and at what level of Overtime, for a list that mixes the levels."""
    level = [say("overtime.level", count=run.overtime)] if run.overtime else []
    return say("facts.joint").join([fate(say, run), *level])


def fate(say: Words, run: RunInfo) -> str:
    """How a run ended. One of another pack is told in words that fit any game."""
    foreign = run.pack != say("game.id")
    word = key_in(say, run.pack, f"outcome.{run.outcome}")
    if foreign and word == "outcome.won":
        word = "outcome.won_elsewhere"
    ending = sentence(say(word, floor=run.floor, by=key_in(say, run.pack, f"kind.{run.killed_by}")))
    ending = say("records.rescued", ending=ending) if run.rescuer else ending
    return say("records.pack", ending=ending, pack=title_of(say, run.pack)) if foreign else ending


def tone_of(run: RunInfo) -> Tone:
    return "good" if run.outcome == "won" else "plain"


def players(say: Words, run: RunInfo) -> str:
    return say("facts.joint").join(run.party) or run.player


def detail(say: Words, run: RunInfo) -> str:
    difficulty = key_in(say, run.pack, f"difficulty.{run.difficulty}")
    text = say("records.detail", difficulty=difficulty, turn=run.turn, rescued=run.rescued)
    text = say("facts.joint").join(filter(None, [build_of(say, run), mode_and_day(say, run), text]))
    return say("records.seeded", detail=text, seed=run.seed) if run.seed else text


def requirement(say: Words, unlock: Unlock) -> str:
    return say("facts.joint").join(
        say(f"needs.{name}", count=n) for name, n in unlock.needs.items()
    )


def reward(say: Words, unlock: Unlock) -> str:
    kit = [say("records.kit", kit=f"kit.{unlock.kit}")] if unlock.kit else []
    return say("facts.joint").join(kit + [say(f"kind.{item}.name") for item in unlock.items])


class ThingsMet(PageScreen):
    """The enemies and items that have been met."""

    title = "dossier.title"

    def blocks(self) -> Iterator[Block]:
        say, remote = self.context.say, self.context.remote
        for role in ("enemy", "item"):
            kinds = {name: one for name, one in remote.catalogue.kinds.items() if one.role == role}
            met = [name for name in kinds if f"kind.{name}" in remote.lobby.profile.met]
            yield Heading(say(f"dossier.{role}", count=len(met), most=len(kinds)))
            yield Terms(
                tuple(
                    (
                        (
                            Icon(kinds[name].look, f"kind.{name}"),
                            Text(sentence(say(f"kind.{name}.name")), "bright"),
                        ),
                        (Text(say(f"kind.{name}.about")),),
                    )
                    for name in met
                )
            )


class PastRuns(PageScreen):
    title = "records.title"

    def blocks(self) -> Iterator[Block]:
        say, profile = self.context.say, self.context.remote.lobby.profile
        text = totals(say, profile)
        if profile.maydays_answered or profile.times_rescued:
            text += "\n" + say(
                "records.maydays", answered=profile.maydays_answered, rescued=profile.times_rescued
            )
        yield paragraph(text, "bright")
        yield Paragraph(tuple(self._unlocks()))
        yield Paragraph(tuple(self._history()))

    def _unlocks(self) -> Iterator[Line]:
        say, remote = self.context.say, self.context.remote
        for unlock in remote.catalogue.unlocks.values():
            earned = remote.lobby.profile.has_earned(unlock.needs)
            text = say(
                "records.earned" if earned else "records.locked",
                what=reward(say, unlock),
                needs=requirement(say, unlock),
            )
            yield (Text(text, "good" if earned else "faint"),)
        if level := remote.lobby.profile.overtime.get(remote.catalogue.pack):
            yield (Text(say("overtime.highest", count=level), "good"),)

    def _history(self) -> Iterator[Line]:
        say = self.context.say
        for run in self.context.remote.lobby.profile.history:
            yield (Text(fate(say, run), tone_of(run)),)
            yield (Text(f"  {detail(say, run)}", "faint"),)
