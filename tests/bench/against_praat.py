#!/usr/bin/env python3
"""Compares pitch and formants with Praat's: against_praat.py AUDIO..."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
ANALYSES = ("pitch", "formants")


def run(*command) -> None:
    subprocess.run(command, check=True, capture_output=True)


def praat(*arguments) -> None:
    run("praat_nogui", "--no-pref-files", "--run", *arguments)


def compare(files: list[Path], folder: Path) -> None:
    script = folder / "script.praat"
    pairs = []
    for file in files:
        # Praat keeps an MP3's lead-in, so both are given the samples as it decodes them.
        sound = folder / "sound.wav"
        script.write_text(f'Read from file: "{file}"\nSave as 32-bit WAV file: "{sound}"\n')
        praat(script)
        for kind in ANALYSES:
            run(ROOT / "build/bin/isogloss", "features", sound, "--kind", kind, "--out", folder)
        praat(ROOT / "tests/fixtures/tracks.praat", sound, folder / "praat.csv")
        theirs = np.genfromtxt(folder / "praat.csv", delimiter=",")[:, :3]
        ours = np.hstack([np.genfromtxt(folder / f"sound.{kind}.csv", delimiter=",")[1:, 1:] for kind in ANALYSES])
        frames = min(len(ours), len(theirs))
        pairs.append(np.stack([ours[:frames, :3], theirs[:frames]]))
    ours, theirs = np.concatenate(pairs, axis=1)
    errors = abs(ours / theirs - 1)[~np.isnan(ours[:, 0] + theirs[:, 0])]
    print(f"The same voicing in {np.mean(np.isnan(ours[:, 0]) == np.isnan(theirs[:, 0])):.1%} of frames.")
    print(f"Where both are voiced, pitch is within 5% in {np.mean(errors[:, 0] < 0.05):.1%},"
          f" and the median differences are {np.nanmedian(errors[:, 1]):.2%} in F1 and {np.nanmedian(errors[:, 2]):.2%} in F2.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare([Path(name).resolve() for name in sys.argv[1:]], Path(scratch))
