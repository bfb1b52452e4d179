"""Whether a JSON value has the shape that the code which reads it expects."""

from typing import Any

LARGEST, SMALLEST = 1e15, 1e-100  # beyond these a chart cannot choose its ticks


def fits(value: Any, shape: Any) -> bool:
    """A shape is a type, a set of choices, `[each]`, `(first, second)`, `{str: each}` or `{"key": its}`.

    A key may be absent. Anything else is a function that decides.
    """
    if isinstance(shape, type):
        return _is_a(value, shape)
    if isinstance(shape, set):
        return isinstance(value, str) and value in shape
    if isinstance(shape, list):
        return isinstance(value, list) and all(fits(item, shape[0]) for item in value)
    if isinstance(shape, tuple):
        return isinstance(value, list) and len(value) == len(shape) and all(map(fits, value, shape))
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(
            _is_a(key, str) and (its := shape.get(key, shape.get(str))) and fits(item, its)
            for key, item in value.items()
        )
    return bool(shape(value))


def either(*shapes: Any) -> Any:
    return lambda value: any(fits(value, shape) for shape in shapes)


def _is_a(value: Any, kind: type) -> bool:
    if kind is float or kind is int:
        return type(value) in (int, kind) and (not value or SMALLEST < abs(value) < LARGEST)
    if kind is str and isinstance(value, str):
        # PostgreSQL cannot store a NUL, and a page cannot encode half a surrogate pair.
        return "\0" not in value and value.encode(errors="replace").decode() == value
    return type(value) is kind
