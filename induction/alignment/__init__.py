"""Align two sides of integer tokens: phonemes, words or letters."""
