#!/usr/bin/env python3
"""Times Isogloss beside the best other tool for each job, and prints the table of docs/performance.md."""

import argparse
import functools
import json
import os
import re
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import librosa
import numpy as np
import soundfile
from huggingface_hub import hf_hub_download

CORES = len(os.sched_getaffinity(0))
KEEP_FREED_MEMORY = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**36)}
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
ONLY_AVX2 = {"ONEDNN_MAX_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2", "MKL_ENABLE_INSTRUCTIONS": "AVX2",
             "CT2_FORCE_CPU_ISA": "AVX2"}
PRAAT_ANALYSES = {"pitch": "To Pitch: 0.01, 75, 600", "formants": "To Formant (burg): 0.01, 5, 5500, 0.025, 50"}
EPOCHS = {"cnn-3x3": 3, "cnn-resnext": 9, "mfcc-cnn": 21}


def run(*command, **environment: str) -> str:
    done = subprocess.run(list(map(str, command)), env=os.environ | environment, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed: {done.stderr}")
    return done.stdout


def seconds_of(*command, tries: int = 2) -> float:
    def once() -> float:
        start = time.perf_counter()
        run(*command)
        return time.perf_counter() - start

    return min(once() for _ in range(tries))


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def compare_seconds(job: str, ours: float, peers: dict[str, float]) -> None:
    for index, (peer, theirs) in enumerate(peers.items()):
        row(*((job, f"{ours:.2f} s") if index == 0 else ("", "")), peer, f"{theirs:.2f} s", f"{theirs / ours:.1f}×")


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.program, self.probe = options.programs / "isogloss", options.programs / "isogloss-probe"
        self.baseline, self.data, self.scratch = options.baseline, options.data, scratch
        self.size = options.size

    def scaled(self, count: int, least: int = 1) -> int:
        return max(least, round(count * self.size))

    @functools.cached_property
    def project(self) -> Path:
        project, saa = self.scratch / "saa.isogloss", self.data / "saa"
        audio = sorted((saa / "audio").iterdir())[::round(1 / self.size)]
        run(self.program, "import", project, *audio, "--table", saa / "speakers.csv")
        return project

    @functools.cache
    def speech(self, rate: int) -> np.ndarray:
        return np.concatenate([librosa.load(file, sr=rate)[0] for file in sorted(self.data.glob("saa-mp3/*.mp3"))])

    @functools.cache
    def wav_files(self, count: int, seconds: int, rate: int = 44_100) -> list[Path]:
        files = [self.scratch / f"{count}x{seconds}s-{rate}-{index}.wav" for index in range(count)]
        for file, samples in zip(files, np.resize(self.speech(rate), (count, seconds * rate))):
            soundfile.write(file, samples, rate)
        return files

    def long_and_short(self, minutes: int) -> dict[str, list[Path]]:
        return {f"one file of {minutes} min": self.wav_files(1, 60 * minutes),
                f"{2 * minutes} files of 30 s": self.wav_files(2 * minutes, 30)}

    def export_seconds(self, kind: str, files: list[Path]) -> float:
        return seconds_of(self.program, "features", *files, "--kind", kind, "--out", self.scratch / "out")

    def training(self) -> None:
        for model, epochs in EPOCHS.items():
            for limits in ({}, ONLY_AVX2):
                ours = json.loads(run(self.program, "train", self.project, "--label", "native_language", "--model", model,
                                      "--per-class", self.scaled(20, 3), "--folds", 1,
                                      "--epochs", self.scaled(epochs // 3 if limits else epochs), "--json",
                                      **limits))["training_chunks_per_second"]
                # Without bfloat16 instructions, --tuned would only imitate them.
                theirs = json.loads(run(sys.executable, self.baseline, "step", "--model", model, "--seconds", 4 * self.size,
                                        *([] if limits else ["--tuned"]), **limits, **KEEP_FREED_MEMORY))["chunks_per_second"]
                share = ours * self.gflop_per_chunk(model) / float(run(self.probe, "gflops", **limits))
                row(f"training `{model}`" + (", AVX2" if limits else ""), f"{ours:,.0f} chunks/s, {share:.0%} of the matrix rate",
                    "PyTorch", f"{theirs:,.0f} chunks/s", f"{ours / theirs:.1f}×")

    def gflop_per_chunk(self, model: str) -> float:
        import torch
        from torch.utils.flop_counter import FlopCounterMode

        with torch.device("meta"), FlopCounterMode(display=False) as counter:
            network, shape = runpy.run_path(str(self.baseline))["network"](model, 10)
            network(torch.empty(shape)).sum().backward()
        return counter.get_total_flops() / shape[0] / 1e9

    def features(self) -> None:
        for kind in ("logmel", "mfcc"):
            for name, files in self.long_and_short(self.scaled(60)).items():
                timing = run(sys.executable, self.baseline, "features", *files, "--kind", kind, "--out", self.scratch / "out",
                             "--threads", CORES, **KEEP_FREED_MEMORY, **(ONE_THREAD if len(files) > 1 else {}))
                compare_seconds(f"`{kind}`, {name}", self.export_seconds(kind, files),
                                {"librosa": json.loads(timing)["seconds"]})

    def tracks(self) -> None:
        script = self.scratch / "script.praat"
        for kind, analysis in PRAAT_ANALYSES.items():
            for name, files in self.long_and_short(self.scaled(10)).items():
                script.write_text("".join(f'Read from file: "{file}"\n{analysis}\n' for file in files))
                compare_seconds(f"`{kind}`, {name}", self.export_seconds(kind, files),
                                {"Praat": seconds_of("praat_nogui", "--no-pref-files", "--run", script, tries=1)})

    def encoders(self) -> None:
        def compare(model: str, what: str, mode: str, files: list[Path], **limits: str) -> None:
            hf_hub_download(f"openai/{model}", "config.json")
            folder = Path(hf_hub_download(f"openai/{model}", "model.safetensors")).parent
            peers = run(sys.executable, Path(__file__).with_name("whisper_peers.py"), folder, *files,
                        **limits, **KEEP_FREED_MEMORY, **ONE_THREAD)
            compare_seconds(f"`{model}`, {len(files)} {what}", float(run(self.probe, mode, folder, *files, **limits)),
                            json.loads(peers))

        for model, each_core in {"whisper-tiny": 12, "whisper-base": 6, "whisper-small": 3}.items():
            compare(model, "windows", "layers", self.wav_files(CORES * self.scaled(each_core), 30, 16_000))
        compare("whisper-base", "windows, AVX2", "layers", self.wav_files(CORES * self.scaled(2), 30, 16_000), **ONLY_AVX2)
        recordings = sorted(self.data.glob("saa/audio/*"))
        compare("whisper-tiny", "recordings", "statistics", recordings[::len(recordings) // (CORES * self.scaled(8))])

    def listing(self) -> None:
        command = (self.program, "list", self.project, "--json")
        row(f"`list`, {len(json.loads(run(*command)))} recordings", f"{seconds_of(*command, tries=5):.2f} s", "", "", "")


def main() -> None:
    sections = {section.__name__: section for section in (Bench.training, Bench.features, Bench.tracks, Bench.encoders, Bench.listing)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="the librosa and PyTorch script: see against_peer.py")
    parser.add_argument("data", type=Path, help="the folder that holds saa and saa-mp3")
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    parser.add_argument("--size", type=float, default=1, help="the share of the usual work to do, for a quick check")
    parser.add_argument("--programs", type=Path, default=Path(__file__).resolve().parents[2] / "build/bin")
    options = parser.parse_args()

    processor = Path("/proc/cpuinfo").read_text()
    name, family = (re.search(rf"{key}\s*: (.*)", processor)[1] for key in ("model name", "cpu family"))
    flags = [flag for flag in ("avx2", "avx_vnni", "avx512_vnni", "avx512_bf16", "amx_bf16") if flag in processor]
    print(f"{CORES} cores of {name} (family {family}; {', '.join(flags)}).\n")
    row("Job", "Isogloss", "Peer", "Its figure", "Ratio")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        bench = Bench(options, Path(scratch))
        for section in options.only:
            sections[section](bench)


if __name__ == "__main__":
    main()
