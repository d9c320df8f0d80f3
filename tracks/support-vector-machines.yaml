title: Support vector machines
summary: Find the widest street between two classes, from margins and the hinge loss to kernels and a full dual solver.
position: 5
problems:
  - svm-geometric-margin
  - svm-support-vectors
  - svm-step-search
  - svm-hinge-loss
  - svm-hinge-subgradient
  - pegasos
  - multiclass-hinge-loss
  - kernel-matrix
  - svm-duality-gap
  - svm-kkt-violations
  - smo-step
  - train-kernel-svm
