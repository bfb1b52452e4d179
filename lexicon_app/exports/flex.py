"""Fitting a LIFT export to the FLEx lexicon that was uploaded as a word list.

FLEx merges on ids alone. Stored lexemes keep their own ids, and are matched to FLEx's on the way out.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, partial
from itertools import permutations
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q

from induction.corpus import spell
from induction.lemmas import lemma_key
from induction.translations import glosses
from lexicon_app.errors import UserError
from lexicon_app.formats.languages import from_tag
from lexicon_app.formats.listings import ListedEntry, ListedSense, Listing, all_glosses
from lexicon_app.formats.word_meanings import label_remover
from lexicon_app.formats.writers.content import Dictionary, Headword, Languages, Sense
from lexicon_app.lexicon.selection import select_lexemes, select_senses
from lexicon_app.lexicon.summaries import in_dictionary
from lexicon_app.models import Entry, Project
from lexicon_app.models.entries import CURRENT, with_bound_marks
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.texts.word_lists import flex_lexicons, lexeme_forms

_BOUND = ("-", "=")  # at an edge of an affix or a clitic
_GAPS = ("...", "…")  # inside a circumfix


class _Ours(NamedTuple):
    """Of a stored lexeme, whatever the filters take of it."""

    homonym: int
    senses: list[Sense]  # with only the further meanings that are not a word list's
    corrected: list[tuple[str, Sense]]  # each form that it had, with the gloss that it had then


def for_flex(
    project: Project, dictionary: Dictionary, filters: dict[str, Any], recorded: Collection[str]
) -> Dictionary:
    """What FLEx lacks, which includes the sound of the `recorded` forms. Its entries go by their own ids."""
    words = list(dictionary.headwords)
    typed = project.spellings.filter(typed=True).values_list("form", "text")
    dictionary = dictionary._replace(variant_spellings=dict(typed))
    vouched = _vouched_forms(project, filters)
    if filters.get("status") == Entry.Status.CONFIRMED:  # then guessed forms make no entries
        words = [_with_forms(word, vouched.get((word.id, word.form), {})) for word in words]
    try:
        listings = flex_lexicons(project)
    except FileNotFoundError:
        raise UserError(
            "A LIFT word list's file was lost, and with it FLEx's ids. Upload it again."
        ) from None
    if not listings:
        return dictionary._replace(headwords=words)
    lexicon = _Lexicon(project, listings, examples=adds_examples(filters))
    taken, stored = {word.id for word in words}, _stored(project)
    translated = set(
        select_senses(project, **_listed_too(filters))
        .exclude(other_meanings={})
        .values_list("uuid", flat=True)
    )
    # A lexeme that has no new sense may still have a new form, a recording, or a gloss in another language.
    others = select_lexemes(project, **_listed_too(filters)).values_list("uuid", "form", "stem")
    words += [
        Headword(id, form, (), (), stem=stem, other_forms=vouched.get((id, form), {}))
        for id, form, stem in others
        if id not in taken
        and (form in recorded or (id, form) in vouched or any(s.id in translated for s in stored[id].senses))
    ]
    words = lexicon.additions(words, stored, recorded, translated)
    languages = _languages(dictionary.languages, listings)
    # Under its GUID and with its form as FLEx had it, an entry is either found or made whole again.
    doubted = _perhaps_deleted(listings)
    forms = lexeme_forms(project, languages.tag) if any(word.id in doubted for word in words) else {}
    return dictionary._replace(
        headwords=[
            word._replace(form=forms.get(str(word.id)) or doubted[word.id]) if word.id in doubted else word
            for word in words
        ],
        languages=languages,
        flex_ids={guid: id for guid, id in lexicon.ids.items() if guid not in doubted},
    )


def _perhaps_deleted(listings: Sequence[Listing]) -> dict[UUID, str]:
    """The headwords that another export of the same lexicon lacks. It may only have been filtered."""
    lists = [{entry.guid: entry.headword for entry in each.entries if entry.guid} for each in listings]
    return {
        guid: own[guid]
        for own, other in permutations(lists, 2)
        if not own.keys().isdisjoint(other)
        for guid in own.keys() - other.keys()
    }


def adds_examples(filters: dict[str, Any]) -> bool:
    """Whether the senses that FLEx has get ours."""
    return filters.get("kind") != "unlisted"


class _Lexicon:
    def __init__(self, project: Project, listings: Sequence[Listing], *, examples: bool) -> None:
        self._examples = examples
        self._inflected = set(project.entries.filter(glossed=True).values_list("form", flat=True))
        self._read = Transcribers(project)
        self._toned = self._read.toned
        self._typed = typed = self._read.typed
        self._written: set[str] = set()  # FLEx's forms with their tones, and an affix with its hyphen
        self._language, self._key, self._keys = project.gloss_tag, cache(lemma_key), cache(_keys)
        self._entries = {entry.guid: entry for each in listings for entry in each.entries if entry.guid}
        self._without_labels = label_remover(all_glosses(list(self._entries.values())))
        self.ids = {guid: entry.id or str(guid) for guid, entry in self._entries.items()}
        self._of_sense = {
            sense.guid: entry for entry in self._entries.values() for sense in entry.senses if sense.guid
        }
        self._of_form: dict[str, list[ListedEntry]] = defaultdict(list)
        self._heads: dict[str, list[ListedEntry]] = defaultdict(list)
        for entry in self._entries.values():
            forms = [spell(typed(form)) for form, _ in entry.forms]
            written = [_as_read(form, self._toned.typed) for form, _ in entry.forms]
            self._written.update(written)
            for head in {forms[0], written[0]} if _is_word(entry) else ():
                self._heads[head].append(entry)
            for form in {*forms, *written}:
                self._of_form[form].append(entry)

    def additions(
        self,
        words: Iterable[Headword],
        stored: dict[UUID, _Ours],
        recorded: Collection[str],
        translated: Collection[UUID],
    ) -> list[Headword]:
        """FLEx refuses a repeated GUID, so lexemes that are one entry there go as one."""
        added: dict[UUID, Headword] = {}
        highest: dict[str, int] = {}
        for word in sorted(words, key=lambda word: stored[word.id].homonym == 0):
            forms = {form: word.other_forms[form] for form in word.other_forms if not self._lists(form)}
            if (entry := self._match(word, stored[word.id])) and entry.guid:
                bare = Headword(entry.guid, self._said_as(entry, word), (), (), homonym=entry.homograph)
                sent = added.get(entry.guid, bare)
                holders = self._of_form.get(self._as_listed(word.form), ())
                if not holders or (stored[word.id].corrected and entry not in holders):
                    forms[word.form] = word.phonemes
                # What the linguist parsed into stem and affixes is no variant.
                forms = {form: forms[form] for form in forms if form not in self._inflected}
                held = [sense for sense in stored[word.id].senses if sense.id in translated]
                senses = {sense.id: sense for sense in (*self._senses(entry, word, held), *sent.senses)}
                added[entry.guid] = sent._replace(
                    senses=[*senses.values()], other_forms={**sent.other_forms, **forms}
                )
            elif word.senses:
                if namesakes := self._heads.get(self._as_listed(word.form)):
                    last = highest.get(word.form) or max(1, *(entry.homograph for entry in namesakes))
                    highest[word.form] = max(last + 1, stored[word.id].homonym)
                added[word.id] = word._replace(
                    other_forms=forms, homonym=highest.get(word.form, word.homonym)
                )
        return [word for word in added.values() if word.senses or word.other_forms or word.form in recorded]

    def _said_as(self, entry: ListedEntry, word: Headword) -> str:
        """The form whose recording is the entry's pronunciation. An inflection's is not."""
        listed = entry in self._of_form.get(self._as_listed(word.form), ())
        return word.form if listed else spell(self._typed(entry.headword))

    def _as_listed(self, form: str) -> str:
        """Ours may have tones that are ignored now, or symbols that were merged since."""
        form = form.replace(" ", "")  # a listed phrase is read without its spaces
        if form in self._of_form:
            return form
        readings = (_as_read(form, each.word) for each in (self._toned, self._read))
        return next((read for read in readings if read in self._written), form)

    def _lists(self, form: str) -> bool:
        return self._as_listed(form) in self._of_form

    def _match(self, word: Headword, ours: _Ours) -> ListedEntry | None:
        """By an id that FLEx has, by a present or corrected form and a meaning, or by an undoubted form."""
        sent = [self._entries.get(word.id), *(self._of_sense.get(sense.id) for sense in ours.senses)]
        forms = filter(None, (word.form, *word.other_forms, word.stem))
        listed = (entry for form in forms for entry in self._of_form.get(self._as_listed(form), ()))
        alike = (entry for entry in listed if any(self._meant(entry, sense) for sense in ours.senses))
        earlier = (
            entry
            for form, then in ours.corrected
            for entry in self._of_form.get(self._as_listed(form), ())
            if any(self._meant(entry, sense) for sense in (then, *ours.senses))
        )
        return (
            next(filter(None, sent), None)
            or next(alike, None)
            or next(earlier, None)
            or self._namesake(self._as_listed(word.form), ours)
        )

    def _namesake(self, form: str, ours: _Ours) -> ListedEntry | None:
        """Where nothing tells homographs apart, a new one misleads less than a sense under the wrong one."""
        found = self._heads.get(form) or [*filter(_is_word, self._of_form.get(form, ()))]
        if ours.homonym:
            found = [entry for entry in found if (entry.homograph or 1) == ours.homonym]
        if len(found) > 1:
            parts = {sense.part_of_speech.casefold() for sense in ours.senses} - {""}
            found = [e for e in found if any(sense.part_of_speech.casefold() in parts for sense in e.senses)]
        return found[0] if len(found) == 1 else None

    def _meant(
        self, entry: ListedEntry, ours: Sense, spent: Collection[UUID | None] = ()
    ) -> ListedSense | None:
        """By its gloss, or by one in another language where FLEx has none in the models'."""
        same = (sense for sense in entry.senses if self._alike(self._language, ours.gloss, self._own(sense)))
        translated = (
            sense
            for sense in entry.senses
            if not self._own(sense) and sense.guid not in spent
            for tag, meaning in ours.other_meanings.items()
            if self._alike(tag, meaning.get("gloss", ""), sense.in_flex.get(from_tag(tag), ()))
        )
        return next(same, None) or next(translated, None)

    def _own(self, sense: ListedSense) -> Sequence[str]:
        """Its glosses in the models' language, even if the list was read without them."""
        return sense.glosses or sense.in_flex.get(from_tag(self._language), ())

    def _alike(self, language: str, gloss: str, theirs: Sequence[str]) -> bool:
        keys = partial(self._keys, self._key(language))
        return any(keys(gloss) & (keys(each) | keys(self._without_labels(each))) for each in theirs)

    def _senses(self, entry: ListedEntry, word: Headword, held: Sequence[Sense]) -> Iterable[Sense]:
        """A sense that FLEx has gets at most its examples, and its meaning in languages that FLEx lacks.

        Those that the filters `held` back give only their further languages.
        """
        chosen, spent = {sense.id for sense in word.senses}, set[UUID | None]()
        for sense in [*word.senses, *(sense for sense in held if sense.id not in chosen)]:
            ids = (listed for listed in entry.senses if listed.guid == sense.id)
            if theirs := next(ids, None) or self._meant(entry, sense, spent):
                spent.add(theirs.guid)
                examples, others = sense.examples if self._examples else (), sense.other_meanings.items()
                lacking = {tag: meaning for tag, meaning in others if from_tag(tag) not in theirs.in_flex}
                new = sense.id in chosen and not self._own(theirs)
                if theirs.guid and (examples or lacking or new):
                    gloss, definition = (sense.gloss, sense.definition) if new else ("", "")
                    yield Sense(
                        theirs.guid, gloss, examples=examples, definition=definition, other_meanings=lacking
                    )
            elif sense.id in chosen and sense.id not in self._of_sense:  # or else FLEx moved it elsewhere
                yield sense


