"""The context network: it predicts each word of a sentence from the words on both sides."""

from __future__ import annotations

import torch
from torch import Tensor, nn

WIDTH = 128
STATE = 256
HIDDEN = 512
CASES = 4


class Network(nn.Module):
    """Everything but the word vectors, which `Vectors` keeps."""

    def __init__(self) -> None:
        super().__init__()
        self.case = nn.Embedding(CASES, WIDTH)
        self.before = nn.LSTM(WIDTH, STATE)
        self.after = nn.LSTM(WIDTH, STATE)
        self.hidden = nn.Linear(2 * STATE, HIDDEN)
        self.output = nn.Linear(HIDDEN, WIDTH)
        nn.init.zeros_(self.case.weight)

    def forward(self, vectors: Tensor, cases: Tensor) -> Tensor:
        """Takes [length + 2, batch] tokens with an edge at each end; gives [length, batch] contexts."""
        inputs = (vectors + self.case(cases)).to(vectors.dtype)
        before, _ = self.before(inputs[:-2])
        after, _ = self.after(inputs[2:].flip(0))
        around = torch.cat([before, after.flip(0)], dim=-1)
        contexts: Tensor = self.output(torch.relu(self.hidden(around)))
        return contexts


class Rows:
    """A table of which each step touches few rows, trained by Adam with one variance a row."""

    DECAY = 0.995

    def __init__(self, values: Tensor) -> None:
        self.values = values
        self.variance = torch.zeros(len(values))
        self.weight = torch.zeros(len(values))

    def step(self, rows: Tensor, gradient: Tensor, rate: float) -> None:
        rows, inverse = rows.unique(return_inverse=True)
        gradient = torch.zeros(len(rows), gradient.shape[1]).index_add_(0, inverse, gradient)
        self.variance[rows] = self.variance[rows].lerp(gradient.square().mean(1), 1 - self.DECAY)
        self.weight[rows] = self.weight[rows] * self.DECAY + (1 - self.DECAY)
        deviation = (self.variance[rows] / self.weight[rows]).sqrt() + 1e-7
        self.values.index_add_(0, rows, gradient.mul_((-rate / deviation)[:, None]))


class Vectors:
    """One vector a word, for input and output alike, with its bias as the last column.

    A vector is the sum of the word's own, its stem's and its class's, so that a rare word starts
    from what its relatives have taught.
    """

    def __init__(self, stems: Tensor, classes: Tensor, log_frequency: Tensor) -> None:
        size = len(stems)
        self.log_frequency = log_frequency
        self.parts = [
            (torch.arange(size), Rows(0.05 * torch.randn(size, WIDTH + 1)), 1.0),
            (stems, Rows(torch.zeros(size, WIDTH + 1)), 0.6),
            (classes, Rows(torch.zeros(int(classes.max()) + 1, WIDTH + 1)), 0.2),
        ]

    def of(self, words: Tensor) -> Tensor:
        total = torch.zeros(len(words), WIDTH + 1)
        for index, rows, _ in self.parts:
            total += rows.values.index_select(0, index[words])
        total[:, WIDTH] += self.log_frequency[words]
        return total

    def assign(self, vectors: Tensor) -> None:
        _, own, _ = self.parts[0]
        own.values += vectors - self.of(torch.arange(len(vectors)))

    def step(self, words: Tensor, gradient: Tensor, rate: float) -> None:
        for index, rows, share in self.parts:
            rows.step(index[words], gradient, rate * share)
