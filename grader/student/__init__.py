"""What runs on a student's own machine. In a handout it needs only numpy and pytest."""
