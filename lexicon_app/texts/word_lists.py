"""Existing word lists, which inform a run and tell known entries from new ones."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Exists, F, OuterRef

from induction.corpus import spell
from induction.translations import glosses
from lexicon_app.formats.documents import FormatError, Mapping, Preferences, Skipped
from lexicon_app.formats.languages import from_tag
from lexicon_app.formats.listings import ListedEntry, ListedSense, Listing, all_glosses
from lexicon_app.formats.markup import text_of
from lexicon_app.formats.recognition import called
from lexicon_app.formats.source import Source
from lexicon_app.formats.word_meanings import label_remover
from lexicon_app.formats.wordlists import WordFile, read_word_file
from lexicon_app.models import KnownWord, Project, WordList
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS
from lexicon_app.models.lexemes import LONGEST_DEFINITION
from lexicon_app.projects.follow_ups import changing, follow_up
from lexicon_app.signals import known_words_changed
from lexicon_app.storage import bulk, files
from lexicon_app.storage.turns import batches, in_turns, turn
from lexicon_app.texts.list_guesses import without_guesses
from lexicon_app.texts.list_plans import UNDECIDED, Contents, Decision, ListPlan, plan_list
from lexicon_app.texts.matching import original_name
from lexicon_app.texts.transcribers import Transcribers

MOST_WORDS = 150_000  # in one list, which is written in one transaction
_UNNAMED = "und"  # a project's language tag, until it is set
_PROPOSED = Mapping()
_LIFT_ROOT = re.compile(rb"<lift[\s>](?![^>]*producer=.Fieldlex)")
_ENTRY_ID = re.compile(rb"<entry\s[^<>]{0,1000}?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")
_COLUMNS = (
    "listed_form",
    "form",
    "gloss",
    "part_of_speech",
    "spelling",
    "headword",
    "homograph",
    "other_meanings",
)


class Added(NamedTuple):
    word_list: WordList
    plan: ListPlan
    skipped: Sequence[Skipped]


def read_word_list(project: Project, name: str, data: bytes, chosen: Mapping) -> WordFile:
    copies = [each for each in project.word_lists.all() if original_name(each.name) == original_name(name)]
    namesake = min(copies, key=lambda each: each.name != name, default=None)
    named = Mapping(**namesake.mapping).kept if namesake else {}
    known = Preferences(other_languages=tuple(project.other_tags), tier_languages=named)
    file = read_word_file(name, data, chosen, project.gloss_tag, known)
    # Glosses that were given another language are not taken for the main ones.
    if chosen.translation is None and (language := (named | chosen.kept).get(file.mapping.translation or "")):
        turned = file.mapping.turned(language, project.gloss_tag)
        file = read_word_file(name, data, turned, project.gloss_tag, known)
    if chosen.translation is None and (mistagged := _tagged_as_texts(project, file, chosen)):
        file = read_word_file(name, data, chosen._replace(translation=mistagged), project.gloss_tag, known)
    file = without_guesses(project, file)
    if long := sum(len(form) > LONGEST_FORM for entry in file.listing.entries for form, _ in entry.forms):
        file.notes.append(f"Not read, being longer than {LONGEST_FORM} letters: {long:,} of the forms.")
    systems = [choice.name for choice in file.listing.forms.choices]
    if file.format == "LIFT" and project.language_tag not in (_UNNAMED, *systems):
        file.notes.append(
            f"Its forms are tagged “{file.mapping.transcription}”, and this project's "
            f"“{project.language_tag}”. Make them the same under Settings, or FLEx will add a writing system."
        )
    return file


def _tagged_as_texts(project: Project, file: WordFile, chosen: Mapping) -> str:
    """For want of others, the glosses that have the same wrong tag as the texts' translations."""
    if file.mapping.translation:
        return ""
    mappings = project.corpora.filter(translated__gt=0).values_list("mapping", flat=True)
    wrong = {called(mapping.get("translation") or "") for mapping in mappings}
    wrong -= {"", *map(from_tag, project.other_tags)}
    free = (choice for choice in file.listing.glosses.choices if choice.name not in chosen.kept)
    return next((choice.name for choice in free if choice.filled and choice.language in wrong), "")


def plan_word_list(
    project: Project, name: str, data: bytes, read: WordFile, replace: bool | None
) -> ListPlan:
    return _plan(project, name, data, _new_rows(project, name, read), replace)


