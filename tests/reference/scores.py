"""Prints scores.json: what Hugging Face's `transformers` makes of a few wordings, in float32."""

import json

import torch
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM, AutoTokenizer

MASKED = ["distilbert/distilroberta-base", "answerdotai/ModernBERT-base"]
CAUSAL = ["HuggingFaceTB/SmolLM2-135M", "openai-community/gpt2"]
QUESTIONS = [
    ("After dinner we ate", ["desert", "dessert"], " and went home."),
    ("The function", ["deserializes", "desensitizes", "reads"], " the value from the file."),
]
FURTHER_TOKEN = -2.0


def log_probabilities(model, ids):
    return model(torch.tensor([ids])).logits[0].log_softmax(-1)


def masked(model, tokenizer, before, middle, after):
    total = FURTHER_TOKEN * (len(middle) - 1)
    for at, token in enumerate(middle):
        shown = middle[:at] + [tokenizer.mask_token_id] * (len(middle) - at)
        ids = [tokenizer.cls_token_id, *before, *shown, *after, tokenizer.sep_token_id]
        total += log_probabilities(model, ids)[1 + len(before) + at, token].item()
    return total


def causal(model, tokenizer, before, middle, after):
    ids = [tokenizer.bos_token_id, *before, *middle, *after]
    rows = log_probabilities(model, ids)
    return sum(rows[at - 1, ids[at]].item() for at in range(1 + len(before), len(ids)))


def references(name):
    kind, score = (AutoModelForMaskedLM, masked) if name in MASKED else (AutoModelForCausalLM, causal)
    model, tokenizer = kind.from_pretrained(name, dtype=torch.float32).eval(), AutoTokenizer.from_pretrained(name)
    for before, middles, after in QUESTIONS:
        texts = [before, after, *(f" {middle}" for middle in middles)]
        left, right, *words = tokenizer(texts, add_special_tokens=False)["input_ids"]
        scores = [round(score(model, tokenizer, left, word, right), 3) for word in words]
        yield {"model": name, "before": f"{before} ", "middles": middles, "after": after, "scores": scores}


if __name__ == "__main__":
    with torch.no_grad():
        print("[\n" + ",\n".join(json.dumps(row) for name in MASKED + CAUSAL for row in references(name)) + "\n]")
