"""Turning an examination's report into sentences. None of this runs a student's code."""
