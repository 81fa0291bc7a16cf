"""The back end that confines each worker with Linux's Landlock and seccomp."""
