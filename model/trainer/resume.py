"""Reads `network.bin` back, so that training can go on from a finished model."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor

from export import BIAS, GROUP, PANEL
from network import CASES, WIDTH, Network


def sections(file: bytes) -> Iterator[bytearray]:
    (count,) = struct.unpack_from("<I", file, 28)
    end = 32 + 4 * count
    for length in struct.unpack_from(f"<{count}I", file, 32):
        start = end + -end % 64
        end = start + length
        yield bytearray(file[start:end])


def resume(path: Path, words: list[str], network: Network) -> Tensor:
    """Loads the weights into `network`, and returns the word vectors."""
    parts = sections(path.read_bytes())

    def read(kind: torch.dtype = torch.float32) -> Tensor:
        return torch.frombuffer(next(parts), dtype=kind).float()

    def matrix() -> Tensor:
        panels, scales = read(torch.uint8) - BIAS, read()
        rows = panels.view(len(scales) // PANEL, -1, PANEL, GROUP).transpose(1, 2)
        return rows.reshape(len(scales), -1) * scales[:, None]

    _, keys, _, _ = (next(parts) for _ in range(4))
    if keys != "".join(words).encode():
        raise SystemExit(f"{path} was trained on the tokens of another text")
    values, scalars = read(torch.int8).view(-1, WIDTH), read().view(-1, 2)
    weights = {"case.weight": read().view(CASES, WIDTH)}
    for side in ("before", "after"):
        weights |= {f"{side}.weight_ih_l0": matrix(), f"{side}.bias_ih_l0": read(), f"{side}.weight_hh_l0": matrix()}
        weights[f"{side}.bias_hh_l0"] = torch.zeros_like(weights[f"{side}.bias_ih_l0"])
    for layer in ("hidden", "output"):
        weights |= {f"{layer}.weight": matrix(), f"{layer}.bias": read()}
    network.load_state_dict(weights)
    return torch.cat([values * scalars[:, :1], scalars[:, 1:]], 1)
