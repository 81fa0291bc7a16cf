"""Student code in a process of its own: confined, limited, and replaced after a fault."""
