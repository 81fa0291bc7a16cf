"""What a student sees in the terminal."""
