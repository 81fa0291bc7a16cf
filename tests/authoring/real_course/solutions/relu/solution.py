def relu(x):
    """x, or 0 if that is more."""
    return max(x, 0)
