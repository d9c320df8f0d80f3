title: Losses and metrics
summary: The numbers that a model is trained on and judged by, with the ties, zeros and overflows that make them tricky.
position: 4
problems:
  - r-squared
  - huber-loss
  - confusion-matrix
  - precision-recall-f1
  - binary-cross-entropy
  - label-smoothed-cross-entropy
  - focal-loss
  - weighted-kappa
  - roc-auc
  - average-precision
  - ndcg
  - expected-calibration-error
  - silhouette-score
  - adjusted-mutual-information
  - batch-hard-triplet-loss
  - info-nce-loss
  - ctc-loss
