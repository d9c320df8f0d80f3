title: First-visit Monte Carlo values
difficulty: medium
topic: Reinforcement learning
minutes: 15-20
statement: |
  The **value** of a state is the return that an agent can expect from it. With no model of the world you can still
  estimate it: play whole episodes, and average what really followed.

  An episode is a list of `[state, reward]` steps, where the reward is earned on leaving that state. The return from step
  $t$ is $G_t = r_t + \gamma r_{t+1} + \gamma^2 r_{t+2} + \cdots$, up to the end of that episode.

  An agent may pass through a state several times in one episode. Those returns overlap, so they are not independent
  samples. The **first-visit** estimate therefore keeps one from each episode, the return from the earliest step in that
  state:

  $$V(s) = \frac{1}{|E_s|} \sum_{e \in E_s} G_{\text{first}(s, e)}$$

  Here $E_s$ holds the episodes that visit $s$. Return the values of states `0` to `n_states - 1`, with 0 for a state that no
  episode visits.
constraints:
  - There may be no episodes, and an episode may be empty.
  - "`gamma` is between 0 and 1, inclusive."
hints:
  - Returns are easiest to build from the end of an episode, with $G_t = r_t + \gamma G_{t+1}$.
  - Going backwards, the first visit is the last one that you meet. Store the returns in a dict and let them overwrite each other.
starter: |
  def first_visit_values(episodes: list[list[list]], n_states: int, gamma: float) -> list[float]:
      """Return each state's mean return from its first visit in each episode."""
      ...
solution: |
  def first_visit_values(episodes, n_states, gamma):
      samples = [[] for _ in range(n_states)]
      for episode in episodes:
          first = {}
          future = 0.0
          for state, reward in reversed(episode):
              future = reward + gamma * future
              first[state] = future
          for state, value in first.items():
              samples[state].append(value)
      return [sum(seen) / len(seen) if seen else 0.0 for seen in samples]
numpy_solution: |
  import numpy as np

  def first_visit_values(episodes, n_states, gamma):
      totals, counts = np.zeros((2, n_states))
      for episode in filter(None, episodes):
          states, rewards = np.asarray(episode, dtype=float).T
          visited, starts = np.unique(states.astype(int), return_index=True)
          totals[visited] += [rewards[t:] @ gamma ** np.arange(len(rewards) - t) for t in starts]
          counts[visited] += 1
      return totals / np.maximum(counts, 1)
examples:
  - name: A state seen twice
    args: {episodes: [[[0, 1.0], [1, 2.0], [0, 4.0]]], n_states: 2, gamma: 0.5}
    expected: [3.0, 4.0]
    explanation: The three returns are 3, 4 and 4. State 0 keeps only the first of its two.
  - name: Two episodes
    args: {episodes: [[[0, 2.0], [1, 4.0]], [[1, 1.0]]], n_states: 3, gamma: 1.0}
    expected: [6.0, 2.5, 0.0]
    explanation: State 0 is in one episode, with a return of 6. State 1 is in both, with 4 and 1. State 2 is in neither.
tests:
  - {name: no episodes, args: {episodes: [], n_states: 2, gamma: 0.9}, expected: [0.0, 0.0]}
  - {name: an empty episode, args: {episodes: [[], [[0, 3.0]]], n_states: 1, gamma: 0.9}, expected: [3.0]}
  - {name: staying put, args: {episodes: [[[0, 1.0], [0, 1.0], [0, 1.0], [0, 1.0]]], n_states: 1, gamma: 0.9}}
  - {name: no patience, args: {episodes: [[[1, 5.0], [0, 2.0], [1, -7.0]]], n_states: 2, gamma: 0.0}, expected: [2.0, 5.0]}
  - {name: a return of zero still counts, args: {episodes: [[[0, 0.0]], [[0, 6.0]]], n_states: 1, gamma: 0.5}, expected: [3.0]}
  - {name: episodes do not leak, args: {episodes: [[[0, 1.0]], [[1, 100.0]], [[2, -10.0]]], n_states: 3, gamma: 0.9}}
  - {name: a late first visit, args: {episodes: [[[0, 0.0], [0, 0.0], [0, 0.0], [1, 8.0]]], n_states: 2, gamma: 0.5}}
  - {name: costs, args: {episodes: [[[2, -1.0], [1, -1.0], [2, -1.0], [0, -1.0]], [[1, -1.0], [0, -1.0]]], n_states: 3, gamma: 1.0}}
  - {name: the same episode twice, args: {episodes: [[[0, 1.0], [1, 2.0]], [[0, 1.0], [1, 2.0]], [[1, 8.0]]], n_states: 2, gamma: 0.8}}
  - {name: loops in every episode, args: {episodes: [[[3, 0.5], [1, -0.2], [3, 1.5], [1, 2.0]], [[1, 0.3], [1, 0.7], [4, -1.0], [3, 0.1]]], n_states: 6, gamma: 0.95}}
generate: |
  def generate(rng, size):
      n_states = rng.randint(1, min(size + 1, 5))
      episodes = [
          [[rng.randrange(n_states), float(rng.randint(-3, 6))] for _ in range(rng.randint(1, size + 1))]
          for _ in range(rng.randint(1, 1 + size // 2))
      ]
      return {"episodes": episodes, "n_states": n_states, "gamma": rng.choice([0.5, 0.9, 1.0])}
mistakes:
  - says: You kept each state's last visit. When you walk an episode backwards, the first time that you meet a state is its last visit.
    replace: ["first[state] = future", "first.setdefault(state, future)"]
  - says: You averaged over every visit. Keep only the first visit in each episode.
    replace: ["first[state] = future", "samples[state].append(future)"]
  - says: You divided by the number of all episodes. Count only those that visit the state.
    replace: ["/ len(seen)", "/ len(episodes)"]
  - says: Your returns are not discounted. Multiply the later return by `gamma` at each step.
    replace: ["gamma * future", "future"]
