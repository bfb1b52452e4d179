"""Every chosen number of the default model, and how it was chosen."""


class Slips:
    """Errors in the transcription."""

    # Searched, each alone, on europarl_errors25 and mboshi_heard. Halving or doubling one moves right@1000
    # by about 1.
    DISCOUNT = 3.0  # a count of n weighs n * n / (n + this), so that a rare spelling yields to a common one
    VOTES = 4  # tokens that one in a careful text counts as
    FORMS_OF_GLOSS, COMMONEST_FORMS = 20, 80  # those that a sentence may hold misspelt
    TURNS, PASSES = 3, 4  # cutting takes turns with this many passes of reading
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
