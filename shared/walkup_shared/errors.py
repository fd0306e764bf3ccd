"""The one kind of exception that is meant for the person at the keyboard."""


class UserError(Exception):
    """A failure whose text names the cause and the cure. It is shown without a traceback."""
