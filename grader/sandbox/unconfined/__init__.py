"""The back end for any platform. Its workers have time limits and no confinement."""
