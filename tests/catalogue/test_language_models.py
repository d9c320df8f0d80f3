"""The language model solutions, beside scikit-learn, SciPy, NLTK, bm25s, ONNX and finite differences."""

import itertools

import bm25s
import numpy as np
import onnx
import pytest
from nltk.lm import KneserNeyInterpolated, Lidstone
from nltk.translate.bleu_score import sentence_bleu
from nltk.util import everygrams
from onnx.reference import ReferenceEvaluator
from scipy.special import logsumexp, softmax
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import log_loss

from tests.support.catalogue import assert_agrees, assert_close, finite_differences, inputs, solution


def operator(name, *arguments, **attributes):
    """The result of one standard ONNX operator. Attributes are stored in single precision."""
    feeds = {f"input{index}": np.asarray(argument) for index, argument in enumerate(arguments)}
    node = onnx.helper.make_node(name, list(feeds), ["result"], **attributes)
    return ReferenceEvaluator(node).run(None, feeds)[0]


def attention(Q, K, V, *mask, heads=1, causal=False):
    """ONNX's attention for one sequence, whose heads lie side by side."""
    batches = np.array([Q], dtype=float), np.array([K], dtype=float), np.array([V], dtype=float)
    return operator("Attention", *batches, *mask, q_num_heads=heads, kv_num_heads=heads, is_causal=int(causal))[0]


def rms_norm(X, gain, eps=1e-6):
    """ONNX normalises in single precision, so what is built on this needs a looser tolerance."""
    return operator("RMSNormalization", X, gain, epsilon=eps)


def fitted(model, text):
    model.fit([everygrams(text, max_len=model.order)], vocabulary_text=text)
    return model


@pytest.mark.authority("tf-idf")
def test_tf_idf():
    assert_agrees("tf-idf", lambda documents: TfidfVectorizer(analyzer=list).fit_transform(documents).toarray())


@pytest.mark.authority("bm25")
def test_bm25():
    def authority(documents, query, k1=1.5, b=0.75):
        index = bm25s.BM25(k1=k1, b=b, method="atire", idf_method="lucene", dtype="float64")
        index.index(documents, show_progress=False)
        return index.get_scores(query)

    assert_agrees("bm25", authority)


@pytest.mark.authority("ngram-next-token")
def test_ngram_probabilities():
    def authority(text, context, k=1.0):
        model = fitted(Lidstone(k, len(context) + 1), text)
        scores = {token: model.score(token, context) for token in text}
        # NLTK keeps a share for the unknown token, which this vocabulary does not have.
        return {token: score / sum(scores.values()) for token, score in scores.items()}

    assert_agrees("ngram-next-token", authority)


@pytest.mark.authority("kneser-ney")
def test_kneser_ney():
    for args in inputs("kneser-ney"):
        # NLTK's weights add up to 1 only if the opening n-gram also occurs with something before it.
        args["text"] *= 2
        model = fitted(KneserNeyInterpolated(len(args["context"]) + 1, args.get("discount", 0.75)), args["text"])
        assert_close(solution("kneser-ney")(**args), model.score(args["word"], args["context"]))


@pytest.mark.authority("perplexity")
def test_perplexity():
    def authority(logits, tokens):
        targets, predicted = np.array(tokens[1:]), softmax(logits[:-1], axis=1)
        return np.exp(log_loss(targets[targets >= 0], predicted[targets >= 0], labels=range(predicted.shape[1])))

    assert_agrees("perplexity", authority)


@pytest.mark.authority("bleu")
@pytest.mark.filterwarnings(r"ignore:\s*The hypothesis contains 0 counts")
def test_bleu():
    def authority(candidate, references, max_n=4):
        return sentence_bleu(references, candidate, [1 / max_n] * max_n)

    assert_agrees("bleu", authority)


@pytest.mark.authority("rms-norm")
def test_rms_norm():
    assert_agrees("rms-norm", rms_norm)


@pytest.mark.authority("causal-attention")
def test_causal_attention():
    def authority(Q, K, V):
        return attention(Q, K, V, causal=True), attention(Q, K, np.eye(len(K)), causal=True)

    assert_agrees("causal-attention", authority)


@pytest.mark.authority("multi-head-attention")
def test_multi_head_attention():
    def authority(X, Wq, Wk, Wv, Wo, heads, mask):
        visible = np.tile(np.equal(mask, 1), (len(X), 1))
        return attention(np.dot(X, Wq), np.dot(X, Wk), np.dot(X, Wv), visible, heads=heads) @ Wo

    assert_agrees("multi-head-attention", authority)


@pytest.mark.authority("grouped-query-attention")
def test_grouped_query_attention():
    def authority(Q, K, V):
        earlier = len(K[0]) - len(Q[0])
        every_query = np.pad(Q, [(0, 0), (earlier, 0), (0, 0)])
        return operator("Attention", [every_query], [K], [V], is_causal=1)[0, :, earlier:]

    assert_agrees("grouped-query-attention", authority)


