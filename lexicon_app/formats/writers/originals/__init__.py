"""Uploaded ELAN and FLExText files, edited so that they can go back to the linguist."""
