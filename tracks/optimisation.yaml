title: Optimisation
summary: Turn gradients into progress, from a plain step downhill to Adam, line searches and second-order methods.
position: 8
problems:
  - gradient-descent-quadratic
  - gradient-check
  - momentum-descent
  - clip-by-global-norm
  - warmup-cosine-schedule
  - rmsprop-updates
  - adam-optimiser
  - adamw-step
  - armijo-line-search
  - simplex-projection
  - newton-logistic-steps
  - lbfgs-direction