def _plan(
    project: Project, name: str, data: bytes, rows: list[tuple[Any, ...]], replace: bool | None
) -> ListPlan:
    incoming = Contents(name, _pairs(rows), files.content_name(data), _flex_ids(data))
    stored = []
    for each in project.word_lists.all():
        ids: frozenset[bytes] = frozenset()
        with suppress(FileNotFoundError):
            ids = _flex_ids(files.load(each.file.name)) if incoming.ids else ids
        stored.append(
            Contents(each.name, _pairs(each.words.values_list(*_COLUMNS)), each.file.name or "", ids)
        )
    return plan_list(incoming, stored, replace)


def _pairs(rows: Iterable[tuple[Any, ...]]) -> dict[tuple[str, str], set[tuple[Any, ...]]]:
    pairs = defaultdict(set)
    for form, _, gloss, *details, others in rows:
        meanings = json.loads(others) if isinstance(others, str) else others  # a new row's are still text
        pairs[form, gloss].add((*details, json.dumps(meanings, sort_keys=True) if meanings else ""))
    return pairs


def _is_from_flex(data: bytes) -> bool:
    return bool(_LIFT_ROOT.search(data[:4000].replace(b"\0", b"")))


def _flex_ids(data: bytes) -> frozenset[bytes]:
    """Without parsing, which takes seconds for a large lexicon."""
    return frozenset(_ENTRY_ID.findall(data.replace(b"\0", b"").lower()) if _is_from_flex(data) else ())


def add_word_list(
    project: Project, name: str, data: bytes, chosen: Mapping, decision: Decision = UNDECIDED
) -> Added:
    """Planned before the project is locked, and again only if it changed meanwhile."""
    read = read_word_list(project, name, data, chosen)
    rows, language = _new_rows(project, name, read), project.gloss_tag
    project.refresh_from_db(fields=["revision"])
    seen, plan = project.revision, _plan(project, name, data, rows, decision.replace)
    plan.check(decision)
    file = files.store(data)
    with changing(project):
        if language in project.other_tags:
            raise FormatError(name, "the project's language was changed while it was read; add it again")
        if project.revision != seen:
            plan = _plan(project, name, data, rows, decision.replace)
            plan.check(decision)
        word_list = project.word_lists.filter(name=plan.name).first() or WordList(
            project=project, name=plan.name
        )
        replaced, word_list.file = word_list.file.name, file
        _store(project, word_list, read, rows)
        if read.format == "LIFT":
            name_language(project, read.listing.forms.taken)
        project.mark_changed()
    files.release([replaced])
    return Added(word_list, plan, read.skipped)


def import_word_list(
    project: Project, *, name: str, data: bytes, chosen: Mapping = _PROPOSED, replace: bool | None = None
) -> WordList:
    return add_word_list(project, name, data, chosen, Decision(replace)).word_list


def reread_word_list(project: Project, word_list: WordList, chosen: Mapping) -> None:
    """While `changing` the project."""
    read = read_word_list(project, word_list.name, files.load(word_list.file.name), chosen)
    _store(project, word_list, read, _checked_rows(project, word_list.name, read))


def _new_rows(project: Project, name: str, read: WordFile) -> list[tuple[Any, ...]]:
    if not read.listing.entries:
        raise FormatError(
            name, "nothing in it is marked as confirmed, and the models' guesses are not known words"
        )
    return _checked_rows(project, name, read)


def _checked_rows(project: Project, name: str, read: WordFile) -> list[tuple[Any, ...]]:
    rows = _rows(project, read.listing.entries)
    if len(rows) > MOST_WORDS:
        raise FormatError(name, f"it has more than {MOST_WORDS:,} senses and variants; split it into several")
    return rows


def _store(project: Project, word_list: WordList, read: WordFile, rows: list[tuple[Any, ...]]) -> None:
    word_list.size, word_list.notes, word_list.mapping = len(rows), read.notes, read.mapping._asdict()
    word_list.save()
    word_list.words.all().delete()
    fields = ("project", "word_list", *_COLUMNS)
    bulk.insert(KnownWord, fields, ((project.pk, word_list.pk, *row) for row in rows))
    project.add_languages(read.mapping.kept.values())
    follow_up(project, "mark known entries")


def flex_lexicons(project: Project) -> list[Listing]:
    """The LIFT lists, with their ids, which only the files themselves hold. Not Fieldlex's own exports."""
    listings = []
    for word_list, data in _flex_files(project):
        chosen = Mapping(**{role: taken or None for role, taken in word_list.mapping.items()})
        listings.append(read_word_file(word_list.name, data, chosen, project.gloss_tag).listing)
    return listings


def lexeme_forms(project: Project, system: str) -> dict[str, str]:
    """FLEx's in one writing system, by GUID. A listed entry does not tell them from citation forms."""
    return {
        (entry.get("guid") or entry.get("id", ""))[-36:].lower(): text_of(form.find("text"))
        for word_list, data in _flex_files(project)
        for entry in Source(word_list.name, data).root.iterchildren("entry")
        for form in entry.iterfind("lexical-unit/form")
        if form.get("lang") == system
    }


