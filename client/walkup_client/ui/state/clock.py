"""The time on the wall, which runs toward midnight."""

from walkup_client.ui.descriptions.text import Text, Tone
from walkup_shared.language.templates import Words

_DAY, _LAST_MINUTES = 24 * 60, 10


def wall_time(minutes_left: int) -> str:
    return "{:02}:{:02}".format(*divmod(-minutes_left % _DAY, 60))


def clock_tone(minutes_left: int) -> Tone:
    return "danger" if minutes_left <= 0 else "bad" if minutes_left <= _LAST_MINUTES else "bright"


def time_in_words(say: Words, minutes_left: int) -> Text:
    word = "before" if minutes_left > 0 else "after" if minutes_left else "midnight"
    text = say(f"clock.{word}", time=wall_time(minutes_left), count=abs(minutes_left))
    return Text(text, clock_tone(minutes_left), strong=True)
