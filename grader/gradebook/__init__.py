"""From marks to grades: the policy, the adjustments of the instructor, and the files kept."""
