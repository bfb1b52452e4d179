"""What import-linter cannot see: a lower subject naming a higher one's route, template or module."""

import re
import tomllib
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).parents[1]
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"][
    "contracts"
]
LAYERS = [
    (app, layer)
    for contract in CONTRACTS
    for app in contract.get("containers", ())
    for layer in contract["layers"]
]
DEPTH = {subject: depth for depth, (_, layer) in enumerate(LAYERS) for subject in layer.split(" | ")}
FOLDERS = [
    folder
    for top in ("annotation", "lexicon_app", "templates")
    for folder in sorted((ROOT / top).iterdir())
    if folder.is_dir() and folder.name in DEPTH and folder.name != "migrations"
]
ROUTE = re.compile(r"""(?:{% (?:url|tab|subtab) |\b(?:redirect|reverse|reverse_lazy)\(\s*)["'](\w+)["']""")
TEMPLATE = re.compile(r'"(\w+)/[\w/]+\.html"')
MODULE = re.compile(r'"(?:annotation|lexicon_app)\.(?!settings)(\w+)')


def route_names(patterns):
    for pattern in patterns:
        yield from route_names(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.name]


def texts(folder, pattern):
    return [path.read_text(encoding="utf-8") for path in folder.rglob(pattern)]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: f"{folder.parent.name}/{folder.name}")
def test_a_subject_names_only_itself_and_those_below(folder):
    owners = {
        name: urls.urlconf_name.__name__.split(".")[1]
        for urls in get_resolver().url_patterns
        for name in route_names(urls.url_patterns)
    }
    text = "".join([*texts(folder, "*.py"), *texts(folder, "*.html")])
    named = {*map(owners.__getitem__, ROUTE.findall(text)), *TEMPLATE.findall(text), *MODULE.findall(text)}
    assert [other for other in named - {folder.name} if DEPTH[other] <= DEPTH[folder.name]] == []


def test_every_slot_is_filled_and_every_filling_has_a_slot():
    templates = ROOT / "templates"
    slots = set(re.findall(r'{% slot "(\w+)"', "".join(texts(templates, "*.html"))))
    assert slots == set(re.findall(r"{% block (\w+)", "".join(texts(templates, "slots.html"))))
    assert {path.parent.name for path in templates.glob("*/slots.html")} == set(settings.SLOT_ORDER)
