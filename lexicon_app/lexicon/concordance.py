"""The sentences that show an entry or a sense, as they were typed, with its forms and gloss marked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain, zip_longest
from typing import Any, NamedTuple

from django.db.models import F, Q

from induction.translations import glosses, translation_spans, translation_words
from lexicon_app.lexicon.articles import Meaning
from lexicon_app.lexicon.searching import sentences_with
from lexicon_app.lexicon.toned_examples import Tones
from lexicon_app.models import (
    Entry,
    Parse,
    Project,
    Proposal,
    ProposedForm,
    Run,
    Sense,
    Utterance,
    WordAnalysis,
)
from lexicon_app.models.corpora import visible_in
from lexicon_app.storage.bulk import id_batches
from lexicon_app.texts.analyses import analyses_of
from lexicon_app.texts.interlinear import Line, cut_line, typed_words
from lexicon_app.texts.transcribers import Transcribers

Pieces = list[tuple[str, bool]]  # stretches of text, and whether each is marked
Place = tuple[int, int]  # a run's id, and the number of one of its parses

_SPARE = 3  # some of an entry's sentences may have been withdrawn or corrected
_SPARE_TONED = 15  # or most may have a commoner word with other tones


class Example(NamedTuple):
    utterance: Utterance  # with its corpus
    words: Pieces
    translation: Pieces
    chosen: bool = False

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.words)


def examples(
    project: Project, entries: Sequence[Entry], limit: int, skip: int = 0
) -> dict[int, list[Example]]:
    """By entry id, clearest first. A correction also has those of the entries that it corrects."""
    groups = {entry.pk: [entry] for entry in entries}
    for batch in id_batches(list(groups)):
        for earlier in Entry.objects.filter(replaced_by__in=batch, withdrawn=False):
            groups[earlier.replaced_by_id or 0].append(earlier)
    return _examples(project, _with_originals(groups), {}, limit, skip)


def sense_examples(
    project: Project, meanings: Sequence[Meaning], limit: int, skip: int = 0, *, most_chosen: int = 0
) -> dict[int, list[Example]]:
    """By sense id: those that a person chose, then one of each form in turn.

    With `most_chosen`, a sense that has chosen examples has up to so many of those, and no others.
    """
    groups = _with_originals({meaning.sense.pk: _commonest_first(meaning) for meaning in meanings})
    chosen = chosen_examples(project, list(groups))
    own = {key: groups.pop(key) for key in chosen} if most_chosen else {}
    found = _examples(project, groups, chosen, limit, skip, senses=True)
    for key, shown in _examples(project, own, chosen, most_chosen, 0).items():
        found[key] = [example for example in shown if example.chosen]
    return found


def chosen_examples(project: Project, senses: Sequence[int]) -> dict[int, list[int]]:
    """Utterance ids by sense id."""
    chosen = defaultdict(list)
    for batch in id_batches(senses):
        rows = Sense.examples.through.objects.filter(visible_in(project, "utterance__"), sense__in=batch)
        for sense, utterance in rows.order_by("id").values_list("sense", "utterance"):
            chosen[sense].append(utterance)
    return dict(chosen)


def forms_in_examples(project: Project, meaning: Meaning) -> dict[Utterance, set[str]]:
    """For each example that was chosen, which of the sense's forms it shows."""
    forms, found = {entry.form for entry in meaning.entries}, {}
    for line, _ in _lines(project, set(meaning.sense.examples.values_list("pk", flat=True))).values():
        found[line.utterance] = forms & {word.form for word in line.words}
    return found


def _with_originals(groups: dict[int, list[Entry]]) -> dict[int, list[Entry]]:
    """Adds the entry that a group's first corrects, as when a speaker's correction stands beside it."""
    corrected = {key: group[0].corrects_id for key, group in groups.items() if group and group[0].corrects_id}
    originals = Entry.objects.filter(withdrawn=False).in_bulk(set(corrected.values()))
    for key, id in corrected.items():
        if id in originals and originals[id] not in groups[key]:
            groups[key].append(originals[id])
    return groups


def _commonest_first(meaning: Meaning) -> list[Entry]:
    forms = {meaning.face.form, *dict(meaning.forms)}
    entries = [entry for entry in meaning.entries if entry.form in forms or entry.replaced_by_id]
    return sorted(entries, key=lambda entry: (entry != meaning.face, -(entry.tokens or 0)))


