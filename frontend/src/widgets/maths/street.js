// A point is [x1, x2, label], and a street is { w, b }, with kerbs where w·x + b is 1 and -1.
const ROUNDING = 1e-9;

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
export const norm = (w) => Math.hypot(w[0], w[1]);
export const widthOf = ({ w }) => 2 / norm(w);
export const marginOf = ({ w, b }, point) => point[2] * (dot(w, point) + b);
export const isClear = (street, point) => marginOf(street, point) >= 1 - ROUNDING;
export const isOnKerb = (street, point) => Math.abs(marginOf(street, point) - 1) < 1e-6;
export const ofClass = (points, label) => points.filter((point) => point[2] === label);

const scaled = ({ w, b }, factor) => ({ w: w.map((value) => value * factor), b: b * factor });

/** The line through two places, turned to suit most points, and widened until a kerb touches one (if none is astray). */
export function streetThrough([ax, ay], [bx, by], points) {
  const w = [ay - by, bx - ax];
  const drawn = { w, b: -dot(w, [ax, ay]) };
  const strays = (line) => points.filter((point) => marginOf(line, point) <= 0);
  const line = strays(drawn).length * 2 > points.length ? scaled(drawn, -1) : drawn;
  const nearest = Math.min(...points.map((point) => marginOf(line, point)));
  return { ...(nearest > 0 ? scaled(line, 1 / nearest) : line), astray: strays(line) };
}

/** Exact: in the plane, the best street is square to a pair from opposite classes, or parallel to a pair from one. */
export function widestStreet(points) {
  const streets = points.flatMap((p) =>
    points.flatMap((q) => {
      const w = p[2] === q[2] ? [p[1] - q[1], q[0] - p[0]] : [p[0] - q[0], p[1] - q[1]];
      const high = Math.min(...ofClass(points, 1).map((point) => dot(w, point)));
      const low = Math.max(...ofClass(points, -1).map((point) => dot(w, point)));
      return high > low ? [scaled({ w, b: -(high + low) / 2 }, 2 / (high - low))] : [];
    }),
  );
  return streets.reduce((best, street) => (norm(street.w) < norm(best.w) ? street : best));
}

/** The weights within `reach` of zero for which some bias is feasible, as a polygon. */
export function feasibleWeights(points, reach) {
  let polygon = [
    [-reach, -reach],
    [reach, -reach],
    [reach, reach],
    [-reach, reach],
  ];
  for (const p of ofClass(points, 1)) {
    for (const q of ofClass(points, -1)) {
      const room = (w) => dot(w, p) - dot(w, q) - 2;
      polygon = polygon.flatMap((from, index, corners) => {
        const to = corners[(index + 1) % corners.length];
        const share = room(from) / (room(from) - room(to));
        const crossing = from.map((value, axis) => value + share * (to[axis] - value));
        return [room(from) >= 0 && from, room(from) >= 0 !== room(to) >= 0 && crossing].filter(Boolean);
      });
    }
  }
  return polygon;
}
