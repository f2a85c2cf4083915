#!/usr/bin/env python3
"""Compares each encoder's hidden states with the transformers library's: encoder_parity.py AUDIO [MODEL...]

Prints the lowest and the mean cosine over all frames of all layers. Needs torch, transformers and librosa.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import librosa
import numpy as np
import soundfile
import torch
import transformers
from huggingface_hub import hf_hub_download

PROBE = Path(__file__).resolve().parents[2] / "build/bin/isogloss-probe"
MODELS = ["openai/whisper-tiny", "openai/whisper-base", "openai/whisper-small", "facebook/wav2vec2-base-960h"]
RATE = 16_000


def reference_states(name: str, samples: np.ndarray) -> list[torch.Tensor]:
    inputs = transformers.AutoFeatureExtractor.from_pretrained(name)(samples, sampling_rate=RATE, return_tensors="pt")
    model = transformers.AutoModel.from_pretrained(name, dtype=torch.float32).eval()
    with torch.no_grad():
        output = (model.encoder if "whisper" in name else model)(**inputs, output_hidden_states=True)
    return [state[0] for state in output.hidden_states]


def main() -> None:
    # Exactly 30 s, because the library's Whisper takes no other length.
    samples = np.resize(librosa.load(sys.argv[1], sr=RATE)[0], 30 * RATE)
    print("| Model | Precision | Lowest cosine | Mean cosine |\n|---|---|---|---|")
    for name in sys.argv[2:] or MODELS:
        expected = reference_states(name, samples)
        folder = Path(hf_hub_download(name, "model.safetensors")).parent
        for precision in ("float32", "fastest", "int8"):
            with tempfile.TemporaryDirectory() as out:
                soundfile.write(f"{out}/speech.wav", samples, RATE, "FLOAT")
                subprocess.run([PROBE, "states", folder, f"{out}/speech.wav", precision, out], check=True)
                found = [torch.from_numpy(np.load(f"{out}/{layer}.npy")) for layer in range(len(expected))]
            cosines = torch.cosine_similarity(torch.cat(found).double(), torch.cat(expected).double())
            print(f"| {name} | {precision} | {cosines.min():.6f} | {cosines.mean():.6f} |", flush=True)


if __name__ == "__main__":
    main()
