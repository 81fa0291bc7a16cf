"""The folder that a student works in, and the files that it holds."""
