"""Comparing models: trials against references, simulated recognition errors, and tuning."""
