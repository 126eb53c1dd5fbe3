"""Run each list of cells in a fork of a warm shell, with no sandbox, files or gradebook."""

import gc
import json
import os
import sys
import time

from fourcells.sandbox.shell import Shell

notebooks = json.load(sys.stdin)
shell = Shell.create(100_000)
for cell in notebooks[0]:
    shell.run(cell)
shell.reset()
gc.freeze()
started = time.perf_counter()
for cells in notebooks:
    if (child := os.fork()) == 0:
        shell.capture()
        for cell in cells:
            shell.run(cell)
        os._exit(0)
    os.waitpid(child, 0)
print(time.perf_counter() - started, file=sys.__stdout__)
