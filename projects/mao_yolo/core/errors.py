"""The one kind of error that a user can fix."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """A mistake in a command, a config or a file. The command line prints it without a traceback."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> UserError:
    """Return the error for a name that is not among `choices`. It offers the nearest, or else all."""
    choices = sorted(choices)
    if close := difflib.get_close_matches(str(name), choices):
        return UserError(f'There is no {kind} "{name}". Did you mean {" or ".join(close)}?')
    return UserError(f'There is no {kind} "{name}". Choose from: {", ".join(choices)}.')
