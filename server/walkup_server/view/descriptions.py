"""Words for what a perk, an item or an effect does, made from its data so that they cannot lie."""

from collections.abc import Iterator, Sequence

from walkup_server.content.schema.benefits import Benefit
from walkup_server.content.schema.creatures import Effect, Perk
from walkup_server.content.schema.items import Item
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.triggers import NOT, Conditional, Modifier, Reaction, Trigger
from walkup_shared.geometry.sight import RADIUS
from walkup_shared.language.templates import Words, sentence

_FLAGS = (
    "push",
    "interrupts",
    "disarms",
    "takes_down",
    "surrenders",
    "forgets",
    "retreats",
    "listens",
)
_ANY_MAGAZINE = 50
_AMOUNTS = ("rounds", "ammo", "drains", "noise")
_FORMS = {"self": "you", "other": "one", "nearest": "one"}
"""The form of a verb for each subject, if not `many`."""


def with_descriptions(pack: Pack, words: dict[str, str]) -> dict[str, str]:
    """The words, with each `about` followed by what the triggers and modifiers do."""
    say, described = Words(words), dict(words)
    tables: list[tuple[str, dict[str, Perk] | dict[str, Item] | dict[str, Effect]]] = [
        ("perk", pack.perk),
        ("kind", pack.item),
        ("effect", pack.effect),
    ]
    for group, table in tables:
        for name, one in table.items():
            rules = [_modifier(say, each) for each in one.modifiers]
            rules += [_trigger(say, each) for each in one.triggers]
            rules += _footnotes(say, pack, [each for it in one.triggers for each in it.then])
            if rules:
                key = f"{group}.{name}.about"
                described[key] = " ".join([words.get(key, ""), *rules]).strip()
    return described


def _footnotes(say: Words, pack: Pack, reactions: Sequence[Reaction]) -> Iterator[str]:
    if any(one.takes_down or one.surrenders or one.forgets for one in reactions):
        yield say("rule.exempt")
    for name in dict.fromkeys(one.device for one in reactions if one.device):
        if (blast := pack.device[name].blast) and blast.damage:
            yield say("rule.blast", amount=blast.damage)


def _trigger(say: Words, trigger: Trigger) -> str:
    deeds = say("rule.then").join(_reaction(say, one) for one in trigger.then)
    limits = [say("rule.chance", count=trigger.chance)] if trigger.chance < 100 else []
    limits += [say(f"rule.per.{trigger.per}", count=trigger.limit)] if trigger.limit else []
    occasion = _with_conditions(say, say(f"rule.on.{trigger.on}"), trigger)
    return _sentence(say, occasion, deeds + (f" ({', '.join(limits)})" if limits else ""))


def _modifier(say: Words, modifier: Modifier) -> str:
    changes = [say("rule.aim", points=f"{modifier.aim:+}")] if modifier.aim else []
    changes += [say("rule.damage", points=f"{modifier.damage:+}")] if modifier.damage else []
    changes += [say("rule.time", count=modifier.time)] if modifier.time != 100 else []
    occasion = _with_conditions(say, say(f"rule.for.{modifier.on}"), modifier)
    return _sentence(say, occasion, ", ".join(changes))


def _sentence(say: Words, occasion: str, result: str) -> str:
    return sentence(say("rule.sentence", occasion=occasion, result=result))


def _with_conditions(say: Words, occasion: str, record: Conditional) -> str:
    ifs = [say("rule.if_other", state=_states(say, record.other))] if record.other else []
    ifs += [say("rule.if_you", state=_states(say, record.when))] if record.when else []
    return say("rule.if", occasion=occasion, what=say("rule.and").join(ifs)) if ifs else occasion


def _states(say: Words, conditions: Sequence[str]) -> str:
    def state(condition: str) -> str:
        if f"rule.is.{condition}" in say:
            return say(f"rule.is.{condition}")
        if condition.startswith(NOT):
            return say("rule.not", state=state(condition.removeprefix(NOT)))
        return say(f"effect.{condition}.state")

    return say("rule.and").join(map(state, conditions))


def _reaction(say: Words, reaction: Reaction) -> str:
    form = _FORMS.get(reaction.to, "many")
    is_near = reaction.to == "nearest" and reaction.within < RADIUS
    who = say(
        "rule.to.nearest_within" if is_near else f"rule.to.{reaction.to}", count=reaction.within
    )
    if reaction.only:
        who = say(f"rule.only.{form}", who=who, state=_states(say, reaction.only))
    verbs = [say(f"rule.do.{name}.{form}", **values) for name, values in _deeds(reaction)]
    listed = say("rule.and").join([", ".join(verbs[:-1]), verbs[-1]] if verbs[1:] else verbs)
    return f"{who} {listed}".strip()


_Deed = tuple[str, dict[str, int | str]]


def _deeds(reaction: Reaction) -> Iterator[_Deed]:
    """The name of each verb, and what fills its blanks."""
    if reaction.shoots:
        yield "shoots", {}
    if reaction.benefit:
        yield from _gains(reaction.benefit)
    if reaction.damage:
        yield "damage", {"amount": reaction.damage}
    yield from ((name, {}) for name in _FLAGS if getattr(reaction, name))
    for name in [name for name in _AMOUNTS if getattr(reaction, name)]:
        is_all = name == "rounds" and reaction.rounds >= _ANY_MAGAZINE
        yield ("reloads" if is_all else name), {"amount": getattr(reaction, name)}
    if reaction.time:
        whole = {100: "turn", 50: "half_turn"}.get(reaction.time, "time")
        yield whole, {"amount": reaction.time}
    if reaction.heat:
        yield ("heats" if reaction.heat > 0 else "cools"), {"amount": abs(reaction.heat)}
    for name in [name for name in ("device", "ally") if getattr(reaction, name)]:
        yield name, {"what": f"kind.{getattr(reaction, name)}"}


def _gains(benefit: Benefit) -> Iterator[_Deed]:
    for name in [name for name in ("heal", "stamina") if getattr(benefit, name)]:
        yield name, {"amount": getattr(benefit, name)}
    for one in benefit.cures:
        yield "cures", {"what": f"effect.{one}"}
    if benefit.effect:
        yield (
            ("effect" if benefit.turns > 1 else "brief_effect"),
            {"what": f"effect.{benefit.effect}", "amount": benefit.turns},
        )
    yield from ((name, {}) for name in ("reveals", "identifies") if getattr(benefit, name))
    if benefit.gives or benefit.key:
        yield "gives", {"what": f"kind.{benefit.gives}" if benefit.gives else f"lock.{benefit.key}"}
