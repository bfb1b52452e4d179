"""The models by name.

A model is a module of `induction.models` with a frozen dataclass `Options` and a function
`run(corpus, options, control) -> Analysis`. It is imported only when it is used.
"""

from importlib import import_module
from types import ModuleType

from induction.errors import InductionError

DEFAULT_MODEL = "joint"
MODELS = {
    "joint": "Finds words and meanings together (recommended)",
    "ibm": "IBM Models 1 to 4, from phonemes to words",
    "model3p": "Model 3 with word lengths",
    "pyp": "Pitman-Yor word n-gram, then alignment",
    "itg": "Bayesian phrasal inversion transduction grammar",
    "dpseg": "Dirichlet-process segmenter, then alignment",
    "npylm": "Nested Pitman-Yor segmenter, then alignment",
    "pypshmm": "Semi-Markov segmenter with word classes, then alignment",
    "adaptor": "Adaptor grammar with collocations, then alignment",
}


def load_model(name: str) -> ModuleType:
    if name not in MODELS:
        raise InductionError(f"There is no model “{name}”. The models are: {', '.join(MODELS)}.")
    return import_module(f"induction.models.{name}")
