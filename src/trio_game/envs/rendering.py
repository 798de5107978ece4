"""The render modes."""

from trio_game.envs.picture import draw
from trio_game.envs.settings import bad_option
from trio_game.envs.text import describe
from trio_game.kernel import Array
from trio_game.rules import View

MODES = ["ansi", "human", "rgb_array"]
FPS = 1


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise bad_option("render_mode", "'ansi', 'human', 'rgb_array' or None", mode)
    return mode


def render(view: View, mode: str | None) -> str | Array | None:
    if mode == "rgb_array":
        return draw(view)
    if mode == "human":
        print(describe(view), end="\n\n")
    return describe(view) if mode == "ansi" else None
