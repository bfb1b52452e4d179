"""The run that learns the community's spelling and writes every entry in it."""

from induction.control import Control
from induction.corpus import spell
from induction.transliteration import learn, prepare_pairs
from lexicon_app.models import Project, Proposal, ProposedForm, Run, Spelling
from lexicon_app.models.entries import LONGEST_FORM
from lexicon_app.runs.workers.attempts import Publish
from lexicon_app.spelling.pairs import pair_sources
from lexicon_app.storage import bulk
from lexicon_app.storage.search import fold
from lexicon_app.texts.transcribers import Transcribers

MOST_SENTENCES = 3000  # a spelling is learnt long before this


def compute(run: Run, control: Control) -> Publish:
    project, word = run.project, Transcribers(run.project).word
    sentences, *lists = pair_sources(project).values()
    listed = [(word(form), text) for rows in lists for form, text in rows]
    pairs = [
        pair
        for pair in [*((word(text), spelt) for text, spelt in sentences[:MOST_SENTENCES]), *listed]
        if pair[0]
    ]
    forms = _phonemic_forms(project)
    spellings: dict[str, tuple[str, bool]] = {}
    correspondences, skipped = [], []
    if pairs:
        model = learn(prepare_pairs(pairs), control.part(0, 0.9))
        control.report("Spelling the lexicon", 0.9)
        guesses = zip(forms, model.spell_all([word(form) for form in forms]), strict=True)
        spellings = {form: (guess.text, True) for form, guess in guesses if guess}
        correspondences, skipped = [list(row) for row in model.correspondences()], model.skipped
    supplied = {spell(phonemes): text for phonemes, text in listed}
    spellings |= {form: (supplied[key], False) for form in forms if (key := spell(word(form))) in supplied}

    def publish() -> None:
        project.spellings.filter(typed=False).delete()
        typed = set(project.spellings.values_list("form", flat=True))
        rows = [
            (project.pk, form, text, fold(text), predicted)
            for form, (text, predicted) in spellings.items()
            if form not in typed and len(text) <= 2 * LONGEST_FORM
        ]
        bulk.insert(Spelling, ("project", "form", "text", "search_key", "predicted"), rows)
        project.correspondences = correspondences
        project.save(update_fields=["correspondences"])
        project.runs.filter(kind=Run.Kind.SPELLING, pk__lt=run.pk).delete()
        project.runs.filter(pk=run.pk).update(warning=" ".join(skipped[:5]))

    return publish


def _phonemic_forms(project: Project) -> list[str]:
    """Without those that only runs on graphemes found, which are spelt already."""
    on_letters = [run.pk for run in project.runs.only("options") if run.options.get("graphemes")]
    letters: set[str] = set()
    phonemes: set[str] = set()
    for table in (Proposal, ProposedForm) if on_letters else ():
        for run, form in table.objects.filter(run__project=project).values_list("run", "entry__form"):
            (letters if run in on_letters else phonemes).add(form)
    forms = project.entries.order_by().values_list("form", flat=True).distinct()
    return [form for form in forms if form in phonemes or form not in letters]
