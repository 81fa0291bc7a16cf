"""Letting correct code that uses a process pool run in a worker, which may not start processes."""

import threading

from grader.records.calls import Code


def use_threads(code: Code) -> None:
    """Replace the standard library's process pools with thread pools."""
    # The imports below take longer than most submissions do, so they are skipped where possible.
    if not any("Pool" in text for text in code.texts):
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
