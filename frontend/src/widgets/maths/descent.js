export const SETTLED_LOSS = 0.001;

/** The four stages for the model ŷ = θx on one example, with squared error, and where the update leads. */
export function descend(theta, { x, y }, rate) {
  const prediction = theta * x;
  const gradient = 2 * x * (prediction - y);
  return { theta, prediction, loss: (prediction - y) ** 2, gradient, next: theta - rate * gradient };
}
