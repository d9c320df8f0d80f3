import { isClear } from "./street.js";

export const PASSES = 3;
const SIGNS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

/** Runs the stepping search, and returns one frame for each size of weight that it tries. */
export function search(points) {
  const largest = Math.max(...points.flatMap(([x1, x2]) => [Math.abs(x1), Math.abs(x2)]));
  const frames = [];
  let [top, step, best, candidates, checks] = [10 * largest, largest / 10, null, 0, 0];

  for (let pass = 1; pass <= PASSES; pass++) {
    const biasSteps = Math.round(largest / step);
    for (let k = Math.round(top / step); k > 0; k--) {
      const size = k * step;
      const tried = SIGNS.map((signs) => {
        const candidate = { w: signs.map((sign) => sign * size), b: 0 };
        let feasible = false;
        for (let j = -biasSteps; j <= biasSteps; j++) {
          candidate.b = j * 5 * step;
          const violator = points.findIndex((point) => !isClear(candidate, point));
          candidates += 1;
          checks += violator < 0 ? points.length : violator + 1;
          if (violator < 0) [best, feasible] = [{ ...candidate }, true];
        }
        return { w: candidate.w, feasible };
      });
      frames.push({ pass, top, step, size, tried, best, candidates, checks, endsPass: k === 1 });
    }
    if (!best) break;
    [top, step] = [Math.abs(best.w[0]) + 2 * step, step / 10];
  }
  return frames;
}
