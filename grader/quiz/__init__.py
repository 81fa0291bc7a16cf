"""Practice on fresh variants: in the terminal, or on one offline page."""
