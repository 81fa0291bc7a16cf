"""The student's commands: `hint`, `solution`, `show`, `sheet` and `pack`."""
