"""What people read after grading: feedback pages, the class report and the terminal summary."""
