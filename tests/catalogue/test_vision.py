import numpy as np
import pytest
from scipy import ndimage, optimize, signal
from scipy.spatial import distance
from sklearn.feature_extraction.image import extract_patches_2d

from tests.support.catalogue import assert_agrees, assert_close, finite_differences, inputs, solution


def correlate(image, filters, biases, stride=1, padding=0):
    padded = np.pad(image, [(0, 0), (padding, padding), (padding, padding)])
    maps = [signal.correlate(padded, kernels, "valid", "direct")[0, ::stride, ::stride] for kernels in filters]
    return maps + np.reshape(biases, (-1, 1, 1))


@pytest.mark.authority("max-pooling")
def test_max_pooling():
    def pooled(image, size, stride=None):
        peaks = ndimage.maximum_filter(image, size, origin=-(size // 2))
        return peaks[: 1 - size : stride or size, : 1 - size : stride or size]

    assert_agrees("max-pooling", pooled)


@pytest.mark.authority("image-patches")
def test_patches():
    def patches(image, patch):
        padded = np.pad(image, [(0, patch - 1), (0, patch - 1), (0, 0)])
        at_every_pixel = extract_patches_2d(padded, (patch, patch)).reshape(len(image), len(image[0]), -1)
        return np.concatenate(at_every_pixel[::patch, ::patch])

    assert_agrees("image-patches", patches)


@pytest.mark.authority("convolution-2d")
def test_convolution():
    assert_agrees("convolution-2d", correlate)


@pytest.mark.authority("im2col")
def test_im2col_rows_are_the_responses_to_single_taps():
    def responses(image, kernel, stride=1, dilation=1):
        taps = len(image) * kernel[0] * kernel[1]
        filters = np.zeros((taps, len(image), *((k - 1) * dilation + 1 for k in kernel)))
        filters[:, :, ::dilation, ::dilation] = np.eye(taps).reshape(taps, len(image), *kernel)
        return correlate(image, filters, 0, stride).reshape(taps, -1)

    assert_agrees("im2col", responses)


@pytest.mark.authority("convolution-backward")
def test_convolution_backward():
    def measured(image, filters, upstream, **options):
        at = {"image": image, "filters": filters, "biases": np.zeros(len(filters))}

        def loss_by(name):
            return lambda value: np.sum(correlate(**at | {name: value}, **options) * upstream)

        # The layer is linear in each argument, so a coarse step is exact.
        return tuple(finite_differences(loss_by(name), value, step=1) for name, value in at.items())

    assert_agrees("convolution-backward", measured)


@pytest.mark.authority("bilinear-resize")
def test_bilinear_resize():
    def zoomed(image, height, width, align_corners=False):
        factors = np.divide((height, width), np.shape(image))
        return ndimage.zoom(image, factors, float, order=1, mode="nearest", grid_mode=not align_corners)

    assert_agrees("bilinear-resize", zoomed)


@pytest.mark.authority("connected-components")
def test_connected_components():
    def labelled(mask, diagonal=False):
        return ndimage.label(mask, np.ones((3, 3)) if diagonal else None)[0]

    assert_agrees("connected-components", labelled)


@pytest.mark.authority("box-iou")
def test_iou_is_the_jaccard_index_of_the_covered_pixels():
    x, y = np.mgrid[-1:9, -1:9].reshape(2, -1)

    def covered(boxes):
        return [(x1 <= x) & (x < x2) & (y1 <= y) & (y < y2) for x1, y1, x2, y2 in boxes]

    assert_agrees("box-iou", lambda predicted, truth: 1 - distance.cdist(covered(predicted), covered(truth), "jaccard"))


@pytest.mark.authority("detection-matching")
def test_matching_is_as_cheap_as_the_best():
    for args in inputs("detection-matching"):
        cost = distance.cdist(args["true_boxes"], args["boxes"], "cityblock")
        cost -= np.transpose(args["probabilities"])[args["true_classes"]]
        objects, best = optimize.linear_sum_assignment(cost)
        chosen = solution("detection-matching")(**args)
        assert len(set(chosen)) == len(objects)
        assert_close(cost[objects, chosen].sum(), cost[objects, best].sum())
