"""What Numba lacks for writing observations quickly.

A byte that a loop stores might overlap anything, so the compiler will not join such stores itself.
`copy_row` and `put_bits` take flat positions in contiguous arrays of bytes, and check no bounds.
"""

from typing import Any

import numpy as np
from numba import extending, types
from numba.core import cgutils

from trio_game.kernel import Array, compiled

_BITS = (np.arange(4096)[:, None] >> np.arange(12) & 1).astype(np.int8)


def _copy_row(_: Any, array: Any, at: Any, source: Any, start: Any, width: Any) -> Any:
    """`array.flat[at : at + width] = source.flat[start : start + width]`."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        into = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        read = builder.gep(context.make_array(source)(context, builder, args[2]).data, [args[3]])
        cgutils.raw_memcpy(builder, into, read, args[4], 1)  # type: ignore[no-untyped-call]

    return types.void(array, types.intp, source, types.intp, types.intp), emit


def _borrowed(_: Any, array: Any) -> Any:
    """The array without its reference count, which is atomic and slow. The caller must keep it."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        same = context.make_array(array)(context, builder, args[0])
        same.meminfo = same.meminfo.type(None)
        return same._getvalue()

    return array(array), emit


copy_row: Any = extending.intrinsic(_copy_row)
borrowed: Any = extending.intrinsic(_borrowed)


@compiled
def put_bits(array: Array, at: int, bits: int) -> None:
    """The lowest twelve bits, each as a byte."""
    copy_row(array, at, _BITS, 12 * (bits & 4095), 12)
