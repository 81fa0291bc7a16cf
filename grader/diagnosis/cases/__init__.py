"""The calls that a diagnosis may make, and how to get new ones that are not secret."""
