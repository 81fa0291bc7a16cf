"""Likely copies, for a person to judge. Nothing here changes a score or holds a grade."""
