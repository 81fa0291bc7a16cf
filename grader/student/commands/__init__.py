"""The student's commands: `hint`, `show`, `sheet` and `pack`."""
