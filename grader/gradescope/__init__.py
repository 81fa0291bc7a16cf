"""The autograder for Gradescope: writing its zip here, and grading one submission there."""