def _keys(key: Callable[[str], str], gloss: str) -> set[str]:
    return set(map(key, glosses(gloss))) - {""}


def _with_forms(word: Headword, vouched: dict[str, Sequence[str]]) -> Headword:
    unchecked = [form for form in word.other_forms if form not in vouched]
    return word._replace(other_forms=vouched, unchecked_forms=unchecked)


def _as_read(form: str, read: Callable[[str], Sequence[str]]) -> str:
    phonemes = spell(read(form))
    return with_bound_marks(phonemes, form, phonemes)


def _is_word(entry: ListedEntry) -> bool:
    head = entry.headword
    return not (head.startswith(_BOUND) or head.endswith(_BOUND) or any(gap in head for gap in _GAPS))


def _stored(project: Project) -> dict[UUID, _Ours]:
    stored = {id: _Ours(homonym, [], []) for id, homonym in project.lexemes.values_list("uuid", "homonym")}
    senses = project.senses.exclude(face=None).exclude(status=Entry.Status.REJECTED).order_by("id")
    rows = senses.values_list("lexeme__uuid", "uuid", "gloss", "part_of_speech", "other_meanings")
    for lexeme, id, gloss, part, typed in rows:
        others = {tag: typed[tag] for tag in project.other_tags if any(typed.get(tag, {}).values())}
        stored[lexeme].senses.append(Sense(id, gloss, part_of_speech=part, other_meanings=others))
    replaced = in_dictionary(project.entries.filter(replaced_by__isnull=False, sense__in=senses))
    pairs = replaced.exclude(replaced_by__form=F("form")).order_by("id")
    for lexeme, id, form, gloss in pairs.values_list("sense__lexeme__uuid", "sense__uuid", "form", "gloss"):
        stored[lexeme].corrected.append((form, Sense(id, gloss)))
    return stored


