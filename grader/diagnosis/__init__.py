"""Explaining a failure that no known mistake accounts for. Start at `diagnoser.py`."""
