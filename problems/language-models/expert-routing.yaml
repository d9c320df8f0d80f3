title: Route tokens to experts
difficulty: medium
topic: Language models
minutes: 20-30
statement: |
  A mixture-of-experts layer has $E$ feed-forward networks and sends each token to only $k$ of them, so the model can grow
  without each token costing more. `logits[t][e]` is the router's liking for expert $e$ at token $t$.

  **Gates.** A token chooses its `k` experts with the highest logits, the lower index first among equals. Their gates are
  the softmax of **those `k` logits alone**, and its other gates are 0.

  **Capacity.** An expert serves only the first `capacity` tokens that choose it, in token order. For any later one, that gate
  becomes 0. The token gets no other expert in its place, and its remaining gates are **not** rescaled.

  **Balance.** Left alone, a router sends everything to a few favourites, so training adds the loss

  $$L = E \sum_e f_e \, P_e$$

  With $T$ tokens, $f_e$ is the fraction of all $T k$ choices that name expert $e$, **whether served or not**. $P_e$ is the mean
  over the tokens of that expert's probability under the softmax of **all** $E$ logits. An even spread gives $L = 1$.

  Return the pair `(gates, loss)`, with the gates in the shape of `logits`.
constraints:
  - There is at least one token. `k` is from 1 to $E$, and `capacity` is at least 1.
  - Logits can be as large as 1000 in size.
hints:
  - One count for each expert, of the tokens that have chosen it so far, serves both the capacity and $f_e$.
  - The softmax of the chosen logits equals their full probabilities, rescaled to add up to 1.
starter: |
  def route_tokens(logits: list[list[float]], k: int, capacity: int) -> tuple[list[list[float]], float]:
      """Return each token's gate for each expert, and the load-balancing loss."""
      ...
solution: |
  import math

  def route_tokens(logits, k, capacity):
      tokens, experts = len(logits), len(logits[0])
      demand, mean_probability = [0] * experts, [0.0] * experts
      gates = []
      for row in logits:
          powers = [math.exp(z - max(row)) for z in row]
          chosen = sorted(range(experts), key=lambda e: -row[e])[:k]
          gate = [0.0] * experts
          for e in chosen:
              demand[e] += 1
              if demand[e] <= capacity:
                  gate[e] = powers[e] / sum(powers[c] for c in chosen)
          gates.append(gate)
          for e, power in enumerate(powers):
              mean_probability[e] += power / sum(powers) / tokens
      return gates, experts * sum(count / (tokens * k) * p for count, p in zip(demand, mean_probability))
numpy_solution: |
  import numpy as np

  def route_tokens(logits, k, capacity):
      z = np.asarray(logits, dtype=float)
      P = np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))
      chosen = np.argsort(-z, axis=1, kind="stable").argsort(axis=1) < k
      gates = P * chosen / (P * chosen).sum(axis=1, keepdims=True)
      return gates * (chosen.cumsum(axis=0) <= capacity), z.shape[1] * chosen.mean(axis=0) @ P.mean(axis=0) / k
examples:
  - name: An even spread
    args: {logits: [[1.0, 0.0], [0.0, 1.0]], k: 1, capacity: 1}
    expected: [[[1.0, 0.0], [0.0, 1.0]], 1.0]
    explanation: A lone chosen expert has a gate of 1. Each $f_e$ and each $P_e$ is 0.5, so the loss is $2 (0.25 + 0.25)$.
  - name: An expert fills up
    args: {logits: [[0.0, 0.0, -1000.0], [0.0, -1000.0, 0.0]], k: 2, capacity: 1}
    expected: [[[0.5, 0.5, 0.0], [0.0, 0.0, 0.5]], 1.125]
    explanation: Both tokens choose expert 0, and the second is turned away. Both $f$ and $P$ are $(0.5, 0.25, 0.25)$, so the loss is $3 \cdot 0.375$.
  - name: Huge logits
    args: {logits: [[1000.0, 0.0], [-1000.0, 0.0]], k: 1, capacity: 2}
    expected: [[[1.0, 0.0], [0.0, 1.0]], 1.0]
    explanation: Each token is sure of a different expert. No float holds $e^{1000}$, so subtract each token's own largest logit in both softmaxes.
tests:
  - {name: one expert, args: {logits: [[2.0], [-1.0], [0.0]], k: 1, capacity: 2}, expected: [[[1.0], [1.0], [0.0]], 1.0]}
  - {name: all equal, args: {logits: [[3.0, 3.0, 3.0, 3.0]], k: 2, capacity: 1}, expected: [[[0.5, 0.5, 0.0, 0.0]], 1.0]}
  - {name: every expert chosen, args: {logits: [[0.0, 1.0, 2.0], [1.5, -1.0, 0.0]], k: 3, capacity: 9}}
  - {name: first come and not keenest, args: {logits: [[0.1, 0.0], [9.0, 0.0], [5.0, 0.0]], k: 1, capacity: 1}}
  - {name: a second choice takes the place, args: {logits: [[2.0, 1.0, 0.0], [0.0, 2.0, 1.0]], k: 2, capacity: 1}}
  - {name: large logits, args: {logits: [[1000.0, 999.0, 998.0], [-1000.0, -998.0, -999.0]], k: 2, capacity: 2}}
generate: |
  def generate(rng, size):
      tokens, experts = 2 + size // 3, rng.randint(3, 3 + size // 5)
      logits = [[float(rng.randint(-2, 3)) for _ in range(experts)] for _ in range(tokens)]
      return {"logits": logits, "k": rng.randint(1, experts - 1), "capacity": rng.randint(1, tokens)}
mistakes:
  - says: Your gates come from the softmax of all the logits. Take it over the chosen experts alone.
    replace: ["sum(powers[c] for c in chosen)", "sum(powers)"]
  - says: Your $f_e$ counts only the tokens that were served. Count every choice, so that an overfull expert is penalised.
    replace: ["count / (tokens * k)", "min(count, capacity) / (tokens * k)"]
  - says: You divided each expert's count by the number of tokens. There are `k` choices for each token.
    replace: ["(tokens * k)", "tokens"]
