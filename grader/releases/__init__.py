"""Assignments frozen into pools of variants, from which a student ID picks."""
