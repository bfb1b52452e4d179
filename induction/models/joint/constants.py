"""The default model's chosen numbers, and how each was chosen.

Those of `Sampler`, `Opening`, `Guided` and `Gaps` come from searches for token F on the larger benchmark
corpora. A random search of twenty of them on eleven small corpora found nothing better for all: nearly all
that they change is how finely words are cut, which is the option `grain`.

"Without it" gives the change in the mean token F of the 13 small corpora in `benchmarks.span_weights`.
"""


class Effort:
    """How `chains` and `sweeps` scale with size. Chosen on europarl and the field corpora."""

    AMPLE = 150_000  # phonemes at which they hold as given
    AMPLE_KNOWN = 300_000  # with known words, when the rarer ones are what is left to find; chosen on tsez
    CHAINS, SWEEPS = (0.5, 1), (0.2, 1)  # the least and greatest factors
    FALL = 1.25  # the power of the size that the sweeps fall with


class Sampler:
    """Both kinds of round. A step of `grain` gives a small corpus about a quarter more words."""

    PAIR_DISCOUNT, FORM_DISCOUNT = 0.85, 0.9  # d1 and d0
    ORDER, DISCOUNT, STRENGTH = 5, 0.8, 3.0  # of the phonotactics
    GRAIN_REUSE, GRAIN_BIAS = 2.0, 0.3  # what one step of `grain` multiplies REUSE by, and adds to Gaps.BIAS
    EVEN_FROM = 12  # phonemes, beyond which the length penalties grow evenly


class Opening:
    """The round that starts from random cuts."""

    REUSE, REUSE_PENALTY, NOVELTY_PENALTY = 1.0, 0.03, 0.015  # see `length_factors`
    PAIR_STRENGTH, FORM_STRENGTH, NULL = 30.0, 1e5, 0.2  # s1, s0, and P(a word translates nothing)
    TRUST, PASSES = 0.33, 5  # the weight of its samples in the belief that follows, and passes to make that
    REACH = 16  # free gaps in a word


class Guided:
    """The rounds that start from a belief in each boundary."""

    REUSE, REUSE_PENALTY, NOVELTY_PENALTY, LONE = 0.6, 0.04, 0.02, 0.4
    PAIR_STRENGTH, FORM_STRENGTH, NULL = 15.0, 5e4, 0.15
    TRUST, PASSES = 0.52, 2
    REACH = 10
    ROUNDS = 4  # as many again with a word list
    GUIDANCE = 0.75  # the power of the belief's odds
    SAMPLES = 0.4  # their weight beside the belief, in the result
    LEAST_ODDS, LEAST_BELIEF = 0.035, 0.001  # below either, a gap is not worth the time to try
    SWEEPS, TIME = 0.25, 0.1  # as shares of the opening's


class Grain:
    """Finding a small corpus's own grain. Of nine signs tried on 31 corpora, the bend did best.

    Of the 13 small corpora it helps Jinghpaw alone, by about 20 points, and moves no other by more than 2.
    """

    CHANCE = 0.15  # the bend in log(words) that says little about the best grain; seeds differ by 0.05
    GAIN = 15.0  # steps of `grain` for a unit of bend beyond that
    LEAST, MOST = 10_000, 70_000  # phonemes; with fewer the bend is mostly chance, and more did not gain


class Affixes:
    """Disfavouring affixes as words. About 20 variants were tried on the 13 languages of `Spans`."""

    STEM = 3  # phonemes that an affix must leave
    UNSEEN = 2.0  # uses as a word that every string is credited with
    WEIGHT = 3.0  # the log of the factor that a sure affix loses; without it, -0.7


