"""Giving the models another of the project's languages.

What is in the models' language carries no tag. So the earlier language's rows are given theirs, which sets
them aside, and the new one's lose theirs. Nothing is deleted, and switching back does the same in reverse.
"""

from typing import Any

from django.db.models import QuerySet

from lexicon_app.errors import UserError
from lexicon_app.formats.documents import LANGUAGE, Mapping
from lexicon_app.formats.languages import from_tag
from lexicon_app.models import Corpus, Project, Run, WordAnalysis, WordList
from lexicon_app.projects.follow_ups import changing, follow_up
from lexicon_app.runs.lifecycle import make_current
from lexicon_app.storage import files
from lexicon_app.texts.word_lists import read_word_list, reread_word_list


def switch_language(project: Project, tag: str) -> None:
    with changing(project):
        if tag == project.gloss_tag:
            return
        if not from_tag(project.gloss_tag):
            raise UserError("Give the present language its tag first, so that its translations can keep it.")
        project.add_languages([tag])
        follow_up(project, "prepare senses", tag)
        follow_up(project, "change places", tag)


def change_places(project: Project, tag: str) -> None:
    """The switch itself, in one transaction. A word list that cannot be read again refuses it."""
    if tag == (before := project.gloss_tag):
        return
    # Without the lock, which verdicts wait for. Nothing else goes ahead during a follow-up.
    lists = {each: _as_read(project, each).turned(before, tag) for each in project.word_lists.all()}
    with changing(project):
        _set_aside(project, before, tag)
        for corpus in project.corpora.exclude(mapping={}):
            _turn_mapping(corpus, before, tag)
        follow_up(project, "resume senses")
        follow_up(project, "stow translations", before)
        follow_up(project, "take translations")
        _turn_project(project, before, tag)
        for word_list, mapping in lists.items():
            reread_word_list(project, word_list, mapping)
        make_current(project, project.runs.filter(language="", was_current=True).first())
        project.runs.filter(language="").update(was_current=False)
        follow_up(project, "mark known entries")
        follow_up(project, "read glosses")
        project.mark_changed()


def tagged_rows(project: Project) -> list[QuerySet[Any]]:
    """All that has an `earlier_language`."""
    return [
        project.entries.all(),
        project.changes.all(),
        project.runs.exclude(kind=Run.Kind.SPELLING),
        WordAnalysis.objects.filter(utterance__corpus__project=project, uploaded=True),
    ]


def _as_read(project: Project, word_list: WordList) -> Mapping:
    """With the languages that an earlier release passed over."""
    try:
        data = files.load(word_list.file.name)
    except FileNotFoundError:
        raise UserError(f"The file of “{word_list.name}” was lost. Upload it again, or remove it.") from None
    return read_word_list(project, word_list.name, data, Mapping(**word_list.mapping)).mapping


def _set_aside(project: Project, before: str, after: str) -> None:
    """A run under way would publish the earlier language's glosses."""
    active = project.runs.filter(status__in=Run.ACTIVE).exclude(kind=Run.Kind.SPELLING)
    active.update(status=Run.Status.CANCELLED, seconds_left=None)
    project.runs.filter(pk=project.current_run_id or 0).update(was_current=True)
    for rows in tagged_rows(project):
        rows.filter(language="").update(language=before)
        rows.filter(language=after).update(language="")


def _turn_mapping(corpus: Corpus, before: str, after: str) -> None:
    mapping = Mapping(**corpus.mapping).turned(before, after)
    # The line of glosses was in the earlier language, and only a translation can show which is not.
    corpus.mapping = mapping._replace(glosses=None if mapping.translation else "")._asdict()
    corpus.save(update_fields=["mapping"])


def _turn_project(project: Project, before: str, after: str) -> None:
    """Tiers that people chose, for files to come, were chosen for their language."""
    project.gloss_tag = after
    project.other_tags = [before if tag == after else tag for tag in project.other_tags]
    for habit in project.mappings.values():
        habit.pop("translation", None)
    project.save(update_fields=["gloss_tag", "other_tags", "mappings"])
    for upload in project.uploads.all():
        kept = (name for name in upload.chosen if not name.startswith((LANGUAGE, "translation", "glosses")))
        upload.chosen, upload.shown = {name: upload.chosen[name] for name in kept}, {}
        upload.save()
