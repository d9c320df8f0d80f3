title: Interview
summary: Classics to write on a blank page before an interview, from a running variance to beam search.
position: 13
problems:
  - running-variance
  - precision-recall-f1
  - k-fold-splits
  - stable-softmax
  - k-nearest-neighbours
  - k-means
  - logistic-regression
  - svm-hinge-loss
  - svm-hinge-subgradient
  - roc-auc
  - principal-components
  - decision-tree
  - label-smoothed-cross-entropy
  - dense-backward
  - batch-norm-forward
  - adam-optimiser
  - convolution-2d
  - non-maximum-suppression
  - causal-attention
  - multi-head-attention
  - top-k-top-p
  - bpe-training
  - beam-search
  - q-learning
