"""The linear algebra solutions, beside NumPy, SciPy and scikit-learn."""

import math

import numpy as np
import pytest
import scipy.linalg
import scipy.sparse
import scipy.sparse.linalg
from sklearn.metrics.pairwise import cosine_similarity

from tests.support.catalogue import assert_agrees, assert_close, inputs, solution


@pytest.mark.authority("vector-norm")
def test_vector_norm():
    assert_agrees("vector-norm", lambda x, p=2: np.linalg.norm(x, p))


@pytest.mark.authority("matrix-product")
def test_matrix_product():
    assert_agrees("matrix-product", lambda A, B: np.matmul(A, B))


@pytest.mark.authority("cosine-similarity-matrix")
def test_cosine_similarities():
    assert_agrees("cosine-similarity-matrix", lambda queries, documents: cosine_similarity(queries, documents))


@pytest.mark.authority("sparse-product")
def test_sparse_product():
    def matrix(triples):
        rows, columns, values = zip(*triples, strict=True)
        return scipy.sparse.csr_array((values, (rows, columns)), shape=(10, 10))

    for args in inputs("sparse-product"):
        expected = np.transpose(scipy.sparse.find(matrix(args["A"]) @ matrix(args["B"]))).tolist()
        assert sorted(solution("sparse-product")(**args)) == sorted(expected)


@pytest.mark.authority("back-substitution")
def test_back_substitution():
    assert_agrees("back-substitution", lambda U, b: scipy.linalg.solve_triangular(U, b))


@pytest.mark.authority("gaussian-elimination")
def test_gaussian_elimination():
    assert_agrees("gaussian-elimination", lambda A, b: np.linalg.solve(A, b))


@pytest.mark.authority("determinant")
def test_determinant():
    assert_agrees("determinant", lambda A: np.linalg.det(A))


@pytest.mark.authority("matrix-inverse")
def test_matrix_inverse():
    assert_agrees("matrix-inverse", lambda A: np.linalg.inv(A))


@pytest.mark.authority("gram-schmidt")
def test_gram_schmidt():
    def by_qr(vectors):
        ranks = [np.linalg.matrix_rank(vectors[: count + 1]) for count in range(len(vectors))]
        Q, R = np.linalg.qr(np.array(vectors)[np.diff(ranks, prepend=0) > 0].T)
        return (Q * np.sign(R.diagonal())).T

    assert_agrees("gram-schmidt", by_qr)


@pytest.mark.authority("cholesky-decomposition")
def test_cholesky():
    assert_agrees("cholesky-decomposition", lambda A: np.linalg.cholesky(A))


@pytest.mark.authority("least-squares")
def test_least_squares():
    def by_lstsq(A, b, weights=1):
        root = np.sqrt(np.broadcast_to(weights, len(b)))
        x, error, *_ = np.linalg.lstsq(root[:, None] * A, root * b)
        return x, error.item()

    assert_agrees("least-squares", by_lstsq)


@pytest.mark.authority("power-iteration")
def test_power_iteration_reaches_the_dominant_eigenvector():
    for args in inputs("power-iteration"):
        # Squaring makes the eigenvalues positive, and the added diagonal parts any that were equal in magnitude.
        A = np.linalg.matrix_power(args["A"], 2) + np.diag(np.linspace(0, 5, len(args["A"])))
        values, vectors = np.linalg.eigh(A)
        steps = math.ceil(math.log(1e-10) / math.log(values[-2] / values[-1]))
        start = np.random.default_rng(0).normal(size=len(A)).tolist()
        value, vector = solution("power-iteration")(A.tolist(), start, steps)
        assert_close((value, np.abs(vectors[:, -1] @ vector)), (values[-1], 1))


@pytest.mark.authority("qr-decomposition")
def test_qr_decomposition():
    for args in inputs("qr-decomposition"):
        Q, R = map(np.array, solution("qr-decomposition")(**args))
        assert_close((Q @ R, Q.T @ Q), (args["A"], np.eye(len(Q))))
        assert_close(np.abs(R), np.abs(scipy.linalg.qr(args["A"])[1]))


@pytest.mark.authority("conjugate-gradient")
def test_conjugate_gradient():
    def by_scipy(A, b, start, steps):
        return scipy.sparse.linalg.cg(np.array(A), b, np.array(start), rtol=0, atol=1e-10, maxiter=steps)[0]

    assert_agrees("conjugate-gradient", by_scipy)


@pytest.mark.authority("low-rank-approximation")
def test_low_rank_approximation():
    def by_svd(A, k):
        U, values, Vt = np.linalg.svd(A)
        return U[:, :k] * values[:k] @ Vt[:k]

    assert_agrees("low-rank-approximation", by_svd, atol=1e-8)
