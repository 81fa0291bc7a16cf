"""The mldrills engine."""
