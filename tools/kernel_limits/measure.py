#!/usr/bin/env python3
"""Runs the trials on the CPU in the TensorFlow that runs this, and prints how each ends.

Each line has the trial, the release, `runs` or `refused`, and TensorFlow's message. A trial that
the release has no definition or no kernel for is left out.
"""

from __future__ import annotations

import argparse
import os
import re
import signal
from typing import Sequence

from graphs import Trial
from session import Refused, TensorFlow
from trials import all_trials

SECONDS_PER_TRIAL = 60
CPU_SECONDS_PER_TRIAL = 2  # Some kernels never leave a loop.
NO_KERNEL = re.compile(
    "Op type not registered|No OpKernel was registered|No registered '|for attr '(T|dtype)' of"
    "|Not parsed|Cannot assign a device|Missing 0-th output|Retval.0. does not have value"
)
INVALID = re.compile("NodeDef mentions attr|list of allowed values|incompatible with expected")


def run_all(tensorflow: TensorFlow, trials: Sequence[Trial], progress: int) -> None:
    """Writes one byte to the file `progress` for each trial that is over."""
    lacking: set[tuple[str, str]] = set()
    for trial in trials:
        if (trial.op, trial.dtype) not in lacking:
            signal.alarm(SECONDS_PER_TRIAL)
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_PER_TRIAL)
            try:
                tensorflow.run(trial)
                report(tensorflow, trial, "runs", "")
            except Refused as error:
                message = " ".join(str(error).split())
                if NO_KERNEL.search(message):
                    if trial.label == "plain":
                        lacking.add((trial.op, trial.dtype))
                elif not INVALID.search(message):
                    report(tensorflow, trial, "refused", message[:300])
        os.write(progress, b".")


def report(tensorflow: TensorFlow, trial: Trial, outcome: str, message: str) -> None:
    print(trial.name, tensorflow.release, outcome, message, sep="\t", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a pattern for the names of the trials to run")
    parser.add_argument("--onednn", action="store_true", help="turn oneDNN on")
    options = parser.parse_args()
    os.environ.update(TF_CPP_MIN_LOG_LEVEL="3", TF_ENABLE_ONEDNN_OPTS=str(int(options.onednn)))
    tensorflow = TensorFlow()
    trials = [trial for trial in all_trials() if re.search(options.only, trial.name)]

    # Some kernels abort the process, so a child runs the trials, and the next takes up after it.
    while trials:
        count = len(trials)
        reader, writer = os.pipe()
        if os.fork() == 0:
            run_all(tensorflow, trials, writer)
            os._exit(0)
        os.close(writer)
        with os.fdopen(reader, "rb") as progress:
            del trials[:len(progress.read())]
        os.wait()
        # An earlier trial may have damaged the heap, so only a child's first is blamed for a crash.
        if len(trials) == count:
            report(tensorflow, trials.pop(0), "refused", "The process crashed or hung")


if __name__ == "__main__":
    main()
