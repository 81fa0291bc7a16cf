"""The course as static files, which run a handout's own kit in the browser."""
