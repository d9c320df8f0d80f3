import { dot } from "./street.js";

const KERNELS = {
  linear: dot,
  poly: (x, z, { gamma, degree }) => (gamma * dot(x, z)) ** degree,
  rbf: (x, z, { gamma }) => Math.exp(-gamma * ((x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2)),
  sigmoid: (x, z, { gamma }) => Math.tanh(gamma * dot(x, z)),
};

/** A fitted model's score at any place, from its support vectors. */
export function scoreOf(model, points, place) {
  const kernel = KERNELS[model.kernel];
  return model.support.reduce((sum, row, i) => sum + model.dual[i] * kernel(place, points[row], model), model.b);
}
