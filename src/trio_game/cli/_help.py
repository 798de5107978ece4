"""Help in the manual's notation. Typer's own shows Python types and inequalities."""

from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperOption

Parameter = TyperArgument | TyperOption

# A bound this large only guards the arithmetic, and tells a reader nothing.
_HUGE = 10**9


class Command(TyperCommand):
    """The class of every command. Typer does not export the types of these parameters."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *map(as_typed, self._shown(ctx, TyperArgument))]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for title, kind in ("Arguments", TyperArgument), ("Options", TyperOption):
            if rows := [(as_typed(one), _with_variable(one)) for one in self._shown(ctx, kind)]:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def _shown(self, ctx: Any, kind: type[Parameter]) -> list[Parameter]:
        return [one for one in self.get_params(ctx) if isinstance(one, kind) and not one.hidden]


def as_typed(param: Parameter) -> str:
    """Such as `FILES...`, `[NAME]` or `--seed SEED`."""
    if isinstance(param, TyperArgument):
        name = (param.metavar or param.opts[0].upper()).strip("[.]") + "..." * (param.nargs == -1)
        return name if param.required else f"[{name}]"
    flags = "/".join([", ".join(sorted(param.opts, key=len)), *param.secondary_opts])
    return flags if param.is_flag else f"{flags} {param.metavar or flags.split('-')[-1].upper()}"


def described(param: Parameter) -> str:
    """The help text, with the values allowed and the default."""
    has_default = param.default not in (None, "") and not isinstance(param.default, bool)
    default = f"Default: {param.default}." if has_default else ""
    return " ".join(filter(None, [param.help, _allowed(param), default]))


def _with_variable(param: Parameter) -> str:
    return described(param) + (f" Also set by {param.envvar}." if param.envvar else "")


def _allowed(param: Parameter) -> str:
    # Older versions of Typer keep the bounds on the type.
    holder = param if hasattr(param, "min") else getattr(param, "type", None)
    low, high = (_plain(getattr(holder, bound, None)) for bound in ("min", "max"))
    if low and high:
        return f"From {low} to {high}."
    return f"At least {low}." if low else f"At most {high}." if high else ""


def _plain(bound: float | None) -> str:
    return "" if bound is None or abs(bound) >= _HUGE else f"{bound:f}".rstrip("0").rstrip(".")
