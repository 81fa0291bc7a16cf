"""The system calls that a confined worker may make. Any other fails with EPERM.

A back end protects the contents of files. This filter blocks the rest: sockets, signals, forks,
other processes' limits, and files' modes, owners and times.
"""

import errno
import os
import socket

_ALWAYS_ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    sendfile ftruncate fsync fdatasync getdents64 getcwd chdir fchdir umask
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap mremap munmap mprotect madvise msync mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    restart_syscall pause alarm getitimer setitimer nanosleep clock_nanosleep
    time times gettimeofday clock_gettime clock_getres getrusage getrlimit getrandom uname sysinfo
    getpid getppid gettid getuid geteuid getgid getegid
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    getsockname sendto recvfrom
"""
_CLONE_THREAD = 0x10000
_INT_MASK = 0xFFFFFFFF


def program(barred: tuple[str, ...]) -> bytes:
    """The filter as BPF, so that each worker loads it without compiling it again.

    `barred` are calls to leave out of those that are always allowed.
    """
    import fcntl
    import termios

    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *bits: tuple[int, int, int], action: int = seccomp.ALLOW) -> None:
        """Add a rule. Each of `bits` is an argument's position, a mask, and the masked value."""
        number = seccomp.resolve_syscall(seccomp.Arch.NATIVE, name)
        if number >= 0:  # not every processor has every call
            tests = (seccomp.Arg(at, seccomp.MASKED_EQ, mask, value) for at, mask, value in bits)
            rules.add_rule(action, number, *tests)

    for name in _ALWAYS_ALLOWED.split():
        if name not in barred:
            allow(name)
    # Allow threads but not processes. A filter cannot read the flags of clone3, so that call is
    # reported as missing, and libc falls back to clone.
    allow("clone", (0, _CLONE_THREAD, _CLONE_THREAD))
    allow("clone3", action=seccomp.ERRNO(errno.ENOSYS))
    # Before Linux 6.2, Landlock would let a file be truncated by opening it for reading.
    for name, at in (("open", 1), ("openat", 2)):
        allow(name, (at, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, (at, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | mode))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        allow("ioctl", (1, _INT_MASK, request))
    for name in ("DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "SETFL"):
        allow("fcntl", (1, _INT_MASK, getattr(fcntl, f"F_{name}")))
    allow("prlimit64", (0, _INT_MASK, 0))  # only its own limits, which it can only lower
    # asyncio wakes itself through a pair of sockets, and a stream pair can reach nothing else.
    allow("socketpair", (0, _INT_MASK, socket.AF_UNIX), (1, 0xF, socket.SOCK_STREAM))

    with os.fdopen(os.memfd_create("filter"), "rb", buffering=0) as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
