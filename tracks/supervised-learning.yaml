title: Supervised learning
summary: Fit the classic predictors from scratch, from a straight line to boosted trees and a Gaussian process.
position: 6
problems:
  - line-of-best-fit
  - k-nearest-neighbours
  - perceptron
  - linear-regression-gradient-descent
  - ridge-regression
  - lasso-coordinate-descent
  - isotonic-regression
  - logistic-regression
  - softmax-regression
  - multinomial-naive-bayes
  - linear-discriminant-analysis
  - gini-impurity
  - best-regression-split
  - decision-tree
  - adaboost
  - gradient-boosting
  - gaussian-process-regression
