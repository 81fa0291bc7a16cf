"""Each student's problem sheet and its worked solutions, for the screen and for paper."""
