"""Which levels of Overtime a player may choose, and what is said of them."""

from walkup_client.ui.state.explanations import about
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.listings import Profile
from walkup_shared.language.templates import Words


def open_rules(catalogue: Catalogue, profile: Profile, mode: str) -> tuple[str, ...]:
    """The tower rule that each of a mode's open levels adds."""
    if mode in (*catalogue.daily_modes, *catalogue.practice_modes):
        return ()
    return catalogue.overtime.get(mode, ())[: profile.overtime.get(catalogue.pack, 0)]


def level_in_words(say: Words, rules: tuple[str, ...]) -> str:
    """A level, by the rules up to it: its own in full, and those below by name."""
    if not rules:
        return say("overtime.about")
    *below, own = (f"tower_rule.{name}" for name in rules)
    lines = [say("overtime.adds", rule=own, about=about(say, own))]
    if below:
        names = say("facts.joint").join(say(f"{one}.name") for one in below)
        lines.append(say("overtime.keeps", rules=names))
    return "\n".join(lines)


def newly_opened(say: Words, pack: str, before: Profile, after: Profile) -> list[str]:
    """The name of the level that a run has opened, if it has."""
    level = after.overtime.get(pack, 0)
    return [say("overtime.level", count=level)] if level > before.overtime.get(pack, 0) else []
