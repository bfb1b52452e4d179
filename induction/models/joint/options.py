"""The default model's options, and the effort that they come to on a corpus of some size."""

from dataclasses import dataclass, replace

import numpy as np

from induction.models.joint.constants import Effort, Guided, Sampler, Slips
from induction.options import option


@dataclass(frozen=True)
class Options:
    chains: int = option(4, "Searches to average; a large corpus gets fewer", low=1, high=32)
    sweeps: int = option(20, "Passes of each search; a large corpus gets fewer", low=2, high=1000)
    grain: float = option(
        0.0, "Higher for more and shorter words, lower for fewer", low=-2, high=2, tune=True
    )
    order: int = option(Sampler.ORDER, "Phonemes in the n-gram of how words sound", low=3, high=7, tune=True)
    guidance: float = option(
        Guided.GUIDANCE, "The weight of how words begin and end elsewhere", low=0.3, high=1.2, tune=True
    )

    def for_size(self, phonemes: int, *, known: bool = False) -> "Options":
        """A larger corpus shows each word more often, and needs less searching."""
        scale = (Effort.AMPLE_KNOWN if known else Effort.AMPLE) / phonemes
        return replace(
            self,
            chains=max(1, round(self.chains * np.clip(np.sqrt(scale), *Effort.CHAINS))),
            sweeps=max(2, round(self.sweeps * np.clip(scale**Effort.FALL, *Effort.SWEEPS))),
        )

    def for_recutting(self) -> "Options":
        """A noisy corpus is cut again each time that it has been respelt."""
        return replace(
            self,
            chains=max(self.chains // 2, 1),
            sweeps=max(round(self.sweeps * Slips.RECUT_SWEEPS), min(self.sweeps, 4)),
            grain=self.grain + Slips.RECUT_GRAIN,
        )
