"""Readers and writers of the files that linguists keep. Nothing here knows of Django."""
