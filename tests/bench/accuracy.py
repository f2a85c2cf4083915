#!/usr/bin/env python3
"""Scores models on the Speech Accent Archive sample: accuracy.py SAA_FOLDER WORK_FOLDER TASK[,TASK] MODEL...

TASK is languages, countries, regions or shuffled. A MODEL may carry options, as in "tdnn --thorough".
Prints a table row for each run. Features are cached in WORK_FOLDER, so a model's first run there starts cold.
"""

import csv
import json
import os
import random
import subprocess
import sys
from pathlib import Path

PROGRAM = os.environ.get("ISOGLOSS", Path(__file__).resolve().parents[2] / "build/bin/isogloss")
LABELS = {"languages": "native_language", "countries": "english_country", "regions": "us_region"}
SHUFFLES = 20
CENSUS_REGIONS = {
    "northeast": "connecticut, maine, massachusetts, new hampshire, new jersey, new york, pennsylvania, rhode island, "
    "vermont",
    "midwest": "illinois, indiana, iowa, kansas, michigan, minnesota, missouri, nebraska, north dakota, ohio, "
    "south dakota, wisconsin",
    "south": "alabama, arkansas, dc, delaware, district of columbia, florida, georgia, kentucky, louisiana, maryland, "
    "mississippi, north carolina, oklahoma, south carolina, tennessee, texas, va, virginia, west virginia",
    "west": "alaska, arizona, california, colorado, hawaii, idaho, montana, nevada, new mexico, oregon, utah, "
    "washington, wyoming",
}
REGION_OF_STATE = {state: region for region, states in CENSUS_REGIONS.items() for state in states.split(", ")}


def isogloss(*arguments):
    return json.loads(subprocess.run([PROGRAM, *arguments, "--json"], stdout=subprocess.PIPE, check=True).stdout)


def make_project(saa: Path, project: Path) -> None:
    with open(saa / "speakers.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        country = row["country"] if row["native_language"] == "english" else ""
        places = [place.strip() for place in row["birthplace"].split(",")]
        row["english_country"] = country if country in ("usa", "uk", "canada", "australia") else ""
        row["us_region"] = REGION_OF_STATE.get(places[-2], "") if country == "usa" and len(places) > 1 else ""
    for seed in range(SHUFFLES):
        labels = random.Random(seed).sample([row["native_language"] for row in rows], len(rows))
        for row, label in zip(rows, labels):
            row[f"shuffled_{seed}"] = label
    with open(project.with_suffix(".csv"), "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0].keys())
        writer.writeheader()
        writer.writerows(rows)
    isogloss("import", project, saa, "--table", project.with_suffix(".csv"))


def main() -> None:
    saa, work, tasks, *models = sys.argv[1:]
    project = Path(work, "saa.isogloss")
    project.parent.mkdir(parents=True, exist_ok=True)
    # Only Isogloss's own cache moves; the pretrained models stay where they are.
    os.environ.setdefault("HF_HOME", str(Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "huggingface")))
    os.environ["XDG_CACHE_HOME"] = str(Path(work, "cache").resolve())
    if not project.exists():
        make_project(Path(saa), project)
    for model in models:
        def train(label: str):
            return isogloss("train", project, "--label", label, "--fold-field", "fold", "--model", *model.split())

        for task in tasks.split(","):
            if task == "shuffled":
                p_values = sorted(train(f"shuffled_{seed}")["p_value"] for seed in range(SHUFFLES))
                print(f"| {model} | shuffled | {sum(p < 0.05 for p in p_values)} of {SHUFFLES} | {p_values} |", flush=True)
                continue
            run = train(LABELS[task])
            low, high = run["macro_f1_interval"]
            print(f"| {model} | {task} | {len(run['predictions'])} | {run['macro_f1']:.3f} | {low:.2f}–{high:.2f} |"
                  f" {run['p_value']:.3f} | {run['calibration_error']:.3f} | {run['seconds']:.0f} s |", flush=True)


if __name__ == "__main__":
    main()
