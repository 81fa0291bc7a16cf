"""What both confining back ends share: the warm process, its forks, and their system calls."""

# In the warm process's error output, what follows this is why it cannot confine.
REFUSAL = "\0"
