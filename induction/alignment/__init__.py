"""Align two sides of integer tokens: phonemes, words or letters.

first, second = grid.Side.of(["tom", "mat"]), grid.Side.of(["том", "мат"])
links, trace = aligner.align(first, second, aligner.Schedule(), Control())
pairs = phrases.extract_phrases(first, second, links, longest=(3, 3))
"""
