"""An outside bot that misbehaves as its first argument says, on its first start only.

When it hangs, a child of its own holds a lock for as long as it lives.
Each start and each request is noted in the folder that the second argument names.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

fault, folder = sys.argv[1], Path(sys.argv[2])
first_start = not (folder / "starts").exists()
with (folder / "starts").open("a") as starts:
    starts.write("x")
fault = fault if first_start else "none"

if fault == "hang":
    hold = "import filelock, sys, time; lock = filelock.FileLock(sys.argv[1]); lock.acquire(); "
    command = [sys.executable, "-c", hold + "print(flush=True); time.sleep(120)", folder / "child"]
    subprocess.Popen(command, stdout=subprocess.PIPE).stdout.readline()
if fault == "no-start":
    sys.exit("no weights")
print("hello" if fault == "banner" else "ready", flush=True)

for line in sys.stdin:
    with (folder / "requests").open("a") as requests:
        requests.write(line)
    answer = json.loads(line)["legal"][0]
    match fault:
        case "crash":
            sys.exit("out of ideas")
        case "throw":
            sys.exit("bot.js:6\nTypeError: no moves\n    at choose (bot.js:6)\n\nNode.js v20")
        case "hang":
            time.sleep(120)
        case "slow":
            time.sleep(0.3)
        case "nonsense":
            os.write(1, b"\xff\x1b[2J\n")
        case "illegal":
            answer = "pass"
        case "long":
            while True:
                print("x" * 10_000, end="")
        case "flood":
            while True:
                print(f"{answer}\n" * 1000, end="")
        case "noisy":
            print("x" * 200_000, file=sys.stderr)
        case "informal":
            answer = f"  {answer.upper()}\r"
    print(answer, flush=True)
