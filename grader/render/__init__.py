"""Markdown with maths, and figures, as HTML or as text for a terminal."""
