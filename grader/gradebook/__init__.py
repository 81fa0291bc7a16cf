"""What is stored and uploaded: results, adjustments, marks by hand, and the file for the LMS."""
