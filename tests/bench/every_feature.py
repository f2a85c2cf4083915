#!/usr/bin/env python3
"""Times each command on a corpus and on one ten times its size: scripts/with-desktop every_feature.py SAA_FOLDER

The cache starts empty, and the steps run in the order of the table. The launch needs xdotool.
"""

import csv
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = os.environ.get("ISOGLOSS", Path(__file__).resolve().parents[2] / "build/bin/isogloss")
CLASSES = ("english", "spanish", "arabic")
SPEAKERS_PER_CLASS = (5, 50)
TRAIN = "train p.isogloss --label native_language"
TINY = "--model whisper-tiny"
STEPS = {
    "import": "import p.isogloss audio --table table.csv",
    "list": "list p.isogloss",
    **{f"features: {kind}": f"features audio --kind {kind} --out features"
       for kind in ("logmel", "mfcc", "vad", "pitch", "formants")},
    "train `whisper-tiny`": f"{TRAIN} {TINY}",
    "refit it": f"{TRAIN} {TINY} --seed 2",
    **{f"train `{model}`, one epoch": f"{TRAIN} --model {model} --folds 1 --epochs 1"
       for model in ("tdnn", "mfcc-cnn", "cnn-3x3", "cnn-resnext", "cnn-rnn", "knn")},
    "predict, `whisper-tiny`": "predict p.isogloss audio --run 1",
    "predict, `tdnn`": "predict p.isogloss audio --run 3",
    "evidence for one recording": "evidence p.isogloss --run 1 --recording {first}",
    "audit": "audit p.isogloss --run 1",
    "align": f"align p.isogloss --passage {{saa}}/passage.txt {TINY}",
    "search, encoding first": f"search p.isogloss --recording {{first}} --word snake {TINY}",
    "search again": f"search p.isogloss --recording {{first}} --word peas {TINY}",
    "rank words": f"rank-words p.isogloss --label native_language --classes english,spanish {TINY}",
    "vowels": "vowels p.isogloss --label native_language --out vowels.pdf",
    "distance to one recording": f"distance p.isogloss --to {{first}} {TINY}",
    "map": "map p.isogloss --run 1 --out map.pdf",
    "report": "report p.isogloss --run 1 --out report.pdf",
    "export the table": "export p.isogloss --out table.xlsx",
    "export TextGrids": "annotations export p.isogloss --out grids",
}


def measure(arguments: list[str], folder: Path, while_running=lambda: None) -> tuple[float, float]:
    """Seconds, and the peak memory in MB."""
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as log:
        own = {"XDG_CACHE_HOME": str(folder / "cache"), "XDG_CONFIG_HOME": str(folder / "config")}
        process = subprocess.Popen([PROGRAM, *arguments], cwd=folder, env=os.environ | own, stdout=log, stderr=log)
        while_running()
        _, status, usage = os.wait4(process.pid, 0)
        log.seek(0)
        if status != 0:
            sys.exit(f"{arguments} failed: {log.read()[-2000:]}")
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def quit_when_open() -> None:
    """The title names the project once its pages are there."""
    search = ["xdotool", "search", "--onlyvisible", "--name", "^p .*Isogloss"]
    while not (window := subprocess.run(search, capture_output=True, text=True).stdout.strip()):
        time.sleep(0.01)
    subprocess.run(["xdotool", "windowfocus", "--sync", window, "key", "ctrl+q"], check=True)


def time_steps(saa: Path, per_class: int, folder: Path) -> dict[str, tuple[float, float]]:
    with open(saa / "speakers.csv", encoding="utf-8") as file:
        everyone = list(csv.DictReader(file))
    rows = [row for name in CLASSES for row in [row for row in everyone if row["native_language"] == name][:per_class]]
    (folder / "audio").mkdir()
    for row in rows:
        (folder / "audio" / row["file"]).write_bytes((saa / "audio" / row["file"]).read_bytes())
    with open(folder / "table.csv", "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0].keys())
        writer.writeheader()
        writer.writerows(rows)
    names = {"saa": shlex.quote(str(saa)), "first": Path(rows[0]["file"]).stem}
    times = {step: measure(shlex.split(line.format(**names)), folder) for step, line in STEPS.items()}
    return times | {"launch the window, and quit it by key": measure(["p.isogloss"], folder, quit_when_open)}


def main() -> None:
    os.environ.setdefault("HF_HOME", str(Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "huggingface")))
    sizes = []
    for per_class in SPEAKERS_PER_CLASS:
        with tempfile.TemporaryDirectory() as folder:
            sizes.append(time_steps(Path(sys.argv[1]).resolve(), per_class, Path(folder)))
    print("| Step |", " | ".join(f"{len(CLASSES) * count} recordings" for count in SPEAKERS_PER_CLASS), "|")
    print("|---|---|---|")
    for step in sizes[0]:
        print(f"| {step} |", " | ".join("{:.2f} s, {:.0f} MB".format(*size[step]) for size in sizes), "|")


if __name__ == "__main__":
    main()
