#!/usr/bin/env python3
"""Compares the features' values with librosa's: against_peer.py BASELINE.py AUDIO...

BASELINE.py has the commands `features PATH... --kind K --out DIR --threads N` and, for speed.py,
`step --model M [--tuned] --seconds S`.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/isogloss"


def compare_features(peer: list[str], audio: list[str]) -> None:
    print("| Kind | Files | Within tolerance | Worst file |\n|---|---|---|---|")
    for kind, tolerance in (("logmel", 0.1), ("mfcc", 0.5)):
        with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
            for command, out in (([PROGRAM], ours), (peer, theirs)):
                subprocess.run([*command, "features", *audio, "--kind", kind, "--out", out], capture_output=True, check=True)
            matches = []
            for file in Path(theirs).iterdir():
                expected, found = np.load(file), np.load(Path(ours, file.name))
                frames = min(expected.shape[1], found.shape[1])
                if expected.shape != found.shape:
                    print(f"{file.name}: {found.shape}, not {expected.shape}", file=sys.stderr)
                counted = expected >= expected.max() - 60 if kind == "logmel" else np.full(expected.shape, True)
                matches.append((abs(found[:, :frames] - expected[:, :frames]) <= tolerance)[counted[:, :frames]])
        overall, worst = np.concatenate(matches).mean(), min(match.mean() for match in matches)
        print(f"| {kind} | {len(matches)} | {overall:.3%} | {worst:.3%} |")


if __name__ == "__main__":
    compare_features([sys.executable, sys.argv[1]], sys.argv[2:])
