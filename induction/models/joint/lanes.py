"""The sampler's one vector operation. Translations are too short for numba to vectorise their loops.

With the best plain loop found (16 scalar sums), a whole run takes 1.2 times the CPU time on Mboshi, and
1.3 times on Europarl.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 16


def _emit_add_rows(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    vector = ir.VectorType(ir.FloatType(), LANES)
    target, source, weights = (
        context.make_array(signature.args[i])(context, builder, arguments[i]).data for i in (0, 2, 5)
    )
    at, first, stride, skip, rows = (
        context.cast(builder, arguments[i], signature.args[i], types.intp) for i in (1, 3, 4, 6, 7)
    )
    out = builder.bitcast(builder.gep(target, [at]), vector.as_pointer())
    total = cgutils.alloca_once_value(builder, builder.load(out, align=4))
    zeros = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
    with cgutils.for_range(builder, rows) as loop:
        row = builder.gep(source, [builder.add(first, builder.mul(loop.index, stride))])
        values = builder.load(builder.bitcast(row, vector.as_pointer()), align=4)
        weight = builder.load(builder.gep(weights, [builder.add(skip, loop.index)]))
        spread = builder.insert_element(ir.Constant(vector, None), weight, ir.IntType(32)(0))
        term = builder.fmul(values, builder.shuffle_vector(spread, spread, zeros))
        builder.store(builder.fadd(builder.load(total), term), total)
    builder.store(builder.load(total), out, align=4)
    return context.get_dummy_value()


def _type_add_rows(
    typing: Any,
    target: Any,
    at: Any,
    source: Any,
    first: Any,
    stride: Any,
    weights: Any,
    skip: Any,
    rows: Any,
) -> Any:
    return types.void(target, at, source, first, stride, weights, skip, rows), _emit_add_rows


# add_rows(target, at, source, first, stride, weights, skip, rows), on contiguous float32 arrays, does
#     target[at:][:LANES] += weights[skip + r] * source[first + r * stride:][:LANES]   for r in range(rows)
add_rows: Any = intrinsic(_type_add_rows)
