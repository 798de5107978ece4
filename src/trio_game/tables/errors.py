from trio_game.rules import TrioError


class Refused(TrioError):
    """A command that is turned down, having changed nothing. The client words its code."""

    def __init__(self, code: str, message: str | None = None, **params: object) -> None:
        super().__init__(code, message or code, **params)
