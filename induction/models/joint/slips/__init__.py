"""A word's tokens may differ from its form. `interpretation.py` has the outline."""
