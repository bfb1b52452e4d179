class InductionError(ValueError):
    """The input cannot be analysed. The message is written for the linguist."""
