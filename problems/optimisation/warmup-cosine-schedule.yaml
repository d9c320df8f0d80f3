title: Warm-up and cosine decay
difficulty: easy
topic: Optimisation
minutes: 5-10
lesson: gradient-descent
statement: |
  Large models are seldom trained at one learning rate. The rate climbs from zero while the optimiser's statistics are
  still unreliable, and then glides down so that the weights can settle.

  Write $t$ for `step`, counted from 0, $W$ for `warmup_steps` and $T$ for `total_steps`. Return the rate

  $$\eta_t = \begin{cases} \eta_{\max} \cdot t / W & t < W \\ \eta_{\min} + \frac{1}{2} (\eta_{\max} - \eta_{\min}) \left(1 + \cos \left(\pi \frac{t - W}{T - W}\right)\right) & W \le t \le T \\ \eta_{\min} & t > T \end{cases}$$

  where $\eta_{\max}$ is `peak_lr` and $\eta_{\min}$ is `min_lr`. The warm-up starts from zero, not from `min_lr`. When
  $W = 0$ there is no warm-up, and step 0 runs at the peak.
constraints:
  - $0 \le W < T$ and $t \ge 0$.
  - $0 \le \eta_{\min} \le \eta_{\max}$.
hints:
  - Deal with the warm-up first and return early. Then you never divide by a `warmup_steps` of zero.
  - The fraction inside the cosine is your progress through the decay. Capping it at 1 covers the last case.
starter: |
  def warmup_cosine(step: int, warmup_steps: int, total_steps: int, peak_lr: float, min_lr: float = 0.0) -> float:
      """Return the learning rate at `step`."""
      ...
solution: |
  import math

  def warmup_cosine(step, warmup_steps, total_steps, peak_lr, min_lr=0.0):
      if step < warmup_steps:
          return peak_lr * step / warmup_steps
      progress = min(1.0, (step - warmup_steps) / (total_steps - warmup_steps))
      return min_lr + (peak_lr - min_lr) * (1 + math.cos(math.pi * progress)) / 2
numpy_solution: |
  import numpy as np

  def warmup_cosine(step, warmup_steps, total_steps, peak_lr, min_lr=0.0):
      if step < warmup_steps:
          return np.interp(step, [0, warmup_steps], [0, peak_lr])
      angle = np.interp(step, [warmup_steps, total_steps], [0, np.pi / 2])
      return min_lr + (peak_lr - min_lr) * np.cos(angle) ** 2
examples:
  - name: Warming up
    args: {step: 1, warmup_steps: 4, total_steps: 20, peak_lr: 0.2}
    expected: 0.05
    explanation: A quarter of the way through the warm-up, the rate is a quarter of the peak.
  - name: Halfway down
    args: {step: 12, warmup_steps: 4, total_steps: 20, peak_lr: 0.5, min_lr: 0.1}
    expected: 0.3
    explanation: Step 12 is 8 steps into a decay of 16. The cosine is 0, which puts the rate midway between 0.5 and 0.1.
tests:
  - {name: first step, args: {step: 0, warmup_steps: 10, total_steps: 100, peak_lr: 0.3, min_lr: 0.03}}
  - {name: last step of the warm-up, args: {step: 9, warmup_steps: 10, total_steps: 100, peak_lr: 0.3, min_lr: 0.03}}
  - {name: at the peak, args: {step: 10, warmup_steps: 10, total_steps: 100, peak_lr: 0.3, min_lr: 0.03}}
  - {name: early in the decay, args: {step: 25, warmup_steps: 10, total_steps: 100, peak_lr: 0.3, min_lr: 0.03}}
  - {name: late in the decay, args: {step: 93, warmup_steps: 10, total_steps: 100, peak_lr: 0.3}}
  - {name: at the end, args: {step: 100, warmup_steps: 10, total_steps: 100, peak_lr: 0.3, min_lr: 0.03}}
  - {name: past the end, args: {step: 160, warmup_steps: 10, total_steps: 100, peak_lr: 0.3, min_lr: 0.03}}
  - {name: no warm-up, args: {step: 0, warmup_steps: 0, total_steps: 50, peak_lr: 0.1}}
  - {name: one step of decay, args: {step: 6, warmup_steps: 5, total_steps: 6, peak_lr: 1.0, min_lr: 0.25}}
  - {name: flat after the warm-up, args: {step: 7, warmup_steps: 2, total_steps: 9, peak_lr: 0.01, min_lr: 0.01}}
  - {name: a long run, args: {step: 123456, warmup_steps: 2000, total_steps: 600000, peak_lr: 0.0006, min_lr: 6e-5}}
generate: |
  def generate(rng, size):
      warmup = rng.randint(0, size + 1)
      total = warmup + rng.randint(2, 2 * size + 2)
      return {
          "step": rng.randint(0, total + 2),
          "warmup_steps": warmup,
          "total_steps": total,
          "peak_lr": rng.choice([0.5, 1.0, 2.0]),
          **rng.choice([{}, {"min_lr": 0.1}, {"min_lr": 0.25}]),
      }
mistakes:
  - says: Past `total_steps` your cosine swings back up. Hold the rate at `min_lr`.
    replace: ["min(1.0, ", "min(math.inf, "]
  - says: The decay lasts `total_steps - warmup_steps` steps, not `total_steps`.
    replace: ["(total_steps - warmup_steps)", "total_steps"]
  - says: Your warm-up is one step ahead. Step 0 has a rate of zero.
    replace: ["peak_lr * step", "peak_lr * (step + 1)"]
  - says: Your curve starts above the peak. The cosine spans `peak_lr - min_lr`.
    replace: ["(peak_lr - min_lr)", "peak_lr"]
