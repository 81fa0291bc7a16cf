"""What students handed in, and the roster that says who they are."""
