#!/usr/bin/env python3
"""Word search and alignment against TIMIT's own labels, and the time of a search.

  words.py timit DATA [--others] [--model M]   the two shared sentences, or with --others the SI and SX sentences
  words.py time PROJECT RECORDING START END [--model M]   one search, after a first that encodes what is not cached
"""

import argparse
import csv
import difflib
import json
import subprocess
import tempfile
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/isogloss"

# Phones are paired by their manner, since the two alphabets and the pronunciations differ.
MANNERS = {
    "vowel": ("iy ih eh ey ae aa aw ay ah ao oy ow uh uw ux ax ix ax-h er axr", "aeiouæɐɑɒɔəɚɛɜɪʊʌᵻ"),
    "stop": ("p t k b d g dx ch jh pcl tcl kcl bcl dcl gcl", "ptkbdɡɾʔ"),
    "fricative": ("s sh z zh f th v dh hh hv", "sʃzʒfθvðhx"),
    "nasal": ("m n ng em en eng nx", "mnŋ"),
    "approximant": ("l r w y el", "lɹwjrɬ"),
}
OF_TIMIT = {phone: manner for manner, (phones, _) in MANNERS.items() for phone in phones.split()}
OF_IPA = {letter: manner for manner, (_, letters) in MANNERS.items() for letter in letters}


def run(*arguments):
    return json.loads(subprocess.run([PROGRAM, *map(str, arguments), "--json"], check=True, capture_output=True).stdout)


def labels(file):
    return [(float(start), float(end), text) for start, end, text in map(str.split, file.read_text().splitlines())]


def true_phones(file):
    """A closure and its release are one stop. Pauses and glottal stops are no phones."""
    phones, last = [], ""
    for start, end, text in labels(file):
        if last.endswith("cl") and OF_TIMIT.get(text) == "stop" and not text.endswith("cl"):
            phones[-1] = (phones[-1][0], end, "stop")
        elif text in OF_TIMIT:
            phones.append((start, end, OF_TIMIT[text]))
        last = text
    return phones


def errors(truth, found):
    """At both ends of each true interval. It is infinite for one that has no counterpart."""
    pairs = difflib.SequenceMatcher(None, [x[2] for x in truth], [x[2] for x in found], autojunk=False)
    paired = [abs(truth[a + n][end] - found[b + n][end]) for a, b, size in pairs.get_matching_blocks()
              for n in range(size) for end in (0, 1)]
    return paired + [float("inf")] * (2 * len(truth) - len(paired))


def report(name, values):
    within = lambda limit: sum(value <= limit for value in values) / len(values)
    print(f"{name}: {within(0.05):.1%} of {len(values)} within 50 ms, {within(0.02):.1%} within 20 ms")


def score_alignment(project, folder, names, model):
    run("align", project, "--text-field", "text", "--word-tier", "w", "--phone-tier", "p", *model)
    words, phones = [], []
    for name in names:
        items = run("annotations", "list", project, "--recording", name)
        tier = lambda wanted: [(x["start"], x["end"], x["text"]) for x in items if x["tier"] == wanted]
        words += errors(labels(folder / f"{name}.words.txt"), tier("w"))
        phones += errors(true_phones(folder / f"{name}.phones.txt"), [(a, b, OF_IPA.get(t[0])) for a, b, t in tier("p")])
    report("word boundaries", words)
    report("phone boundaries", phones)
    report("phone boundaries, of the phones that have a counterpart", [x for x in phones if x != float("inf")])


def score_search(project, folder, names, model):
    """Every word of every recording is looked for in the other speakers' recordings that have it."""
    truth = {name: labels(folder / f"{name}.words.txt") for name in names}
    right = []
    for name, words in truth.items():
        for start, end, word in words:
            spans = {other: [x for x in truth[other] if x[2] == word] for other in names if other[:5] != name[:5]}
            if not any(spans.values()):
                continue
            try:
                hits = run("search", project, "--recording", name, "--start", start, "--end", end, *model)["hits"]
            except subprocess.CalledProcessError:
                hits = [{"name": other, "start": 0, "end": 0} for other in spans]
            right += [any(hit["start"] < b and a < hit["end"] for a, b, _ in spans[hit["name"]])
                      for hit in hits if spans.get(hit["name"])]
    print(f"the top hit overlaps the word: {sum(right) / len(right):.1%} of {len(right)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["timit", "time"])
    parser.add_argument("values", nargs="+")
    parser.add_argument("--others", action="store_true")
    parser.add_argument("--model")
    options = parser.parse_args()
    model = ["--model", options.model] if options.model else []
    if options.what == "time":
        project, recording, start, end = options.values
        for turn in ("first", "second"):
            began = time.perf_counter()
            found = run("search", project, "--recording", recording, "--start", start, "--end", end, *model)
            print(f"{turn} search: {len(found['hits'])} hits by {found['model']} in {time.perf_counter() - began:.1f} s")
        return
    folder = Path(options.values[0]) / "timit"
    with open(folder / "recordings.csv") as table:
        files = [row["file"] for row in csv.DictReader(table) if ("_sa" in row["file"]) != options.others]
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch) / "timit.isogloss"
        run("import", project, *(folder / file for file in files), "--table", folder / "recordings.csv")
        names = [Path(file).stem for file in files]
        score_alignment(project, folder, names, model)
        if not options.others:
            score_search(project, folder, names, model)


main()
