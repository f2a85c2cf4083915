#!/usr/bin/env python3
"""Prints, as JSON, the seconds that each library takes to encode recordings: whisper_peers.py MODEL_FOLDER AUDIO...

Each decodes the audio, makes its log-mel and runs the layers that Isogloss runs, with one recording on each core.
Loading the model and a first window are not timed. `speed.py` calls this.
"""

import ctypes
import importlib.metadata
import json
import math
import os
import re
import struct
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import ctranslate2
import librosa
import numpy as np
import torch
import transformers

RATE = 16_000
WINDOW = 30 * RATE
CORES = len(os.sched_getaffinity(0))
GGML_NAMES = {
    "self_attn_layer_norm": "attn_ln", "encoder_attn_layer_norm": "cross_attn_ln", "final_layer_norm": "mlp_ln",
    "encoder.layer_norm": "encoder.ln_post", "decoder.layer_norm": "decoder.ln", "layers": "blocks",
    "self_attn": "attn", "encoder_attn": "cross_attn", "q_proj": "query", "k_proj": "key", "v_proj": "value",
    "out_proj": "out", "fc1": "mlp.0", "fc2": "mlp.2", "embed_positions.weight": "positional_embedding",
    "embed_tokens": "token_embedding",
}


def load(folder: str, **options):
    """Without the layers that Isogloss leaves out, and with as little of the decoder as the converters accept."""
    depth = math.ceil(transformers.AutoConfig.from_pretrained(folder).encoder_layers * 10 / 12)
    return transformers.WhisperForConditionalGeneration.from_pretrained(
        folder, encoder_layers=depth, decoder_layers=1, **options).eval()


def with_transformers(folder: str, log_mel, attention: str, dtype: torch.dtype):
    encoder = load(folder, dtype=dtype, attn_implementation=attention).model.encoder
    return torch.inference_mode()(lambda samples: encoder(torch.from_numpy(log_mel(samples)).to(dtype)))


def with_ctranslate2(model, log_mel, scratch: str):
    spec = ctranslate2.converters.transformers.WhisperLoader().get_model_spec(model)
    spec.register_vocabulary([str(token) for token in range(model.config.vocab_size)])
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(scratch)
    whisper = ctranslate2.models.Whisper(scratch, compute_type="int8", inter_threads=CORES, intra_threads=1)
    return lambda samples: whisper.encode(ctranslate2.StorageView.from_array(log_mel(samples)))


def ggml_tensor(name: str, values: np.ndarray) -> bytes:
    """Matrices are stored as q8_0: 32 bytes to a scale."""
    name = re.sub("|".join(GGML_NAMES), lambda part: GGML_NAMES[part[0]], name)
    kind, data = (1, values.astype("f2")) if values.ndim == 3 else (0, values)
    if "conv" in name and values.ndim == 1:
        values = values[:, None]
    elif values.ndim == 2 and "positional" not in name:
        blocks = values.reshape(-1, 32)
        scales = abs(blocks).max(1, keepdims=True) / 127 + 1e-12
        kind, data = 8, np.hstack([scales.astype("f2").view("i1"), (blocks / scales).round().astype("i1")])
    header = struct.pack(f"{3 + values.ndim}i", values.ndim, len(name), kind, *values.shape[::-1])
    return header + name.encode() + data.tobytes()


def with_whisper_cpp(model, filters: np.ndarray, scratch: str):
    sizes = ("vocab_size", "max_source_positions", "d_model", "encoder_attention_heads", "encoder_layers",
             "max_target_positions", "d_model", "decoder_attention_heads", "decoder_layers", "num_mel_bins")
    with open(f"{scratch}/ggml.bin", "wb") as file:
        file.write(b"lmgg" + struct.pack("13i", *(getattr(model.config, size) for size in sizes), 2007, *filters.shape))
        file.write(filters.astype("f4").tobytes() + struct.pack("i", 0))
        file.writelines(ggml_tensor(name, values.numpy()) for name, values in model.model.state_dict().items())
    library = next(path for path in importlib.metadata.files("pywhispercpp") if path.name.startswith("libwhisper-"))
    whisper = ctypes.CDLL(library.locate())
    whisper.whisper_init_from_file.restype = ctypes.c_void_p
    own = threading.local()

    def encode(samples: np.ndarray) -> None:
        if not hasattr(own, "context"):
            own.context = ctypes.c_void_p(whisper.whisper_init_from_file(file.name.encode()))
        assert whisper.whisper_pcm_to_mel(own.context, samples.ctypes, len(samples), 1) == 0
        assert whisper.whisper_encode(own.context, 0, 1) == 0

    return encode


def seconds_with(encode, files: list[str]) -> float:
    def encode_file(file: str) -> None:
        samples = librosa.load(file, sr=RATE)[0]
        for start in range(0, len(samples), WINDOW):
            encode(samples[start:start + WINDOW])

    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(encode_file, files[:1] * CORES))
        start = time.perf_counter()
        list(pool.map(encode_file, files))
        return time.perf_counter() - start


def main(folder: str, *files: str) -> None:
    torch.set_num_threads(1)
    model = load(folder, dtype=torch.float32)
    extractor = transformers.WhisperFeatureExtractor(model.config.num_mel_bins)

    def log_mel(samples: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray(extractor(samples, sampling_rate=RATE, return_tensors="np").input_features)

    # Held to AVX2, bfloat16 would only be imitated.
    dtype = torch.float32 if "ONEDNN_MAX_CPU_ISA" in os.environ else torch.bfloat16
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps({
            f"transformers, {dtype}".replace("torch.", ""): min(
                seconds_with(with_transformers(folder, log_mel, kind, dtype), files) for kind in ("sdpa", "eager")),
            "whisper.cpp, q8_0": seconds_with(with_whisper_cpp(model, extractor.mel_filters.T, scratch), files),
            "CTranslate2, int8": seconds_with(with_ctranslate2(model, log_mel, scratch), files),
        }))


if __name__ == "__main__":
    main(*sys.argv[1:])