class Spans:
    """The second look at the words."""

    MOST = 150_000  # phonemes; tsez and europarl, which have more, did not gain
    # A logistic fit on 13 languages: `python -m benchmarks.span_weights` prints it.
    WEIGHTS = {
        "belief": 0.47,
        "edges in the opening round": 0.23,
        "uncut in the opening round": 0.53,
        "share of its string": 0.43,
        "often an edge before": -0.07,
        "common word before": 0.11,
        "long word before": 0.35,
        "often a common word before": 0.25,
        "often a long word before": 0.02,
        "itself before": -0.32,
        "often an edge after": -0.21,
        "common word after": 0.12,
        "long word after": 0.46,
        "often a common word after": 0.23,
        "often a long word after": 0.83,
        "itself after": -0.29,
    }
    INTERCEPT = -0.18
    # Set by reasoning.
    COST = 0.3  # of a word
    SOFTNESS, OPENING = 0.6, 0.97  # the power of the belief's odds; the most that an opening's cut counts
    LEAST_CUT, LEAST_WORD = 0.06, 0.004  # softened chances below which neither is tried
    OVERTURNED = 0.6  # P(the second look is right) where it differs


class Gaps:
    """Judging a gap by its contexts."""

    SHORT, LONG = 2, 5  # phonemes of context
    ACROSS = 2  # gaps that also share this many phonemes on the other side count as one example
    EDGE = 4.0  # examples that a sentence's edge is worth; without it, -1.3
    OWN = 0.7  # how much of a gap's own example is left out when judging it; with all of it, -0.7
    STRENGTH = 1.4  # examples that the next shorter context is worth
    WEIGHTS = 0.2, 0.62, 0.17, 0.7  # of the left and right, short and long; without the short, -1.6
    BIAS = 0.2  # without it, -2.6
    FLOOR, SAMPLED_FLOOR = 0.015, 0.025  # added to a context's share and to the samples', so none is certain
    BELIEF_FLOOR = 0.002
    # Neighbours are rejoined if they have this many tokens, and these shares of them are together. That moves
    # real corpora by 0.2 either way, but mends the commonest words of a language that has only a few.
    REJOIN_COUNT, OF_RARER, OF_COMMONER = 3, 0.8, 0.2
    REJOINED = 0.1  # P(boundary) between them


class Lessons:
    """Learning from segmented sentences."""

    # Searched, each alone, on the six field corpora with 30 sentences segmented.
    ROUNDS, HELD = 4, 2  # the last of them hold the taught cuts
    GAIN = 3.0  # steps of `grain` for a unit of log(cuts taught / cuts found)
    STEP = 0.5  # the power of (tokens taught / tokens found) that a form's factor is multiplied by
    GUIDANCE, SAMPLES, LONE = 0.7, 0.45, 1.5  # as in `Guided`
    TRUST = 0.2  # the weight of the belief that the classifier corrects
    # Chosen on mboshi and japhug with 200 segmented.
    FEW = 300  # taught gaps at which the lessons count as much as the search without them
    SIDE, WINDOW, LONGEST = 3, 5, 10  # phonemes in a feature: on one side, on both, and in a word's length
    EPOCHS, RATE, FOLDS = 10, 0.3, 5
    SCALE = 0.5  # of the numeric features, beside indicators that are 1
    # A limit on time.
    PLENTY = 200_000  # taught gaps; any beyond these are simply held


class Known:
    """Learning from a word list. Searched on mboshi with its commonest words."""

    SHARE, MOST = 1.0, 0.003  # of P(f): for the whole list, and at most for one word
    LISTED, LONE = 1.5, 5.0  # factors for a known word, and besides for one of a single phoneme
    SUSPICION = 4  # how steeply an unlisted form's factor falls as the list nears full coverage
    RELIEF = 0.75  # how far the guidance falls as it does so
    # Set by reasoning.
    SURE = 13  # a known word of this many phonemes is no chance match
    BANDS = 7  # of frequency, each twice the last


class Meanings:
    """Linking words to translations. Chosen on the dictionaries of tsez and europarl."""

    # The first phonemes of a form and letters of a gloss: whole words, and two guesses at their stems.
    VIEWS = (None, None), (5, 5), (3, 4)
    ALWAYS, UNSEEN = 0.6, 0.7  # a gloss takes a neighbour that has this share of its links, and of these more
    # Set by reasoning.
    END = 3  # phonemes at each end of the forms, which show whether the language mostly prefixes
    LINKED = 0.25  # a link's weight is a product of two, so this is a half from each direction


