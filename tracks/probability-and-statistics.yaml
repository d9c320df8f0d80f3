title: Probability and statistics
summary: Summarise data, measure surprise, test a difference and sample from a distribution, without losing digits on the way.
position: 2
problems:
  - quantiles
  - bayes-update
  - shannon-entropy
  - log-sum-exp
  - covariance-matrix
  - running-variance
  - spearman-correlation
  - kl-divergence
  - welch-t-statistic
  - chi-squared-independence
  - bootstrap-standard-error
  - metropolis-sampler
  - gaussian-log-density
  - stationary-distribution
