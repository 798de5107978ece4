"""Importing what an optional extra brings."""

import importlib
from types import ModuleType


class MissingExtraError(ImportError):
    """An optional part is not installed. The message has the command that installs it."""


def require(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        if error.name is None or error.name.split(".")[0] != module.split(".")[0]:
            raise
        raise MissingExtraError(
            f"this needs {module}, from the extra '{extra}'. In the project's folder, run: "
            f'pip install ".[{extra}]" (for ./play, set TRIO_EXTRAS={extra})'
        ) from None
