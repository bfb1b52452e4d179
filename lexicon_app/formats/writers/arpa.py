"""A trigram model with interpolated Kneser-Ney smoothing (Chen and Goodman 1998), in ARPA's back-off form."""

from collections import Counter
from collections.abc import Iterator
from math import log10

from lexicon_app.formats.writers.content import Texts
from lexicon_app.formats.writers.output import lines, token

ORDER = 3
START, END, UNKNOWN = "<s>", "</s>", "<unk>"

Gram = tuple[str, ...]


def write(texts: Texts) -> bytes:
    sentences = [(START, *(token(word.form) for word in line.words), END) for line in texts.utterances]
    counts = _counts(sentences or [(START, END)])
    lower: dict[Gram, float] = {(): 1 / (len(counts[0]) + 1)}  # uniform over the words and <unk>
    uniform = lower[()]
    orders, backoffs = [], {}
    for grams in counts:
        lower, weights = _interpolate(grams, lower)
        orders.append(lower)
        backoffs.update(weights)
    orders[0] |= {(UNKNOWN,): backoffs[()] * uniform, (START,): 1e-99}
    return lines(_arpa([grams for grams in orders if grams], backoffs))


def _counts(sentences: list[Gram]) -> list[Counter[Gram]]:
    """From unigrams up. Below the top, a gram counts the words it follows, unless it opens a sentence."""
    top = Counter(words[at : at + ORDER] for words in sentences for at in range(len(words) - ORDER + 1))
    counts = [top]
    for order in range(ORDER - 1, 0, -1):
        grams = Counter(gram[1:] for gram in counts[0])
        if order > 1:
            grams.update(words[:order] for words in sentences if len(words) >= order)
        counts.insert(0, grams)
    return counts


def _interpolate(
    counts: Counter[Gram], lower: dict[Gram, float]
) -> tuple[dict[Gram, float], dict[Gram, float]]:
    """Each gram's probability, and the share that each context leaves to the order below."""
    frequencies = Counter(counts.values())
    once, twice = frequencies[1], frequencies[2]
    discount = once / (once + 2 * twice) if once and twice else 0.5
    totals: Counter[Gram] = Counter()
    for gram, count in counts.items():
        totals[gram[:-1]] += count
    kinds = Counter(gram[:-1] for gram in counts)
    weights = {context: discount * kinds[context] / total for context, total in totals.items()}
    probabilities = {
        gram: (count - discount) / totals[gram[:-1]] + weights[gram[:-1]] * lower[gram[1:]]
        for gram, count in counts.items()
    }
    return probabilities, weights


def _arpa(orders: list[dict[Gram, float]], backoffs: dict[Gram, float]) -> Iterator[str]:
    yield "\\data\\"
    yield from (f"ngram {order}={len(grams)}" for order, grams in enumerate(orders, 1))
    for order, grams in enumerate(orders, 1):
        yield f"\n\\{order}-grams:"
        for gram in sorted(grams):
            backoff = f"\t{log10(backoffs[gram]):.6f}" if gram in backoffs else ""
            yield f"{log10(grams[gram]):.6f}\t{' '.join(gram)}{backoff}"
    yield "\n\\end\\"