class Ranking:
    """Chosen on the dictionaries of tsez and europarl; the weights for errors, on the noisy corpora."""

    WEIGHTS = {
        "count": 1.0,
        "share of the form": 0.55,
        "share of the gloss": 0.25,
        "share of the stem": 0.8,
        "count of the stem": 0.2,
        "unlike lengths": -1.3,
        "sounds alike": 0.7,
        "sure cuts": 1.2,
        "sure spelling": 2.0,
        "form typed carefully": 1.0,
        "pair typed carefully": 1.5,
        "confirmed": 3.0,
        "confirmed relatives": 0.8,
        "rejected relatives": -1.0,
        "gloss judged": 0.8,
    }
    STEM, ROOT, GLOSS_STEM = 4, 3, 4  # phonemes in a run, and first letters
    SLOPE, INTERCEPT = 0.75, 1.7  # from score to confidence, by a logistic fit
    LEAST = 0.15  # the expected count below which a pair is not listed


class Doubt:
    """Which sentences to segment next. Of about 25 variants, none did better."""

    OVERHEAD = 60  # opening and reading a sentence takes as long as checking this many gaps
    CONVENTION = 0.1  # the doubt in even a sure cut, which may go against the linguist's idea of a word
    POWER = 0.3  # of a word's count, in the worth of a gap beside it


class Slips:
    """Errors in the transcription."""

    # A few values of each were tried on europarl_errors25 or mboshi_heard, and moved right@1000 by 1 to 3.
    DISCOUNT = 3.0  # a count of n weighs n * n / (n + this), so that a rare spelling yields to a common one
    VOTES = 4  # tokens that one in a careful text counts as
    FORMS_OF_GLOSS, COMMONEST_FORMS = 20, 80  # those that a sentence may hold misspelt
    TURNS, PASSES = 3, 3  # cutting takes turns with this many passes of reading
    ROUGH = 0.15  # errors a phoneme, below which the last turn gains nothing and is left out
    RECUT_SWEEPS, RECUT_GRAIN = 0.35, -0.5  # beside the options'; a respelt text is regular, and over-cut
    # Measured: with the first pass's settings, clean corpora show 0.2% to 1.5% of edits inside words.
    FIRST_RATE, FIRST_TOLERANCE = 0.06, 0.34
    NOISY = 0.03
    # Set by reasoning, and not searched.
    NOISY_RATE, TOLERANCE = 0.2, 0.42  # errors assumed at first in a noisy text; the most in one word
    GLOSS_STRENGTH = 3.0  # unseen tokens of each translation word
    ORDER = 3  # of the phonotactics; a longer one would learn the slips by heart
    COMMON, LONG = 4, 4  # tokens and phonemes of a form that teaches the channel
    LINKED, LINKED_SHARE = 3, 0.3  # tokens, and share of its form's, of a pair that shows the error rate
    CHANNEL_STRENGTH = 100.0  # tokens of a phoneme that the text's average is worth
    RATE_STRENGTH = 300.0  # phonemes inside words that a rougher estimate of a stretch's rate is worth
    CHANGE = 15.0  # the log likelihood that a change of rate within a text must gain
    DOUBTFUL = 2.0  # the log likelihood that it may lose, and still be where the rate changes
    HEARD, TRIES, EDITS = 40, 3, 3  # tokens that vote on a form, edits tried, and edits made in a pass
    SUPPORT = 1 / 6  # of the votes, for an edit to be tried
    SURE_MARGIN = 6.0  # log odds over the next best spelling
    LEAST = 0.5  # the probability of a slip that is reported
    # A logistic fit, on nine clean corpora with 0.3% of simulated errors added.
    WEIGHTS = {
        "odds": 0.47,
        "edits": -4.7,
        "edits near an end": -0.8,
        "typed so elsewhere": -0.5,
        "count": 0.5,
        "length": -1.15,
    }
    INTERCEPT = 3.3
    # Limits on time and memory.
    MOST_SYMBOLS, MOST_CHANNELS, LONGEST_SENTENCE, MOST_REPORTED = 500, 16, 2000, 2000
