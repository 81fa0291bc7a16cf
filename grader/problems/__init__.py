"""Randomized problems: drawing them, wording them, and marking typed answers."""
