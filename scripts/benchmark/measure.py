"""Runs one command, and prints its seconds, its peak memory in MB and its seconds of CPU time. It needs a Unix.

It is a small process of its own because a child's peak counts the memory of the process that started it.
With --one-core before the command, that is held to one core, where the system can do so.
"""

import os
import subprocess
import sys
import time

command = sys.argv[1:]
if command[0] == "--one-core":
    del command[0]
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # which the child inherits

began = time.perf_counter()
child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
print(time.perf_counter() - began, megabytes, usage.ru_utime + usage.ru_stime)
sys.exit(os.waitstatus_to_exitcode(status))
