"""What a tower tells of its runs: in the lobby, in score tables and in profiles."""

from walkup_protocol.base import Record

LISTING_WORDS = (
    "game.title",
    "mode.",
    "difficulty.",
    "outcome.",
    "title.continue",
    "lobby.continue",
    "lobby.party",
    "lobby.waiting",
    "lobby.coming",
    "lobby.join",
    "lobby.call",
    "abandon.",
)
"""How the keys begin of a game's words for a listed run, besides its killer's and its build's."""


class RunInfo(Record, frozen=True):
    """A run as it is listed. `outcome`, `seed` and `digest` are empty until it ends."""

    id: str
    player: str
    mode: str
    difficulty: str
    floor: int
    turn: int
    rescued: int = 0
    outcome: str = ""
    killed_by: str = ""
    seed: str = ""
    digest: str = ""
    board: str = ""
    """Where it ranks: `people`, `parties`, `bots`, `seeded`, or `unranked`."""
    rescuer: str = ""
    """Who answered its Mayday."""
    party: tuple[str, ...] = ()
    """Everyone in it, if that is more than one."""
    pack: str = "tower"
    watchers: int = 0
    idle: int = 0
    """Seconds since the last action of a live run."""
    kit: str = ""
    """Empty for the default."""
    started: int = 0
    """In seconds since 1970."""
    kind: str = ""
    """`daily`, `rescue`, or empty."""
    mayday: str = ""
    """While its call is open: `waiting`, or `coming` if somebody has set out."""
    closed: str = ""
    """Why this visitor cannot have its recording: `cleared`, `named`, `blocked` or `daily`."""
    build: str = ""
    """Once it has ended, the word for the build of `player`, if they had one."""
    overtime: int = 0
    old_rules: bool = False
    """It began under rules too unlike today's for the two to be ranked together."""


class Profile(Record, frozen=True):
    """What outlives a player's runs."""

    runs: int = 0
    wins: int = 0
    best_floor: int = 0
    rescued: int = 0
    kills: int = 0
    history: tuple[RunInfo, ...] = ()
    """The latest endings, newest first."""
    maydays_answered: int = 0
    times_rescued: int = 0
    met: tuple[str, ...] = ()
    """The words for all that they have come across, such as `kind.dog`."""
    overtime: dict[str, int] = {}
    """The highest level that is open, for each game that has one open."""

    def has_earned(self, needs: dict[str, int]) -> bool:
        totals = {
            "runs": self.runs,
            "wins": self.wins,
            "best_floor": self.best_floor,
            "rescued": self.rescued,
            "kills": self.kills,
        }
        return all(totals.get(name, 0) >= least for name, least in needs.items())


def table_suffix(overtime: int = 0, *, old_rules: bool = False) -> str:
    """What follows the mode in the id of a table that ranks apart from that mode's own."""
    return (f"_overtime_{overtime}" if overtime else "") + ("_old_rules" if old_rules else "")


class ScoreTable(Record, frozen=True):
    """The best runs of one kind: wins first, then by hostages freed, floor and fewest turns."""

    board: str
    mode: str
    """That of its runs, and then a suffix if it has `overtime` or `old_rules`."""
    difficulty: str
    runs: tuple[RunInfo, ...]
    pack: str = "tower"
    overtime: int = 0
    old_rules: bool = False

    @property
    def mode_played(self) -> str:
        return self.mode.removesuffix(table_suffix(self.overtime, old_rules=self.old_rules))


class Call(Record, frozen=True):
    """An open Mayday. `expires` is in seconds since 1970. Only the captive is told the `code`."""

    run: str
    player: str
    floor: int
    difficulty: str
    expires: int
    code: str = ""
    pack: str = "tower"
    overtime: int = 0