def _listed_too(filters: dict[str, Any]) -> dict[str, Any]:
    """For the known senses that the usual filters leave out, whose forms and sound FLEx may still lack."""
    return filters | {"kind": "known", "status": "kept"} if filters.get("kind") == "unlisted" else filters


def _vouched_forms(
    project: Project, filters: dict[str, Any]
) -> dict[tuple[UUID, str], dict[str, Sequence[str]]]:
    """By a lexeme's id and headword, the other forms that people confirmed, typed or merged."""
    wanted = Q(sense__in=select_senses(project, **filters)) | Q(
        sense__in=select_senses(project, **_listed_too(filters))
    )
    # Confirming a sense holds all its forms, but judges only the one on its card.
    typed = Q(held=True, corrects__isnull=False) & ~Q(corrects__form=F("form"))
    merged = Exists(project.lexemes.filter(merged_into=OuterRef("sense__lexeme"), citation=OuterRef("form")))
    entries = project.entries.filter(CURRENT, wanted, Q(status=Entry.Status.CONFIRMED) | typed | merged)
    rows = entries.exclude(status=Entry.Status.REJECTED).order_by("id")
    vouched: dict[tuple[UUID, str], dict[str, Sequence[str]]] = defaultdict(dict)
    for id, headword, form in rows.values_list("sense__lexeme__uuid", "sense__lexeme__form", "form"):
        if form != headword:
            vouched[id, headword][form] = ()
    return vouched


def _languages(ours: Languages, listings: Sequence[Listing]) -> Languages:
    """FLEx silently creates any writing system that it lacks, so its own tags go before ours."""
    forms, meanings, spellings = listings[-1].forms, listings[-1].glosses, listings[-1].spellings
    tag = forms.taken if ours.tag == "und" else ours.tag
    used = {ours.translation_tag, *ours.others}

    def theirs(own: str) -> str:
        same = [each.name for each in meanings.choices if each.language == from_tag(own)]
        free = [name for name in same if name not in used]
        used.add(chosen := free[0] if free and own not in same else own)
        return chosen

    return ours._replace(
        tag=tag,
        translation_tag=theirs(ours.translation_tag),
        others={own: theirs(own) for own in ours.others},
        spelling_tag=spellings.taken if tag == forms.taken else "",
        systems=[choice.name for choice in forms.choices],
    )