def _flex_files(project: Project) -> Iterator[tuple[WordList, bytes]]:
    for word_list in project.word_lists.all():
        try:
            data = files.load(word_list.file.name)
        except FileNotFoundError:
            if word_list.name.lower().endswith(".lift"):
                raise
            continue
        if _is_from_flex(data):
            yield word_list, data


def _rows(project: Project, entries: Sequence[ListedEntry]) -> list[tuple[Any, ...]]:
    typed = cache(Transcribers(project).typed)
    without_labels = label_remover(all_glosses(entries))
    rows = (
        (
            word.form,
            spell(typed(word.form)),
            gloss[:LONGEST_GLOSS],
            word.part_of_speech,
            word.spelling,
            entry.headword if entry.headword != word.form and len(entry.headword) <= LONGEST_FORM else "",
            entry.homograph,
            others.get(word.gloss),
        )
        for entry in entries
        for others in [_other_meanings(entry.senses)]
        for word in entry.words
        if len(word.form) <= LONGEST_FORM
        for gloss in glosses(without_labels(word.gloss))
    )
    return list(dict.fromkeys(rows))


def _other_meanings(senses: Sequence[ListedSense]) -> dict[str, str | None]:
    """As they are stored, by each gloss of their sense."""
    longest = {"gloss": LONGEST_GLOSS, "definition": LONGEST_DEFINITION}
    return {
        gloss: bulk.as_json(
            {
                tag: {field: text[: longest[field]] for field, text in meaning.items()}
                for tag, meaning in sense.other_meanings.items()
            }
        )
        for sense in reversed(senses)
        if sense.other_meanings
        for gloss in sense.glosses
    }


def name_language(project: Project, tag: str) -> None:
    """A project with no tag takes FLEx's, so that every export reaches the right writing system."""
    if project.language_tag == _UNNAMED:
        with suppress(ValidationError):
            project.language_tag = Project._meta.get_field("language_tag").clean(tag, project)
            project.save(update_fields=["language_tag"])


def remove_word_list(word_list: WordList) -> None:
    with changing(word_list.project):
        word_list.delete()
        follow_up(word_list.project, "mark known entries")
        word_list.project.mark_changed()
    files.release([word_list.file.name])


@contextmanager
def keeping_known_words(project: Project) -> Iterator[None]:
    """Around a change to a text's reading. Most leave the reading of single words as it was."""
    before = Transcribers(project).word_reading
    yield
    after = Transcribers(project).word_reading
    symbols = sorted({symbol.casefold() for symbol in {*before.symbols} ^ {*after.symbols}})
    anew = replace(before, symbols=after.symbols) != after
    if (anew or symbols) and project.known_words.exists():
        with changing(project):
            follow_up(project, "reread known words", "" if anew else " ".join(symbols))


def reread_known_words(project: Project, symbols: str = "") -> None:
    """After a change to the way that the project's phonemes are read, or only these, apart by spaces."""
    rows, wanted = project.known_words.values_list("listed_form", "form", "id"), symbols.split(" ")
    affected = [row for row in rows if any(map(row[0].casefold().__contains__, wanted))]
    word = cache(Transcribers(project).typed)
    changed = [(new, id) for listed, old, id in affected if (new := spell(word(listed))) != old]
    for number, batch in enumerate(batches(changed)):
        with turn(project):
            bulk.update(KnownWord, ["form"], batch)
            if not number:
                follow_up(project, "mark known entries")


def mark_known(project: Project) -> None:
    listed = Exists(project.known_words.filter(form=OuterRef("form"), gloss=OuterRef("gloss")))
    entries = project.entries.in_use()
    # A typed form keeps what reading drops: hyphens, a phrase's spaces and ignored tones.
    unread = project.known_words.exclude(listed_form=F("form"))
    pairs = set(unread.values_list("listed_form", "gloss"))
    alike = entries.filter(form__in=unread.values("listed_form")).values_list("id", "form", "gloss")
    ids = {id for id, *pair in alike if tuple(pair) in pairs}
    lapsed = set(entries.filter(~listed, known=True).values_list("id", flat=True)) - ids
    for known, changed in ((False, lapsed), (True, ids)):
        for batch in batches(sorted(changed)):
            with turn(project):
                entries.filter(pk__in=batch).update(known=known)
    in_turns(project, entries.filter(listed, known=False), lambda rows: rows.update(known=True))
    known_words_changed.send(Project, project=project)
