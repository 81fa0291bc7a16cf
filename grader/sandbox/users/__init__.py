"""The back end for root without Landlock: each worker is an unprivileged user, under seccomp."""
