title: Support vector machines
summary: Draw the widest street, turn the C dial, bend the boundary with kernels, and then face the boss.
position: 2
minutes: 30
updated: 2027-01-02
related: [svm-optimization, gradient-descent]
sections:
  - title: Draw the widest street
    blocks:
      - text: |
          Endlessly many lines separate the two classes below, and every one of them gets full marks on these points. They
          differ on the points that you have not seen yet: a line that brushes past one class will misjudge the next
          arrival that lands a little further out.

          So think of the line as the middle of a street, and widen the street until a kerb touches a point. A **support
          vector machine** picks the line with the widest street. See how close you can get by eye.
      - widget: widest-street
      - mission: Draw a street at least 95% as wide as the best one.
        id: widest-street
        goal: widest
      - mission: Delete a point far from the street, and watch the best street stay put.
        id: delete-far
        goal: delete-far
        xp: 10
      - mission: Now delete a point that makes the best street move.
        id: delete-support
        goal: delete-support
        xp: 10
      - text: |
          The few points on the kerbs hold the street in place. They are the **support vectors**, and the rest of the data
          could vanish without changing a thing.

          In symbols, the centre line is $w \cdot x + b = 0$, and the kerbs are where that score is $+1$ and $-1$. With
          labels $y = \pm 1$, a point's **margin** is $y(w \cdot x + b)$, and it is off the street when that is at least 1.
          Small weights make the score climb slowly, so the kerbs end up far apart:

          $$\text{width} = \frac{2}{\|w\|}$$
      - question: You add a thousand new points, all on their own side and well clear of the street. What does the boundary do?
        id: far-points
        choices:
          - wrong: It shifts towards the class that gained fewer points.
            why: A model that averages over all the points would shift. Which points did this one listen to?
          - wrong: It stays, but the street narrows.
            why: Only a point inside the street could push a kerb in.
          - right: Nothing at all.
        explanation: The old street is still empty, and extra points can never make room for a wider one. So it is still the best.

  - title: The C dial
    blocks:
      - text: |
          Real classes overlap, and then no empty street exists. The way out is to let points trespass, and fine each one
          by how far its margin falls short of 1. That fine is the **hinge loss**, and $C$ sets its price:

          $$\frac{1}{2}\|w\|^2 + C \sum_i \max\left(0,\; 1 - y_i(w \cdot x_i + b)\right)$$

          The first term wants a wide street and the second wants an empty one. Here they fight over real flowers: two
          species from Edgar Anderson's iris measurements, told apart by their petals.
      - widget: c-dial
      - mission: Make trespassing cheap. Turn the dial to the smallest $C$.
        id: smallest-c
        goal: smallest-c
        xp: 20
      - mission: Make it ruinous. Turn the dial to the largest $C$.
        id: largest-c
        goal: largest-c
        xp: 20
      - question: Why does a small $C$ give so many support vectors?
        id: small-c
        choices:
          - right: The street grows wide, and every point on it or inside it is a support vector.
          - wrong: The model gets most of the flowers wrong.
            why: Look at the accuracy as you turn the dial. It hardly moves.
          - wrong: The model is overfitting.
            why: It is the other way round. A boundary that rests on many points is hard for any one of them to bend.
        explanation: Cheap fines buy a wide street with many points inside, and each has a small say. With a large $C$, a handful of awkward points decide everything.

  - title: Bend the street
    blocks:
      - text: |
          No straight line can separate a ring from the ring around it. But lift each point to a height of
          $x_1^2 + x_2^2$, and the outer ring rises above the inner one. Now a flat sheet slides between them, and seen
          from above, its cut is a circle.

          An SVM never has to do the lifting. Its training needs only dot products between pairs of points, so it is
          enough to swap in a **kernel**: a function that gives the dot product the pair would have *after* the lift.

          | Kernel | $K(x, z)$ | Draws |
          |---|---|---|
          | linear | $x \cdot z$ | A straight line |
          | poly | $(\gamma \, x \cdot z + r)^d$ | Curves of degree $d$ |
          | rbf | $\exp({-\gamma} \Vert x - z \Vert^2)$ | Smooth islands |
          | sigmoid | $\tanh(\gamma \, x \cdot z + r)$ | Soft bands |

          Try linear when there are very many features, as in text, and poly when products of features matter. If you know
          little about the shape, start with rbf. Sigmoid is seldom used, since it is not always a true dot product.
      - widget: kernels
      - mission: Try all four kernels on the rings.
        id: every-kernel
        goal: every-kernel
      - question: The polynomial kernel here has degree 2. Why is that enough for the rings?
        id: why-poly
        choices:
          - wrong: There are two classes, and the degree must match.
            why: The degree is about the boundary's shape. The number of classes does not come into it.
          - right: A circle is an equation in $x_1^2$ and $x_2^2$, and degree 2 supplies both.
          - wrong: It draws two straight lines, one for each ring.
            why: Choose poly above and look. The boundary is one closed curve.
        explanation: The circle $x_1^2 + x_2^2 = R^2$ is curved in $x_1$ and $x_2$, but it is a straight line in their squares.

  - title: Train one yourself
    blocks:
      - text: |
          The hinge has a corner, where it has no single slope. Taking the slope of either side works well enough, and is
          called **sub-gradient descent**. That makes a whole SVM trainer out of a few lines of NumPy.
      - cell: |
          import numpy as np

          X = np.array([[1, 1], [2, -1], [-1, 2], [3, 3], [5, 2]], dtype=float)
          y = np.array([-1, -1, -1, 1, 1])
          C, epochs = 10.0, 100_000

          w, b = np.zeros(2), 0.0
          for epoch in range(epochs):
              rate = 1 / (epoch + 100)
              pull = y * (y * (X @ w + b) < 1)  # y if the margin is short, or 0
              w -= rate * (w - C * (pull @ X))
              b += rate * C * pull.sum()

          print("w =", w.round(2), " b =", round(b, 2))
          print("margins:", (y * (X @ w + b)).round(2))
          print(f"street width: {2 / np.linalg.norm(w):.2f}")
        id: from-scratch
        limits: {seconds: 5}
      - mission: Run it, and pick out the support vectors by their margins.
        id: run-from-scratch
        prints: "margins:"
        xp: 10
      - question: When does a point's own data, $y_i x_i$, enter the update of $w$?
        id: data-term
        choices:
          - wrong: In every epoch.
            why: Look at `pull`. For some points it is zero.
          - wrong: Only when the point is misclassified.
            why: That is the perceptron's rule. An SVM also objects to a point that is right, but too close.
          - right: Only when its margin is below 1.
          - wrong: Only when its margin is above 1.
            why: Out there the hinge is flat, so its slope is zero.
        explanation: Past a margin of 1 the hinge is flat and the point falls silent. All that is left is the regulariser, which shrinks $w$ and widens the street until some point objects.
      - text: |
          For real work, use a library. This is the usual recipe, on all three species and all four measurements. An SVM
          measures distances, so standardise first, and learn the scaling from the training rows alone.
      - cell: |
          from sklearn.datasets import load_iris
          from sklearn.model_selection import train_test_split
          from sklearn.preprocessing import StandardScaler
          from sklearn.svm import SVC

          X, y = load_iris(return_X_y=True)
          X_train, X_test, y_train, y_test = train_test_split(
              X, y, test_size=0.3, random_state=42
          )

          scaler = StandardScaler().fit(X_train)
          model = SVC(kernel="rbf", C=1).fit(scaler.transform(X_train), y_train)

          print("accuracy:", model.score(scaler.transform(X_test), y_test))
          print("support vectors per class:", model.n_support_)
        id: with-scikit-learn
        packages: [numpy, scikit-learn]
      - mission: Run it. Then change `random_state`, to see how much of that score is the luck of the split.
        id: run-scikit-learn
        prints: "accuracy:"
        xp: 10

  - title: The boss
    blocks:
      - boss: The Keeper of the Margin
        id: boss
        hearts: 3
        xp: 100
        badge: Margin Master
        questions:
          - question: Of all the lines that separate two classes, which does an SVM choose?
            choices:
              - wrong: The one halfway between the two class means.
                why: Means depend on every point, even those far from the border.
              - right: The one farthest from its nearest points.
              - wrong: The one with the greatest total distance to all the points.
                why: A total lets distant points outvote the close calls.
              - wrong: The first one that makes no mistakes.
                why: A perceptron stops there. An SVM keeps going.
            explanation: The nearest points set the width of the street, and the widest street wins.
          - question: A trained SVM has $w = (3, 4)$. How wide is its street?
            choices:
              - wrong: "0.2"
                why: That reaches from the centre line to one kerb.
              - wrong: "5"
                why: That is $\|w\|$. Large weights make a narrow street.
              - right: "0.4"
              - wrong: "0.08"
                why: You divided by the square of the norm.
            explanation: The norm is 5, and the width is $2 / \|w\|$.
          - question: A point has the label $-1$ and the score $w \cdot x + b = -0.25$. What is its hinge loss?
            choices:
              - wrong: "0"
                why: It is on the right side, but is it off the street?
              - wrong: "0.25"
                why: That is its margin. The loss is what the margin lacks.
              - wrong: "1.25"
                why: Multiply the score by the label first.
              - right: "0.75"
            explanation: Its margin is 0.25, which falls 0.75 short of 1.
          - question: Your SVM is perfect on its training data and poor on new data. What should you try first?
            choices:
              - right: Lower $C$.
              - wrong: Raise $C$.
                why: Dearer fines make it cling harder to the training points.
              - wrong: Delete the points that are not support vectors.
                why: You tried that on the street, and nothing moved.
              - wrong: Train for longer.
                why: It has already found its optimum. The trouble is what you asked it to optimise.
            explanation: A lower $C$ puts up with a few trespassers in return for a wider, steadier street.
          - question: What does a kernel compute?
            choices:
              - wrong: The coordinates of a point in a larger space.
                why: The trick is that those are never needed. For rbf there would be infinitely many.
              - wrong: The probability that a point is in each class.
                why: A kernel takes two points and knows nothing about labels.
              - right: The dot product that two points would have in a larger space.
              - wrong: The distance from a point to the boundary.
                why: The kernel is chosen before there is any boundary.
            explanation: Training needs only dot products, so the larger space never has to be built.
          - question: One feature is an age in years, and another is a salary in pounds. What will an rbf SVM do with them unscaled?
            choices:
              - wrong: Weigh the two equally.
                why: Compare a gap of 30 years with a gap of 3,000 pounds, as numbers.
              - right: All but ignore the age.
              - wrong: All but ignore the salary.
                why: Which feature adds more to $\|x - z\|^2$?
              - wrong: Learn the right scale for each.
                why: The kernel has one $\gamma$ for all the features.
            explanation: The salary swamps every distance. Standardise the features first.
        recap: |
          - An SVM picks the **widest street**, and its width is $2 / \|w\|$.
          - Only the **support vectors**, on the kerbs or past them, decide where it runs.
          - **$C$** is the price of trespassing: low for a wide, forgiving street, high for a narrow, strict one.
          - A **kernel** bends the boundary by changing what a dot product means.
          - A point pulls on the weights only while its **margin is below 1**.
          - **Standardise** the features first.
      - problem: svm-hinge-loss
