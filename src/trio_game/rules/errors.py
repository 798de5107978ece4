"""What the rules raise. Each error has a sentence for people and a code for programs."""

from typing import Any


class TrioError(ValueError):
    """Input that the game cannot accept. `code` names the cause, and `params` its details."""

    def __init__(self, code: str, message: str, **params: object) -> None:
        super().__init__(message)
        self.code = code
        self.params = params

    def __reduce__(self) -> tuple[Any, ...]:
        # Errors cross process boundaries in the arena and the server's worker.
        return type(self), (self.code, str(self)), self.__dict__


class InvalidSetupError(TrioError):
    """The rules have no such game, or the deal does not fit it."""


class InvalidMoveError(TrioError):
    """The text is not a move at all."""


class IllegalMoveError(TrioError):
    """A well-formed move that is against the rules at this point."""


class InvalidRecordError(TrioError):
    """A record or a bot request that cannot be read. A bad move is `params["move_number"]`."""


def quoted(value: object, limit: int = 40) -> str:
    """Someone's input, short and with control characters escaped, to cite in a message."""
    text = repr(value[: limit + 1] if isinstance(value, str | list) else value)
    return text if len(text) <= limit else text[:limit] + "…"
