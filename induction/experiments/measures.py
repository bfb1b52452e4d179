"""The names of a trial's scores, and the limits of a search. Pages read them without loading a model."""

COUNTS = {
    "sentences": "Sentences",
    "scored": "Sentences scored",
    "vocabulary": "Different words found",
    "reference_vocabulary": "Different reference words",
}
WORD_SCORES = {
    f"{unit}_{letter}": f"{unit.capitalize()} {name}"
    for unit in ("boundary", "token", "type")
    for letter, name in (("p", "precision"), ("r", "recall"), ("f", "F"))
}
FRACTIONS = {
    "errors": "Simulated errors",
    **WORD_SCORES,
    "aer": "Alignment error rate",
    "diagonal_aer": "Alignment error rate of the diagonal",
}

# What a search can aim at.
MEASURES = {name: FRACTIONS[name] for name in ("token_f", "boundary_f", "type_f")}
DEFAULT_MEASURE = "token_f"
DEFAULT_ROUNDS, MOST_ROUNDS = 40, 1000
DEFAULT_SAMPLE = 500  # sentences, as in Godard et al.
LARGEST_SAMPLE = 100_000


def figures(scores: dict[str, float]) -> list[float | None]:
    """A table's row, in the order of the counts and then the fractions, which become percentages."""
    percentages = [round(100 * scores[name], 1) if name in scores else None for name in FRACTIONS]
    return [*map(scores.get, COUNTS), *percentages]