def _examples(
    project: Project,
    groups: Mapping[int, list[Entry]],
    chosen: Mapping[int, list[int]],
    limit: int,
    skip: int,
    *,
    senses: bool = False,
) -> dict[int, list[Example]]:
    """With `senses` as the groups' keys, what people said of single words counts too."""
    if not groups:
        return {}
    tones, most = Tones(project, groups), (skip + limit) * _SPARE_TONED
    found = _proposed(project, groups, (skip + limit) * _SPARE)
    if toned := {key: entries for key, entries in groups.items() if tones.matter(key)}:
        found |= _proposed(project, toned, most)
    glossed, otherwise = _analysed(project, groups if senses else {})
    lacking = [entry for key, entries in groups.items() if not found[key] + glossed[key] for entry in entries]
    searched = sentences_with(project, lacking, Utterance.objects.visible(project))
    ids = {}
    for key, entries in groups.items():
        others = sorted(found[key] + glossed[key], key=set(glossed[key]).__contains__, reverse=True)
        others = others or _in_turn([item.pk for item in searched[entry.pk]] for entry in entries)
        others = [id for id in others if id not in otherwise[key]]
        ids[key] = [*dict.fromkeys([*chosen.get(key, ()), *others])]
        ids[key] = ids[key][:most] if key in toned else ids[key][skip : skip + limit]
    lines = _lines(project, set(chain.from_iterable(ids.values())))
    for key in toned:
        given = {*chosen.get(key, ()), *glossed[key]}
        fitting = [id for id in ids[key] if id in lines and (id in given or tones.allow(key, lines[id][0]))]
        ids[key] = fitting[skip : skip + limit]
    return {
        key: [_marked(*lines[id], entries, id in chosen.get(key, ())) for id in ids[key] if id in lines]
        for key, entries in groups.items()
    }


def _analysed(
    project: Project, groups: Mapping[int, list[Entry]]
) -> tuple[dict[int, list[int]], dict[int, set[int]]]:
    """By sense id, the utterances with a word that is glossed so, and those where a person chose another."""
    senses = defaultdict(set)
    for sense, entries in groups.items():
        for entry in entries:
            senses[entry.form].add(sense)
    rows = WordAnalysis.objects.filter(
        visible_in(project, "utterance__"), utterance__transcription__contains=F("text")
    ).order_by("uploaded", "utterance")
    fields = ("utterance", "start", "uploaded", "entry__form", "entry__sense")
    glossed, otherwise, seen = defaultdict(list), defaultdict(set), set()
    for batch in id_batches(list(senses)):
        entries_with = project.entries.filter(form__in=batch)
        for id, start, uploaded, form, meant in rows.filter(entry__in=entries_with).values_list(*fields):
            if (id, start) not in seen:
                seen.add((id, start))
                glossed[meant].append(id)
                for sense in () if uploaded else senses[form] - {meant}:
                    otherwise[sense].add(id)
    return glossed, defaultdict(set, {sense: ids - {*glossed[sense]} for sense, ids in otherwise.items()})


def _in_turn(lists: Iterable[Iterable[Any]]) -> list[Any]:
    """The first of each list, then the second of each, and so on, without repeats."""
    return [*dict.fromkeys(item for row in zip_longest(*lists) for item in row if item is not None)]


def _proposed(project: Project, groups: Mapping[int, list[Entry]], most: int) -> dict[int, list[int]]:
    """Utterance ids, from what runs proposed. Another run speaks only where the one in use has nothing."""
    occurrences = _occurrences(project, [*{entry.pk for entries in groups.values() for entry in entries}])

    def places(entry: Entry) -> list[Place]:
        run, numbers = occurrences.get(entry.pk, (0, ""))
        return [(run, int(number)) for number in numbers.split(maxsplit=most)[:most]]

    def best(entries: list[Entry]) -> list[Place]:
        found = [*map(places, entries)]
        in_use = [own for own in found if own and own[0][0] == project.current_run_id]
        return _in_turn(in_use or found)[:most]

    wanted = {key: best(entries) for key, entries in groups.items()}
    by_run = defaultdict(list)
    for run, number in set(chain.from_iterable(wanted.values())):
        by_run[run].append(number)
    parses = Parse.objects.filter(visible_in(project, "utterance__")).exclude(words="")
    parses = parses.exclude(links="", glosses="")  # the translation has changed since
    utterances = {
        (run, number): utterance
        for run, numbers in by_run.items()
        for batch in id_batches(numbers)
        for number, utterance in parses.filter(run=run, number__in=batch).values_list("number", "utterance")
    }
    return {
        key: [utterances[place] for place in found if place in utterances] for key, found in wanted.items()
    }


