title: Data preparation
summary: Scale, encode, batch and split data without letting the answers leak into training.
position: 3
problems:
  - min-max-scaling
  - standard-scaler
  - one-hot-encoding
  - impute-missing-values
  - polynomial-features
  - padded-batches
  - forecast-windows
  - k-fold-splits
  - stratified-split
  - out-of-fold-target-encoding
