title: Unsupervised learning
summary: Find structure with no labels to go by, from clusters and components to the hidden states behind a sequence.
position: 7
problems:
  - mean-shift
  - k-means
  - k-means-plus-plus
  - agglomerative-clustering
  - dbscan
  - gaussian-mixture-em
  - pagerank
  - non-negative-matrix-factorisation
  - principal-components
  - viterbi-decoding
  - forward-backward
  - kalman-filter
