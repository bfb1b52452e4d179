"""An update must not end a voice's withdrawal by giving their sentences no speaker, or another one."""

from collections import Counter
from itertools import chain

from lexicon_app.errors import UserError
from lexicon_app.models import Corpus, Project, Utterance
from lexicon_app.texts.matching import digest_of
from lexicon_app.texts.revisions import Revision
from lexicon_app.texts.voices import voice_sizes


def remember_erased(project: Project, voice: str) -> None:
    """Before their sentences go. FLEx gives them back with no speaker, and then only a digest tells."""
    rows = Utterance.objects.filter(corpus__project=project, speaker=voice)
    digests = {
        _digest(project, text, version)
        for text, said, *earlier in rows.values_list("corpus__name", "transcription", "superseded", "former")
        for version in chain([said], *filter(None, earlier))
    }
    for each in project.withdrawn_voices.filter(name=voice):
        each.erased = sorted(digests.union(each.erased))
        each.save(update_fields=["erased"])


def keep_withdrawn(corpus: Corpus, revision: Revision) -> None:
    """Their sentences that come back with no speaker get their name. Another name is refused."""
    project = corpus.project
    if not corpus.pk or not (erased := dict(project.withdrawn_voices.values_list("name", "erased"))):
        return
    for row, record in revision.updated:
        if row.shown.speaker in erased and record.speaker not in erased:
            raise _renamed(row.shown.speaker, record.speaker)
    voices = {digest: voice for voice, digests in erased.items() for digest in digests}
    for row in (each for each in revision.spared if each.shown.speaker in erased):
        voices |= {_digest(project, corpus.name, text): row.shown.speaker for text in row.versions}
    sizes = Counter(record.speaker for _, record in revision.added)
    repeated: Counter[tuple[str, str]] = Counter()
    for at, (place, record) in enumerate(revision.added if voices else ()):
        if voice := voices.get(_digest(project, corpus.name, record.transcription)):
            revision.added[at] = place, record._replace(speaker=record.speaker or voice)
            repeated[voice, record.speaker] += 1
    # Someone else may have said the same, but a newcomer who says little else is that voice.
    for (voice, name), count in repeated.items():
        if name and 2 * count > sizes[name] and name not in erased and name not in voice_sizes(project):
            raise _renamed(voice, name)


def _renamed(voice: str, name: str) -> UserError:
    return UserError(
        f"This gives sentences of “{voice}”, who has withdrawn, to “{name}”, which would show them again. "
        f"Nothing was changed. Call them “{voice}” in the file, or leave them out. If the new name is right, "
        "bring the voice back under Settings › Consent first, and withdraw the new name afterwards."
    )


def _digest(project: Project, text: str, transcription: str) -> str:
    return digest_of(transcription, f"{project.uuid} {text}")
