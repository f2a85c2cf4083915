#!/usr/bin/env python3
"""Compares Isogloss with a librosa and PyTorch script, in one run: against_peer.py BASELINE.py features|training [AUDIO...]

BASELINE.py has the commands `features PATH... --kind K --out DIR --threads N` and `step --model M [--tuned]`.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

BIN = Path(__file__).resolve().parents[2] / "build/bin"
KEEP_FREED_MEMORY = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**36)}
ONLY_AVX2 = {"ONEDNN_MAX_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}


def ask(*command, **environment):
    return json.loads(subprocess.run(command, env=os.environ | environment, capture_output=True, check=True).stdout)


def compare_features(peer: list[str], audio: list[str]) -> None:
    print("| Kind | Files | Within tolerance | Worst file | Isogloss, s | librosa, s |\n|---|---|---|---|---|---|")
    for kind, tolerance in (("logmel", 0.1), ("mfcc", 0.5)):
        with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
            start = time.perf_counter()
            ask(BIN / "isogloss", "features", *audio, "--kind", kind, "--out", ours, "--json")
            seconds = time.perf_counter() - start
            timing = ask(*peer, "features", *audio, "--kind", kind, "--out", theirs, "--threads", str(os.cpu_count()))
            matches = []
            for file in Path(theirs).iterdir():
                expected, found = np.load(file), np.load(Path(ours, file.name))
                frames = min(expected.shape[1], found.shape[1])
                if expected.shape != found.shape:
                    print(f"{file.name}: {found.shape}, not {expected.shape}", file=sys.stderr)
                counted = expected >= expected.max() - 60 if kind == "logmel" else np.full(expected.shape, True)
                matches.append((abs(found[:, :frames] - expected[:, :frames]) <= tolerance)[counted[:, :frames]])
        overall, worst = np.concatenate(matches).mean(), min(match.mean() for match in matches)
        print(f"| {kind} | {len(matches)} | {overall:.3%} | {worst:.3%} | {seconds:.1f} | {timing['seconds']:.1f} |")


def compare_training(peer: list[str]) -> None:
    def theirs(model: str, *options: str, **environment: str) -> float:
        return ask(*peer, "step", "--model", model, "--seconds", "6", *options, **environment)["chunks_per_second"]

    print("| Model | Instructions | Isogloss | Stock | Ratio | Strongest | Ratio |\n|---|---|---|---|---|---|---|")
    for model, limits in (("cnn-3x3", {}), ("cnn-3x3", ONLY_AVX2), ("mfcc-cnn", {})):
        ours = ask(BIN / "isogloss-probe", "step", model, **limits)
        stock = theirs(model, **limits)
        # Without bfloat16 instructions, --tuned would only imitate them.
        strongest = theirs(model, *([] if limits else ["--tuned"]), **limits, **KEEP_FREED_MEMORY)
        print(f"| {model} | {'AVX2' if limits else 'all'} | {ours:.0f} | {stock:.0f} | {ours / stock:.1f} |"
              f" {strongest:.0f} | {ours / strongest:.1f} |", flush=True)


if __name__ == "__main__":
    baseline = [sys.executable, sys.argv[1]]
    compare_features(baseline, sys.argv[3:]) if sys.argv[2] == "features" else compare_training(baseline)
