"""Everything that a run reads, as it stood at one moment."""

import hashlib
from dataclasses import dataclass

from induction.control import PREPARING, Control
from induction.corpus import Pair, Sentence
from lexicon_app.errors import UserError
from lexicon_app.models import Entry, Project, Utterance
from lexicon_app.storage.snapshots import snapshot
from lexicon_app.texts.transcribers import Transcribers, project_sentences


@dataclass(frozen=True)
class Inputs:
    revision: int
    transcribers: Transcribers
    sentences: dict[int, Sentence]  # by utterance id
    known: list[Pair]
    rejected: list[Pair]
    spellings: dict[int, str]  # by utterance id, of those that have one

    def digest(self) -> str:
        digest = hashlib.sha256(repr((self.known, self.rejected, [*self.spellings.values()])).encode())
        for phonemes, translation, cuts, segmented in self.sentences.values():
            digest.update(f"{' '.join(phonemes)}\t{' '.join(translation)}\t{cuts}{segmented}\n".encode())
        return digest.hexdigest()


@snapshot()
def read_inputs(project: Project, control: Control) -> Inputs:
    project.refresh_from_db()
    transcribers = Transcribers(project)
    sentences: dict[int, Sentence] = {}
    for id, sentence in project_sentences(project, transcribers):
        control.report(PREPARING, 0)  # which stops a cancelled run
        sentences[id] = sentence
    if not sentences:
        raise UserError(
            "No sentence has any phonemes. Check which column or tier was taken as the transcription."
        )

    def pairs(rows: list[tuple[str, str]]) -> list[Pair]:
        return sorted(
            {Pair(phonemes, gloss) for form, gloss in rows if (phonemes := transcribers.word(form))}
        )

    entries = project.entries.filter(merged_into=None, withdrawn=False).values_list("form", "gloss")
    rejected = pairs(list(entries.filter(status=Entry.Status.REJECTED)))
    listed = project.known_words.values_list("listed_form", "gloss")
    refused = set(rejected)
    known = [
        pair
        for pair in pairs([*listed, *entries.filter(status=Entry.Status.CONFIRMED)])
        if pair not in refused
    ]
    spellings = dict(Utterance.objects.visible(project).exclude(spelling="").values_list("id", "spelling"))
    return Inputs(project.revision, transcribers, sentences, known, rejected, spellings)
