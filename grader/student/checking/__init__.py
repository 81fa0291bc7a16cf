"""Running the checks on a student's own machine."""
