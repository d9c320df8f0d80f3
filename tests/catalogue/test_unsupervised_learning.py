import numpy as np
import pytest
from scipy import linalg, signal
from scipy.cluster import hierarchy
from scipy.sparse import csgraph
from sklearn import cluster, decomposition, mixture

from tests.support.catalogue import assert_agrees, assert_close, inputs, solution

# These problems ask for a fixed number of steps.
pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


@pytest.mark.authority("mean-shift")
def test_mean_shift():
    def peak(X, start, radius):
        return cluster.MeanShift(bandwidth=radius, seeds=[start]).fit(X).cluster_centers_[0]

    assert_agrees("mean-shift", peak)


@pytest.mark.authority("k-means")
def test_k_means():
    def fitted(X, centres, rounds):
        model = cluster.KMeans(len(centres), init=centres, max_iter=rounds, tol=0).fit(X)
        return model.cluster_centers_, model.labels_, model.inertia_

    assert_agrees("k-means", fitted)


@pytest.mark.authority("k-means-plus-plus")
def test_seeding_from_the_same_draws():
    for seed, args in enumerate(inputs("k-means-plus-plus")):
        draws = np.random.RandomState(seed).random_sample(len(args["draws"]))
        _, picked = cluster.kmeans_plusplus(np.array(args["X"]), len(draws), random_state=seed, n_local_trials=1)
        assert solution("k-means-plus-plus")(args["X"], draws) == list(picked)


@pytest.mark.authority("agglomerative-clustering")
def test_agglomerative_clustering():
    for args in inputs("agglomerative-clustering"):
        actual = solution("agglomerative-clustering")(**args)
        expected = hierarchy.fcluster(hierarchy.linkage(args["X"], args["linkage"]), args["k"], "maxclust")
        assert np.array_equal(np.equal.outer(actual, actual), np.equal.outer(expected, expected))


@pytest.mark.authority("dbscan")
def test_dbscan():
    assert_agrees("dbscan", lambda X, radius, min_points: cluster.dbscan(X, radius, min_samples=min_points)[1])


@pytest.mark.authority("gaussian-mixture-em")
def test_em_step():
    def fitted(X, weights, means, variances, eps=1e-6):
        start = {"weights_init": weights, "means_init": means, "precisions_init": 1 / np.array(variances)}
        model = mixture.GaussianMixture(len(weights), covariance_type="diag", reg_covar=eps, max_iter=1, **start).fit(X)
        return model.weights_, model.means_, model.covariances_

    assert_agrees("gaussian-mixture-em", fitted)


@pytest.mark.authority("pagerank")
def test_pagerank_is_the_surfers_leading_eigenvector():
    def eigenvector(links, damping=0.85):
        n = len(links)
        follow = [np.bincount(targets, minlength=n) / len(targets) if targets else np.ones(n) / n for targets in links]
        values, vectors = linalg.eig(damping * np.transpose(follow) + (1 - damping) / n)
        leading = vectors[:, values.real.argmax()].real
        return leading / leading.sum()

    assert_agrees("pagerank", eigenvector)


@pytest.mark.authority("non-negative-matrix-factorisation")
def test_nmf():
    def factors(V, W, H, steps):
        return decomposition.non_negative_factorization(
            *map(np.array, (V, W, H)), len(H), init="custom", solver="mu", max_iter=steps, tol=0
        )[:2]

    assert_agrees("non-negative-matrix-factorisation", factors)


@pytest.mark.authority("principal-components")
def test_principal_components():
    for args in inputs("principal-components"):
        actual = solution("principal-components")(**args)
        expected = decomposition.PCA(args["k"]).fit(args["X"]).components_
        assert_close(actual, expected * np.sign(np.sum(expected * actual, axis=1, keepdims=True)), atol=1e-7)


@pytest.mark.authority("viterbi-decoding")
def test_viterbi_finds_a_shortest_path_through_the_trellis():
    for args in inputs("viterbi-decoding"):
        first, *later = np.transpose(args["emission"])[args["observations"]]
        moves = linalg.block_diag(args["start"] * first, *(args["transition"] * evidence for evidence in later))
        # Node 0 is the source, and each step's states follow. A weight of 0 is no edge.
        trellis = np.pad(-np.log(np.where(moves > 0, moves, 1)), [(0, len(first)), (1, 0)])
        shortest = csgraph.dijkstra(trellis, indices=0)[-len(first) :].min()
        path, log_probability = solution("viterbi-decoding")(**args)
        nodes = [0, *(1 + step * len(first) + state for step, state in enumerate(path))]
        assert_close([-log_probability, trellis[nodes[:-1], nodes[1:]].sum()], [shortest, shortest])


@pytest.mark.authority("kalman-filter")
def test_kalman_filter_in_the_steady_state_of_the_riccati_equation():
    readings = [1.0, -2.0, 0.5, 3.0]
    for args in inputs("kalman-filter"):
        F, Q, h, r = (np.array(args[name]) for name in "FQhr")
        if np.linalg.matrix_rank([h @ np.linalg.matrix_power(F, k) for k in range(len(h))]) < len(h):
            continue  # a state that the sensor cannot see need never settle
        predicted = linalg.solve_discrete_are(F.T, h[:, None], Q, r)
        P = linalg.inv(linalg.inv(predicted) + np.outer(h, h) / r)
        gain = (P @ h / r)[:, None]
        step = F - gain * (h @ F)
        _, means, _ = signal.dlsim((step, gain, step, gain, 1), readings, x0=args["x"])
        assert_close(solution("kalman-filter")(**args | {"readings": readings, "P": P}), (means, P))
