title: Linear algebra
summary: Multiply, solve and factorise matrices, from a first triple loop to the best low-rank approximation.
position: 1
problems:
  - vector-norm
  - matrix-product
  - cosine-similarity-matrix
  - sparse-product
  - back-substitution
  - gaussian-elimination
  - determinant
  - matrix-inverse
  - gram-schmidt
  - cholesky-decomposition
  - least-squares
  - power-iteration
  - qr-decomposition
  - conjugate-gradient
  - low-rank-approximation
