"""The `watch` command, which checks a topic again whenever its file is saved."""
