"""Says what a listed run is, so that one can be told from another."""

import time

from walkup_client.ui.state.builds import build_name
from walkup_protocol.listings import RunInfo
from walkup_shared.language.templates import Words, sentence


def key_in(say: Words, pack: str, key: str) -> str:
    """The key of a game's own word, if that game's words are known, and else the key itself."""
    own = f"games.{pack}.{key}"
    return own if own in say or f"{own}.name" in say else key


def title_of(say: Words, pack: str) -> str:
    """A game's title, or its id if its words are not known."""
    key = f"games.{pack}.game.title"
    return say(key) if key in say else pack


def build_of(say: Words, run: RunInfo) -> str:
    """The name of an ended run's build, if it had one and its own game's word is known."""
    word = key_in(say, run.pack, run.build)
    return build_name(say, word) if word != run.build or run.pack == say("game.id") else ""


def said_of(say: Words, run: RunInfo, key: str) -> str:
    """A line about where a run stands, in its own game's words."""
    return say(key_in(say, run.pack, key), player=run.player, floor=run.floor, turn=run.turn)


def identity(say: Words, run: RunInfo) -> str:
    """Its game, its mode, and the day on which it began. One that will not rank says so first."""
    is_at_hand = run.pack == say("game.id")
    game = say("game.title") if is_at_hand else sentence(title_of(say, run.pack))
    unranked = [say("records.unranked")] if run.board == "unranked" else []
    return say("facts.joint").join([*unranked, game, mode_and_day(say, run)])


def saved_identity(say: Words, run: RunInfo) -> str:
    """The identity of a player's own run, under a line that names the others in its party."""
    others = say("facts.joint").join(name for name in run.party if name != run.player)
    company = [say("lobby.with", names=others)] if others else []
    return "\n".join([*company, identity(say, run)])


def ranked_apart(say: Words, run: RunInfo) -> list[str]:
    """What keeps a run out of its mode's own score tables: Overtime, or the old rules."""
    level = [say("overtime.level", count=run.overtime)] if run.overtime else []
    return [*level, say("overtime.old_rules")] if run.old_rules else level


def mode_and_day(say: Words, run: RunInfo) -> str:
    word = key_in(say, run.pack, f"mode.{run.mode}.name")
    is_known = run.pack == say("game.id") or word.startswith("games.")
    mode = say(word) if is_known else sentence(run.mode)
    parts = [say("lobby.rescue") if run.kind == "rescue" else mode, *ranked_apart(say, run)]
    if run.started:
        began = time.gmtime(run.started)
        parts.append(say("date.day", count=began.tm_mday, month=say(f"date.m{began.tm_mon}")))
    return say("facts.joint").join(parts)