@pytest.mark.authority("rotary-embeddings")
def test_rotary_embeddings():
    def authority(X, positions, interleaved, base=10000.0):
        angles = np.outer(positions, np.logspace(0, -1, len(X[0]) // 2, endpoint=False, base=base))
        turns = [np.cos(angles)], [np.sin(angles)]
        return operator("RotaryEmbedding", [[X]], *turns, interleaved=int(interleaved))[0, 0]

    assert_agrees("rotary-embeddings", authority)


@pytest.mark.authority("attention-backward")
def test_attention_backward():
    def slopes(Q, K, V, dO, causal=False):
        hidden = np.triu(np.full((len(Q), len(K)), -np.inf), 1) if causal else 0

        def loss(Q, K, V):
            return np.sum(softmax(np.inner(Q, K) / np.sqrt(len(K[0])) + hidden, axis=1) @ V * dO)

        return (
            finite_differences(lambda at: loss(at, K, V), Q),
            finite_differences(lambda at: loss(Q, at, V), K),
            finite_differences(lambda at: loss(Q, K, at), V),
        )

    assert_agrees("attention-backward", slopes, atol=1e-7)


@pytest.mark.authority("transformer-block")
def test_transformer_block():
    def authority(X, params, heads, eps=1e-6):
        N = rms_norm(X, params["gain1"], eps)
        H = X + attention(N @ params["Wq"], N @ params["Wk"], N @ params["Wv"], heads=heads, causal=True) @ params["Wo"]
        N = rms_norm(H, params["gain2"], eps)
        return H + (operator("Swish", N @ params["Wgate"], alpha=1.0) * (N @ params["Wup"])) @ params["Wdown"]

    assert_agrees("transformer-block", authority, atol=1e-5)


@pytest.mark.authority("kv-cache")
@pytest.mark.parametrize(("window", "sinks"), [(1, 0), (3, 0), (2, 2), (9, 1)])
def test_a_cache_gives_what_masked_attention_over_the_whole_text_does(window, sinks):
    Q, K, V = np.random.default_rng(window).normal(size=(3, 8, 4))
    cache, outputs = solution("kv-cache")(window, sinks), []
    for query, key, value in zip(Q, K, V, strict=True):
        cache.append([key], [value])
        outputs.append(cache.attend(query))
    i, j = np.indices((8, 8))
    assert_close(outputs, attention(Q, K, V, (j <= i) & ((j < sinks) | (j > i - window))))


@pytest.mark.authority("online-softmax")
@pytest.mark.parametrize("blocks", [1, 2, 5, 12])
def test_absorbing_blocks_gives_the_softmax_of_them_all(blocks):
    rng = np.random.default_rng(blocks)
    scores, values = 1000 + rng.normal(scale=3, size=12), rng.normal(size=(12, 3))
    scores[[0, 7]] = -np.inf
    state = -np.inf, 0.0, [0.0] * 3
    for block in np.array_split(range(12), blocks):
        state = solution("online-softmax")(state, scores[block].tolist(), values[block].tolist())
    assert_close(state, (scores.max(), np.exp(logsumexp(scores) - scores.max()), softmax(scores) @ values))


@pytest.mark.authority("lora-gradients")
def test_lora_gradients():
    solve = solution("lora-gradients")

    def slopes(X, W, A, B, alpha, dY):
        def loss(A, B):
            return np.vdot(solve(X, W, A, B, alpha, dY)[0], dY)

        return finite_differences(lambda at: loss(at, B), A), finite_differences(lambda at: loss(A, at), B)

    for args in inputs("lora-gradients"):
        assert_close(solve(**args)[1:], slopes(**args), atol=1e-6)


@pytest.mark.authority("absmax-quantisation")
def test_quantisation_codes():
    for args in inputs("absmax-quantisation"):
        codes, scales = solution("absmax-quantisation")(**args)
        settings = {"axis": 0, "block_size": args["block_size"], "output_dtype": onnx.TensorProto.INT8}
        assert_close(codes, operator("QuantizeLinear", args["weights"], scales, **settings))
        assert max(map(abs, codes)) == 2 ** (args.get("bits", 8) - 1) - 1


def test_a_beam_wide_enough_for_everything_finds_the_best_sequence():
    def best_score(table, start, stop, max_length):
        whole = itertools.product(range(len(table)), repeat=max_length)
        paths = {(start, *(tokens[: tokens.index(stop) + 1] if stop in tokens else tokens)) for tokens in whole}
        return max(sum(table[a][b] for a, b in itertools.pairwise(path)) / (len(path) - 1) for path in paths)

    for args in inputs("beam-search"):
        del args["width"]
        args["max_length"] = min(args["max_length"], 4)
        assert solution("beam-search")(**args, width=1000)[1] == best_score(**args)


def test_speculative_decoding_has_the_large_models_distribution():
    solve, q, p = solution("speculative-decoding"), [0.5, 0.25, 0.25, 0.0], [0.125, 0.375, 0.125, 0.375]
    draws = np.arange(0.5, 8) / 8
    firsts = [solve([x], [q], [p, p], [u], v)[0] for x, u, v in itertools.product([0, 0, 1, 2], draws, draws)]
    assert_close(np.bincount(firsts) / len(firsts), p)
