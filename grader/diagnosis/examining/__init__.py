"""What runs beside the student's code: in grading, inside a worker. See `examination.py`."""
