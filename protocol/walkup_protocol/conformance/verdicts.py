"""How a case fails, or finds that it has nothing to judge."""


class BreachError(Exception):
    """The server broke the rule."""


class UntestableError(Exception):
    """This server gave the case nothing to judge. That is reported, and is not a pass."""


def check(holds: object, breach: str) -> None:
    if not holds:
        raise BreachError(breach)


def same(found: object, wanted: object, what: str) -> None:
    check(found == wanted, f"{what} is {found!r:.200}, and should be {wanted!r:.200}")


def given(material: object, lacking: str) -> None:
    if not material:
        raise UntestableError(lacking)
