"""The default model: words and their links to the translation, found together. See docs/default-model.md."""

from induction.analysis import Analysis
from induction.control import Control
from induction.corpus import EncodedCorpus
from induction.models.joint.options import Options


def run(corpus: EncodedCorpus, options: Options, control: Control) -> Analysis:
    # Imported here, so that the site can queue a run without loading numba.
    from induction.models.joint.stages import run_stages

    return run_stages(corpus, options, control)
