"""Turning submissions into marks, on every core."""
