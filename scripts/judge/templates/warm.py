"""An interpreter that has started, and runs each script that a keeper asks for in a fork of itself.

It says `ready`. Then it reads a request, says the fork's id, and says how the fork ended, each as a
line of JSON. Only a fork gets past `serve`. It runs the script as `__main__`, and then goes through
Python's own exit, which awaits its threads and calls its exit handlers.
"""

from __future__ import annotations

import atexit
import builtins
import contextlib
import gc
import io
import json
import os
import signal
import sys
from typing import Any

COMMON = "bisect collections copy functools heapq itertools math random re string"
BUFFERED_FILES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024


def say(reply: object) -> None:
    os.write(1, json.dumps(reply).encode() + b"\n")


def await_fork(fork: int, output: int) -> dict[str, object]:
    _, status, usage = os.wait4(fork, 0)
    with contextlib.suppress(OSError):
        os.killpg(fork, signal.SIGKILL)
    return {
        "status": os.WEXITSTATUS(status),
        "signal": os.WTERMSIG(status) if os.WIFSIGNALED(status) else None,
        "cpu": round((usage.ru_utime + usage.ru_stime) * 1e6),
        "memory": usage.ru_maxrss * MEMORY_UNIT,
        "stack": 0,
        "reopened": os.lseek(output, 0, os.SEEK_CUR) != os.fstat(output).st_size,
    }


def serve() -> Any:
    """Returns only in a fork, which has its request's files as descriptors 0 and 1."""
    say("ready")
    for line in sys.stdin.buffer:
        request = json.loads(line)
        stdin = os.open(request["input"] or os.devnull, os.O_RDONLY)
        stdout = os.open(request["output"] or os.devnull, os.O_WRONLY)
        fork = os.fork()
        if fork == 0:
            os.setpgid(0, 0)
            os.dup2(stdin, 0)
            os.dup2(stdout, 1)
        else:
            say(fork)
            say(await_fork(fork, stdout))
        os.close(stdin)
        os.close(stdout)
        if fork == 0:
            return request
    sys.exit()


def reopen(stream: Any) -> Any:
    """The old stream would still take its descriptor for a pipe."""
    return open(
        stream.fileno(),
        stream.mode,
        encoding=stream.encoding,
        errors=stream.errors,
        newline="\n",
        closefd=False,
    )


def prepare(request: Any) -> None:
    """Sets what a fresh start would have set."""
    if request["directory"]:
        os.chdir(request["directory"])
    sys.argv = request["argv"]
    sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[0]))
    # A file such as `random.py` beside the script must win over the module that is loaded already.
    for name in os.listdir(sys.path[0]):
        if name.partition(".")[0] in LOADED:
            os.execvp(request["command"][0], request["command"])
    for name in ["stdin", "stdout"]:
        stream = reopen(getattr(sys, name))
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    module = type(sys)("__main__")
    vars(module).update(__file__=sys.argv[0], __builtins__=builtins)
    sys.modules["__main__"] = module


def flush_files() -> None:
    others = [one for one in gc.get_objects() if type(one) in BUFFERED_FILES]
    for file in [sys.stdout, sys.stderr, *others]:
        # Such a file is closed or detached.
        with contextlib.suppress(ValueError):
            file.flush()


def leave_quickly() -> None:
    """Ends a run that went well. Taking the common modules apart would be most of its cost."""
    flush_files()
    for name in sys.modules.keys() - LOADED:
        del sys.modules[name]
    gc.collect()
    flush_files()
    os._exit(0)


for common in COMMON.split():
    __import__(common)
LOADED = sys.modules.keys() - {"__main__"}
# The compiler sets itself up at its first use.
compile("", "", "exec")
if sys.implementation.name == "cpython":
    # A collection in a fork would otherwise touch, and so copy, every page.
    gc.freeze()
    # This comes after the script's threads and its own exit handlers.
    atexit.register(leave_quickly)

prepare(serve())
try:
    with open(sys.argv[0], "rb") as script:
        code = compile(script.read(), sys.argv[0], "exec", dont_inherit=True)
    exec(code, vars(sys.modules["__main__"]))  # noqa: S102
except SystemExit as ending:
    if ending.code not in (None, 0):
        atexit.unregister(leave_quickly)
    raise
except BaseException as error:  # noqa: BLE001
    atexit.unregister(leave_quickly)
    # The traceback starts in the script, not in this file.
    below = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error.with_traceback(below), below)
    sys.exit(1)
