"""Likely slips in the texts. A text changes only when a linguist accepts one."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from django.db import transaction
from django.db.models import F, QuerySet

from induction import analysis
from induction.corpus import Sentence
from induction.phonemes import with_tone_of
from induction.transcription import Phoneme, Transcriber
from lexicon_app.errors import UserError
from lexicon_app.models import Project, Slip, Utterance
from lexicon_app.models.corpora import visible_in
from lexicon_app.texts.editing import correct_utterance, store_cuts
from lexicon_app.texts.transcribers import Transcribers

Outcome = Slip.Outcome


def slips_of(project: Project) -> QuerySet[Slip]:
    """The likeliest first."""
    slips = Slip.objects.filter(
        visible_in(project, "utterance__"), transcription=F("utterance__transcription")
    )
    slips = slips.exclude(outcome=Outcome.WAITING, reading=F("typed"))
    return slips.select_related("utterance__corpus").order_by("-probability", "id")


def locate_slips(
    found: Sequence[analysis.Slip], sentences: Mapping[int, Sentence], transcribers: Transcribers
) -> list[Slip]:
    """As edits of the typed text, not yet saved. `sentences` are the run's, by utterance id."""
    ids = list(sentences)
    utterances = Utterance.objects.in_bulk([ids[slip.sentence] for slip in found])
    located = (
        _locate(slip, utterance, transcribers[utterance.corpus_id], sentences[utterance.pk].phonemes)
        for slip in found
        if (utterance := utterances.get(ids[slip.sentence]))
    )
    return [slip for slip in located if slip]


def save_slips(project: Project, slips: Sequence[Slip]) -> None:
    """In place of those that wait, unless a model finds none. With the project locked."""
    if not slips:
        return
    discard_waiting(project)
    kept = Slip.objects.filter(utterance__corpus__project=project, outcome=Outcome.KEPT)
    right = set(kept.values_list("utterance", "typed"))
    present = Utterance.objects.only("id").in_bulk([slip.utterance_id for slip in slips])
    Slip.objects.bulk_create(
        slip
        for slip in slips
        if slip.utterance_id in present and (slip.utterance_id, slip.typed) not in right
    )


def discard_waiting(project: Project) -> None:
    Slip.objects.filter(utterance__corpus__project=project, outcome=Outcome.WAITING).delete()


def forget_readings(project: Project) -> None:
    """On a withdrawal, since they may come from those sentences. A kept word is still not queried."""
    discard_waiting(project)
    decided = Slip.objects.filter(utterance__corpus__project=project)
    decided.update(gloss="")
    decided.filter(outcome=Outcome.KEPT).update(reading=F("typed"))


@transaction.atomic
def resolve_slip(project: Project, slip: Slip, outcome: str) -> None:
    """Any outcome but `accepted` gives the sentence back its typed word."""
    project.lock()
    if not (current := slips_of(project).filter(pk=slip.pk).first()):
        raise UserError("That sentence has changed since the slip was found, so nothing was done.")
    old, before, after, was = current.transcription, current.before, current.after, current.written
    current.outcome = slip.outcome = outcome
    current.save(update_fields=["outcome"])
    utterance, growth = current.utterance, len(current.written) - len(was)
    cuts = utterance.valid_cuts
    correct_utterance(utterance, transcription=before + current.written + after)
    if cuts is not None and not any(0 < cut - current.start < len(was) for cut in cuts):
        store_cuts(utterance, [cut + growth * (cut > current.start) for cut in cuts])
    others = utterance.slips.filter(transcription=old)
    others.filter(start__gt=current.start).update(start=F("start") + growth)
    others.update(transcription=utterance.transcription)


def _locate(
    slip: analysis.Slip, utterance: Utterance, transcriber: Transcriber, phonemes: Sequence[str]
) -> Slip | None:
    """None unless the edited text would be read as the run reads it."""
    text = utterance.transcription
    placed = transcriber.placed(text, utterance.valid_cuts)
    if [phoneme.symbol for phoneme in placed] != list(phonemes) or not (
        word := placed[slip.start : slip.end]
    ):
        return None
    start, end = word[0].offsets[0], _end(word[-1])
    reading = _retyped(text, word, slip.reading, transcriber)
    if text[start].isupper() and not transcriber.reading.keep_case:
        reading = reading[:1].upper() + reading[1:]
    wanted = [*phonemes[: slip.start], *slip.reading, *phonemes[slip.end :]]
    if "".join(transcriber.phonemes(text[:start] + reading + text[end:])) != "".join(wanted):
        return None
    place = {"utterance_id": utterance.pk, "transcription": text, "start": start, "typed": text[start:end]}
    return Slip(**place, reading=reading, gloss=slip.gloss, probability=slip.probability)


def _retyped(text: str, word: Sequence[Phoneme], reading: Sequence[str], transcriber: Transcriber) -> str:
    """Only the phonemes that differ are written anew, so that the others keep their tones and hyphens."""
    space = " " if transcriber.reading.spacing == "phonemes" else ""
    gaps = [*(text[_end(left) : right.offsets[0]] for left, right in pairwise(word)), space]
    pieces = []
    matcher = SequenceMatcher(None, [phoneme.symbol for phoneme in word], reading, autojunk=False)
    for kind, first, end, new_first, new_end in matcher.get_opcodes():
        gap = gaps[end - 1] if end > first else space
        if kind == "equal":
            pieces.append(text[word[first].offsets[0] : _end(word[end - 1])] + gap)
        elif kind == "delete":
            pieces.append(gap.removeprefix(space))
        else:
            new = [*reading[new_first:new_end]]
            if transcriber.inventory.ignore_tone:  # so the run's reading has none
                for at, old in enumerate(word[first:end][: len(new)]):
                    new[at] = with_tone_of("".join(old.units), new[at])
            pieces.append(space.join(new) + gap)
    return "".join(pieces).strip()


def _end(phoneme: Phoneme) -> int:
    return phoneme.offsets[-1] + len(phoneme.units[-1])
