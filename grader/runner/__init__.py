"""Loading and calling a student's code in this process: pytest's own, or a worker's."""
