"""Letting right code that asks for more cores run in a worker, which may start no process."""

import sys
import threading

from grader.records.calls import Code


def spare_threadpoolctl() -> None:
    """scikit-learn asks it for the thread pools, and it reads /proc, which is barred."""
    if module := sys.modules.get("threadpoolctl"):
        vars(module)["_HAS_PROCFS"] = False  # it then asks the dynamic linker


def use_threads(code: Code) -> None:
    """Make the standard library's pools of processes pools of threads."""
    if not any(
        "Pool" in text for text in code.texts
    ):  # the imports cost more than most submissions
        return
    import concurrent.futures.process
    import multiprocessing.pool

    class Executor(concurrent.futures.ThreadPoolExecutor):
        def __init__(self, max_workers=None, mp_context=None, initializer=None, initargs=(), **_):  # type: ignore[no-untyped-def]
            super().__init__(max_workers, "", initializer, initargs)

    def pool(_context, processes=None, initializer=None, initargs=(), maxtasksperchild=None):  # type: ignore[no-untyped-def]
        return multiprocessing.pool.ThreadPool(processes, initializer, initargs)

    for module in (concurrent.futures, concurrent.futures.process):
        vars(module)["ProcessPoolExecutor"] = Executor
    # Even a pool of threads takes a lock of the kind that lives in /dev/shm.
    for name, stand_in in (("Pool", pool), ("Lock", lambda _context: threading.Lock())):
        setattr(multiprocessing.context.BaseContext, name, stand_in)
        vars(multiprocessing)[name] = getattr(multiprocessing.get_context(), name)
