"""Corpora and field files that belong to other people, and so live outside the repository."""

import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("FIELDLEX_SHARED", Path(__file__).parents[2] / "shared"))


def shared(name):
    path = FOLDER / name
    if not path.exists():
        pytest.skip(f"{name} is absent; set FIELDLEX_SHARED to the folder that holds it")
    return path
