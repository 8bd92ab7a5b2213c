"""`launch.py REPORT COMMAND...` runs the command and writes its seconds, peak bytes and exit code.

A child's peak memory starts from its parent's, so the parent has to be as small as this one.
"""

import os
import sys
import time

report, *command = sys.argv[1:]
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
seconds = time.perf_counter() - began
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
with open(report, "w") as file:
    print(seconds, peak, os.waitstatus_to_exitcode(status), file=file)
