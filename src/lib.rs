//! Acress finds misspelled words, real ones included, with a noisy channel and language models.
