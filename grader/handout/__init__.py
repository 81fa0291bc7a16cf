"""Making the one handout for a whole class, and the kit inside it."""
