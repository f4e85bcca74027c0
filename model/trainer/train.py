"""Trains the context network on the output of `acress model tokens`, on one core."""

from __future__ import annotations

import argparse
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from data import Corpus
from muon import Muon
from network import WIDTH, Network, Vectors
from resume import resume

BATCH_TOKENS = 2048
BATCHES_PER_STEP = 3
MATRIX_RATE = 3e-3
VECTOR_RATE = 1.2e-2
COMMON = 256  # The commonest words are negatives at every step.
DRAWN = 512
RIVALS = 2  # Confusable neighbours that each word must beat.
RIVAL_WEIGHT = 2.0
NORMALISER_WEIGHT = 0.1  # Pulls log Z to zero, so that a dot product is a log probability.
TYPO_RATE = 0.007  # Typos planted in the context, so that one error does not condemn its neighbour.
UNKNOWN_RATE = 0.007
# Where the processor lacks bfloat16, it is fifty times slower than float32.
PRECISION = torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32


class SumOfOthers(torch.autograd.Function):
    """Sums exp(logit) over the negatives that are not the target, with no copy of the logits."""

    @staticmethod
    def forward(ctx: Any, logits: Tensor, targets: Tensor, negatives: Tensor) -> Tensor:
        ctx.terms = logits.detach().clamp_(-40, 40).exp_()
        rows = torch.nonzero(torch.isin(targets, negatives)).flatten()
        ordered, places = negatives.sort()
        ctx.terms[rows, places[torch.searchsorted(ordered, targets[rows])]] = 0
        total: Tensor = ctx.terms.sum(1).float()
        return total

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return ctx.terms.mul_(gradients[0].to(PRECISION)[:, None]), None, None


class Trainer:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.network = Network()
        self.vectors = Vectors(corpus.stems(), corpus.classes, corpus.frequency.log())
        self.neighbours, self.chances = corpus.neighbours()
        self.common = corpus.frequency.topk(COMMON).indices
        noise = corpus.frequency.pow(0.6).index_fill(0, self.common, 0)
        self.noise = noise / noise.sum()
        self.log_expected = (-torch.expm1(-DRAWN * self.noise)).log().index_fill(0, self.common, 0)

    def rivals(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """Neighbours of each word, and the log odds that the draw alone gives them against it."""
        chances = self.chances[words]
        slots = torch.searchsorted(chances.cumsum(1), torch.rand(len(words), RIVALS))
        slots.clamp_(max=chances.shape[1] - 1)
        rivals = self.neighbours[words].gather(1, slots)
        # The chance of the reverse draw, as if the word were among its rival's neighbours.
        weight = self.corpus.frequency.sqrt()
        total = weight[self.neighbours[:, 0]] / self.chances[:, 0]
        reverse = weight[words, None] / total[rivals].maximum(weight[words, None])
        return rivals, reverse.log() - chances.gather(1, slots).log()

    def backward(self, batches: list[Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the words touched, the gradient of their vectors, and the two losses."""
        targets = torch.cat([batch[1:-1, :, 0].flatten() for batch in batches])
        rivals, offsets = self.rivals(targets)
        luck = torch.rand(len(targets))
        classes = self.corpus.classes[targets]
        seen = torch.where((luck < TYPO_RATE) & (rivals[:, 0] > 0), rivals[:, 0], targets)
        seen = torch.where((luck > 1 - UNKNOWN_RATE) & (classes > 0), classes, seen)
        negatives = torch.cat([self.common, torch.multinomial(self.noise, DRAWN, replacement=True).unique()])
        rivalled = torch.nonzero(rivals[:, 0]).flatten()
        groups = [torch.zeros(1, dtype=torch.long), seen, targets, rivals[rivalled].flatten(), negatives]
        words, inverse = torch.cat(groups).unique(return_inverse=True)
        table = self.vectors.of(words).requires_grad_()
        rows = table.index_select(0, inverse).split([len(group) for group in groups])
        edge, inputs, right, near, far = rows

        with torch.autocast("cpu", torch.bfloat16, enabled=torch.bfloat16 == PRECISION):
            contexts = []
            sizes = [batch[1:-1, :, 0].numel() for batch in batches]
            for batch, vectors in zip(batches, inputs[:, :WIDTH].to(PRECISION).split(sizes), strict=True):
                ends = edge[:, :WIDTH].to(PRECISION).expand(1, batch.shape[1], WIDTH)
                sentence = torch.cat([ends, vectors.view(-1, batch.shape[1], WIDTH), ends])
                contexts.append(self.network(sentence, batch[:, :, 1]).flatten(0, 1))
            context = torch.cat(contexts)
            wrong = functional.linear(context, far[:, :WIDTH], far[:, WIDTH] - self.log_expected[negatives])
        context = functional.pad(context.float(), (0, 1), value=1.0)
        score = (context * right).sum(1)
        log_z = (score.exp() + SumOfOthers.apply(wrong, targets, negatives) + 1e-12).log()
        loss = (log_z - score).mean()
        rival_scores = (context.index_select(0, rivalled)[:, None] * near.view(-1, RIVALS, WIDTH + 1)).sum(2)
        rival_loss = functional.softplus(rival_scores + offsets[rivalled] - score[rivalled, None]).mean()
        total = loss + RIVAL_WEIGHT * rival_loss + NORMALISER_WEIGHT * log_z.square().mean()
        torch.autograd.backward(total)
        assert table.grad is not None
        return words, table.grad, torch.stack([loss, rival_loss]).detach()

    def save(self, path: Path) -> None:
        vectors = self.vectors.of(torch.arange(len(self.corpus.words)))
        torch.save({"words": self.corpus.words, "vectors": vectors, "network": self.network.state_dict()}, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", type=Path, help="the folder that `acress model tokens` wrote")
    parser.add_argument("checkpoint", type=Path, help="where to keep the weights")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="a network.bin to go on from")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(arguments.seed)

    trainer = Trainer(Corpus(arguments.tokens))
    if arguments.start:
        trainer.vectors.assign(resume(arguments.start, trainer.corpus.words, trainer.network))
    batches = trainer.corpus.batches(BATCH_TOKENS, np.random.default_rng(arguments.seed))
    parameters = dict(trainer.network.named_parameters())
    matrices = [parameters.pop(name) for name in list(parameters) if "weight" in name and "case" not in name]
    muon, adam = Muon(list(matrices), PRECISION), torch.optim.Adam(parameters.values())
    losses, start = [], time.monotonic()
    for step in range(1, arguments.steps + 1):
        pace = min(step / 50, 1, (arguments.steps + 1 - step) / arguments.steps)
        words, gradient, loss = trainer.backward([next(batches) for _ in range(BATCHES_PER_STEP)])
        trainer.vectors.step(words, gradient, pace * VECTOR_RATE)
        torch.nn.utils.clip_grad_norm_(trainer.network.parameters(), 1.0)
        muon.step(pace * MATRIX_RATE)
        adam.param_groups[0]["lr"] = pace * MATRIX_RATE
        adam.step()
        adam.zero_grad()
        losses.append(loss)
        if step % max(50, arguments.steps // 50) == 0 or step == arguments.steps:
            word_loss, rival_loss = torch.stack(losses).mean(0).tolist()
            print(f"step {step}: {word_loss:.3f} {rival_loss:.4f}, {time.monotonic() - start:.0f} s", flush=True)
            losses.clear()
            trainer.save(arguments.checkpoint)


if __name__ == "__main__":
    main()