def _occurrences(project: Project, entries: list[int]) -> dict[int, tuple[int, str]]:
    """From the run in use, or else the latest ordinary run, or else a comparison's."""
    found: dict[int, tuple[int, str]] = {}
    runs = project.runs.alias(current=Q(pk=project.current_run_id or 0), ordinary=Q(kind=Run.Kind.LEXICON))
    order = list(runs.order_by("current", "ordinary", "id").values_list("id", flat=True))
    preference = {run: place for place, run in enumerate(order)}
    for batch in id_batches(entries):
        for table in (Proposal, ProposedForm):
            rows = table.objects.filter(entry__in=batch).exclude(occurrences="")
            for entry, run, numbers in rows.values_list("entry", "run", "occurrences"):
                if entry not in found or preference.get(run, -1) >= preference.get(found[entry][0], -1):
                    found[entry] = (run, numbers)
    return found


def _lines(project: Project, ids: set[int]) -> dict[int, tuple[Line, list[str]]]:
    """Cut as the text's own page cuts them, with each word as typed."""
    lines = {}
    transcribers = Transcribers(project)
    for batch in id_batches(list(ids)):
        parses = Parse.objects.filter(utterance__in=batch)
        # With no run in use, a comparison's cuts are better than none.
        parses = (
            parses.filter(run=project.current_run_id)
            if project.current_run_id
            else parses.filter(run__language="").order_by("run")
        )
        by_utterance = {parse.utterance_id: parse for parse in parses}
        utterances = Utterance.objects.filter(pk__in=batch)
        analyses = analyses_of(utterances, senses=False)
        for utterance in utterances.order_by():
            utterance.corpus = transcribers.corpus(utterance.corpus_id)
            line = cut_line(utterance, by_utterance.get(utterance.pk), transcribers, analyses[utterance.pk])
            lines[utterance.pk] = (line, typed_words(line, transcribers))
    return lines


def _marked(line: Line, typed: list[str], entries: Sequence[Entry], chosen: bool) -> Example:
    forms, translation = {entry.form for entry in entries}, line.utterance.translation
    places = _places(translation, {entry.gloss for entry in entries})
    # A lemma is not spelt as in the sentence, so the links say where it is.
    linked = {place for word in line.words if word.form in forms for place in word.places}
    marked = _mark_words(translation, places or linked)
    return Example(line.utterance, _mark_forms(line, typed, entries), marked, chosen)


def with_gloss_marked(translation: str, gloss: str) -> Pieces:
    return _mark_words(translation, _places(translation, glosses(gloss)))


def _places(translation: str, cleaned: Iterable[str]) -> set[int]:
    tokens = translation_words(translation)
    return {
        place
        for gloss in {tuple(each.split()) for each in cleaned}
        for start in range(len(tokens))
        if tuple(tokens[start : start + len(gloss)]) == gloss
        for place in range(start, start + len(gloss))
    }


def _mark_words(translation: str, places: set[int]) -> Pieces:
    spans = enumerate(translation_spans(translation))
    return _pieces(translation, [span for place, span in spans if place in places])


def _mark_forms(line: Line, typed: list[str], entries: Sequence[Entry]) -> Pieces:
    """As whole words where they are, else across the cuts. A corrected form is the last resort."""
    text = " ".join(typed)
    starts = [0, *accumulate(len(word) + 1 for word in typed)]
    words = line.words if len(line.words) == len(typed) else []  # a later rule may have dropped a whole one
    for forms in (
        {entry.form for entry in entries if not entry.replaced_by_id},
        {entry.form for entry in entries},
    ):
        whole = [(starts[at], starts[at + 1] - 1) for at, word in enumerate(words) if word.form in forms]
        letters = (form.replace(" ", "").strip("-=") for form in sorted(forms, key=len, reverse=True))
        pattern = "|".join(" ?".join(map(re.escape, form)) for form in letters if form)
        if spans := whole or [
            match.span() for match in re.finditer(pattern, text, re.IGNORECASE) if match[0]
        ]:
            return _pieces(text, spans)
    return _pieces(text, [])


def _pieces(text: str, spans: list[tuple[int, int]]) -> Pieces:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [(text[done:start], False), (text[start:end], True)]
        done = end
    return [piece for piece in [*pieces, (text[done:], False)] if piece[0]]
