"""The run that learns the community's spelling and writes every entry in it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from induction.control import Control
from induction.corpus import spell
from induction.transliteration import learn, prepare_pairs
from lexicon_app.models import Project, Proposal, ProposedForm, Run, Spelling
from lexicon_app.models.entries import LONGEST_FORM, with_bound_marks
from lexicon_app.runs.workers.attempts import Publish
from lexicon_app.spelling.pairs import FEWEST_WORDS, pair_sources
from lexicon_app.storage import bulk
from lexicon_app.storage.search import fold
from lexicon_app.storage.turns import batches, turn
from lexicon_app.texts.transcribers import Transcribers

MOST_SENTENCES = 3000  # a spelling is learnt long before this


def compute(run: Run, control: Control) -> Publish:
    project, word = run.project, Transcribers(run.project).word
    sentences, *lists = pair_sources(project).values()
    given = [pair for rows in lists for pair in rows]
    listed = [(word(form), text) for form, text in given]
    pairs = [
        pair
        for pair in [*((word(text), spelt) for text, spelt in sentences[:MOST_SENTENCES]), *listed]
        if pair[0]
    ]
    forms = _phonemic_forms(project)
    spellings: dict[str, tuple[str, bool]] = {}
    correspondences = []
    model = learn(prepare_pairs(pairs), control.part(0, 0.9)) if pairs else None
    if model and len({each for _, text in pairs for each in text.split()}) >= FEWEST_WORDS:
        control.report("Spelling the lexicon", 0.9)
        words = sorted({each for form in forms for each in form.split()})
        guesses = zip(words, model.spell_all([*map(word, words)]), strict=True)
        spelt = {
            each: with_bound_marks(guess.text, each, spell(word(each))) for each, guess in guesses if guess
        }
        spellings = {
            form: (" ".join(spelt[each] for each in form.split()), True)
            for form in forms
            if all(each in spelt for each in form.split())
        }
        correspondences = [list(row) for row in model.correspondences()]
    spellings |= {form: (text, False) for form, text in _supplied(project, given, forms)}
    # Merged symbols may make two forms read alike, and each keeps the spelling that it was given.
    own = {form.replace(" ", ""): text for form, text in given}
    spellings |= {form: (own[key], False) for form in forms if (key := form.replace(" ", "")) in own}
    _store(project, {form: row for form, row in spellings.items() if len(row[0]) <= 2 * LONGEST_FORM})

    def publish() -> None:
        project.correspondences = correspondences
        project.save(update_fields=["correspondences"])
        project.runs.filter(kind=Run.Kind.SPELLING, pk__lt=run.pk).delete()
        project.runs.filter(pk=run.pk).update(warning=" ".join(model.skipped[:5] if model else ()))

    return publish


def _supplied(
    project: Project, given: Sequence[tuple[str, str]], forms: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """The forms whose spelling is given. Even while tone is ignored, one with other tones is another word."""
    transcribers = Transcribers(project)
    word, toned = cache(transcribers.word), cache(transcribers.toned.word)
    alike: dict[str, dict[str, str]] = defaultdict(dict)
    for form, text in given:
        alike[spell(word(form))][spell(toned(form))] = text
    for form in forms:
        texts = alike.get(bare := spell(word(form)), {})
        if own := texts.get(spell(toned(form))) or texts.get(bare):
            yield form, own
        elif spell(toned(form)) == bare and len(choices := set(texts.values())) == 1:
            yield form, choices.pop()


def _store(project: Project, spellings: dict[str, tuple[str, bool]]) -> None:
    """In turns, and only what differs. Each form's spelling stands by itself, so a part does no harm."""
    learnt = project.spellings.filter(typed=False)
    stored = {row[0]: row[1:] for row in learnt.values_list("form", "text", "predicted")}
    for forms in batches([form for form in spellings | stored if spellings.get(form) != stored.get(form)]):
        with turn(project):
            learnt.filter(form__in=forms).delete()
            typed = project.spellings.filter(form__in=forms).values("form")
            # An entry may have been erased meanwhile.
            wanted = (
                project.entries.filter(form__in=forms).exclude(form__in=typed).values_list("form", flat=True)
            )
            rows = [
                (project.pk, form, fold(spellings[form][0]), *spellings[form])
                for form in sorted(spellings.keys() & wanted)
            ]
            bulk.insert(Spelling, ("project", "form", "search_key", "text", "predicted"), rows)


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
