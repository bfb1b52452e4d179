"""The decorators for every numba function: no GIL, and a disk cache that cannot go stale."""

import hashlib
import os
import re
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

_IMPORT = re.compile(r"^from (induction[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_DECORATING = threading.Lock()  # two threads may import models at once


def kernel(function: Function) -> Function:
    """Compile on first call."""
    return _compile(function)


def inline(function: Function) -> Function:
    """For a small helper in a hot loop: inlining spares the reference counts on its arrays."""
    return _compile(function, inline="always")


def borrowing(function: Function) -> Function:
    """A kernel without reference counts, which are costly where bundles of arrays are passed.

    With them, a whole run takes 2.8 times the CPU time for `joint`, and 2 to 5 times for the segmenters.
    Neither it nor what it calls may allocate an array or return a new view of one.
    """
    return _compile(function, _nrt=False)


def constant(number: int) -> int:
    """For a number that kernels pass to each other: numba compiles the callee anew for each plain literal."""
    return cast(int, np.int64(number))


def _compile(function: Function, **flags: Any) -> Function:
    # numba reads the folder while decorating, so the caller's own setting can be put back.
    config: Any = numba.config
    # No `fastmath`: with it, a kernel rounds one way when just compiled and another when cached.
    decorate = numba.njit(nogil=True, cache=True, error_model="numpy", **flags)
    with _DECORATING:
        previous, config.CACHE_DIR = config.CACHE_DIR, _cache_folder(function.__module__)
        try:
            return cast(Function, decorate(function))
        finally:
            config.CACHE_DIR = previous


@cache
def _cache_folder(module: str) -> str:
    """numba only notices edits to a function's own file, so key the folder on its imports too."""
    sources: dict[str, str] = {}
    pending = [module]
    while pending:
        name = pending.pop()
        path = getattr(sys.modules.get(name), "__file__", None)
        if path and name not in sources:
            sources[name] = Path(path).read_text(encoding="utf-8")
            for package, names in _IMPORT.findall(sources[name]):
                pending += [package, *(f"{package}.{item}" for item in re.findall(r"\w+", names))]
    digest = hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()[:16]
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("fieldlex", appauthor=False)
    return str(Path(root) / digest)
