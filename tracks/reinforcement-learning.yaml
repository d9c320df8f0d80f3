title: Reinforcement learning
summary: Learn from rewards, from bandits and Bellman's equation to the losses that tune language models.
position: 12
problems:
  - discounted-returns
  - epsilon-greedy-bandit
  - ucb-scores
  - value-iteration
  - policy-iteration
  - first-visit-monte-carlo
  - q-learning
  - reinforce-gradient
  - generalised-advantage-estimation
  - ppo-clipped-loss
  - dpo-loss
  - grpo-loss
