"""BM25 alone, and plain MiniLM with FAISS: the raw message against each entry's title, symptom and answer."""

import bm25s
import faiss
import numpy as np


def by_bm25(suite):
    """For each case, the best score and the first three ids."""
    entries = suite.corpus.entries
    index = bm25s.BM25()
    index.index(_tokens([_text(entry) for entry in entries]), show_progress=False)
    for words in _tokens([case["text"] for case in suite.cases]):
        scores = index.get_scores(words) if words else np.zeros(len(entries))
        yield float(scores.max()), [entries[row].id for row in np.argsort(-scores)[:3]]


def by_embedding(suite, encoder):
    entries = suite.corpus.entries
    vectors = np.stack(encoder.encode_all([_text(entry) for entry in entries]))
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    scores, rows = index.search(np.stack(encoder.encode_all([case["text"] for case in suite.cases])), 3)
    for best, own in zip(scores[:, 0], rows, strict=True):
        yield float(best), [entries[row].id for row in own]


def _text(entry):
    return f"{entry.title}\n{entry.symptom}\n{entry.text}"


def _tokens(texts):
    return bm25s.tokenize(texts, return_ids=False, show_progress=False)
