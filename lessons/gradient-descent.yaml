title: Gradient descent
summary: Walk a parameter downhill one step at a time, then find out how large a step is too large.
position: 1
minutes: 12
updated: 2027-01-02
related: [support-vector-machines, svm-optimization]
sections:
  - title: Downhill in the fog
    blocks:
      - text: |
          You are on a hillside in thick fog, and you want the bottom of the valley. You cannot see it, but you can feel
          which way the ground tilts under your boots. So you step downhill, feel again, and step again.

          That is how most models are trained. Your position is the model's **parameter**, $\theta$. Your height is its
          **loss**, $L$: one number for how wrong the model is. The tilt is the **gradient**, which says how fast the loss
          rises as $\theta$ grows. To make the loss fall, go the other way:

          $$\theta \leftarrow \theta - \eta \, \frac{dL}{d\theta}$$

          The **learning rate** $\eta$ sets the length of your stride. It is the only thing here that you get to choose.
      - question: The gradient at your position is $-3$. Which way does the update move $\theta$?
        id: direction
        choices:
          - wrong: It makes $\theta$ smaller.
            why: That follows the gradient, which points uphill. The update subtracts it.
          - right: It makes $\theta$ larger.
          - wrong: It depends on whether $\theta$ is positive.
            why: The update looks only at the slope. Where zero happens to lie makes no difference.
        explanation: A negative slope means that the ground falls away to the right. Subtracting a negative number moves you right.

  - title: One step, four stages
    blocks:
      - text: |
          Take the smallest model there is. It has one parameter and predicts $\hat{y} = \theta x$. It trains on one
          example, $x = 1$ with the target $y = 0$, and pays the squared error. Its loss is just $\theta^2$, so we can draw
          the whole valley.

          Every training step, here or in a network with a billion weights, goes round the same four stages.

          | Stage | It asks | Here |
          |---|---|---|
          | Parameters | Where are we? | $\theta$ |
          | Prediction | What does the model say? | $\hat{y} = \theta x$ |
          | Loss | How wrong is that? | $L = (\hat{y} - y)^2$ |
          | Gradient | Which way is uphill, and how steep? | $2x(\hat{y} - y)$ |

          Press **Step** to go through them. Before the point moves, try to work out where it will land.
      - widget: gradient-descent
      - mission: Step through all four stages, until the point moves.
        id: first-step
        goal: update
        xp: 10
      - mission: Press **Play**, and bring the loss below 0.001.
        id: reach-the-bottom
        goal: converge
        xp: 10
      - question: The rate stayed the same all the way down, yet the steps got shorter. Why?
        id: shrinking-steps
        choices:
          - wrong: Gradient descent lowers the rate as it goes.
            why: Some schedules do, but here the slider never moved. What else is in the update?
          - wrong: The model knows that it is close to the answer.
            why: It is still in the fog. All that it knows is the slope under its feet.
          - right: The curve flattens near the bottom, so the gradient shrinks.
        explanation: A step is the rate times the gradient. On a smooth curve the gradient fades to zero at the bottom, so descent brakes by itself.

  - title: How long a stride?
    blocks:
      - text: |
          Small steps are safe and slow, so why not take huge ones? On this curve the gradient is $2\theta$, and the update
          becomes a single multiplication:

          $$\theta \leftarrow \theta - \eta \cdot 2\theta = (1 - 2\eta)\,\theta$$

          Everything hangs on the factor $1 - 2\eta$. Use it to predict which rates will finish the two missions, then try
          them.
      - widget: gradient-descent
        options: {rate: 0.85}
      - mission: Find the rate that lands on the very bottom in a single update.
        id: hole-in-one
        goal: one-update
      - mission: Raise the rate until the point climbs out of the valley.
        id: diverge
        goal: diverge
      - question: What happens at a rate of exactly 1?
        id: rate-of-one
        choices:
          - wrong: The point reaches the bottom at once.
            why: That needs a factor of 0. Work out $1 - 2\eta$ for $\eta = 1$.
          - right: The point hops between $4$ and $-4$ for ever.
          - wrong: The loss grows without limit.
            why: That needs a factor larger than 1 in size. This one is right on the edge.
        explanation: The factor is $-1$, so each update flips the sign and keeps the size. Any lower and the hops shrink; any higher and they grow.

  - title: Same rate, steeper valley
    blocks:
      - text: |
          Suppose that someone measures the same feature in feet instead of yards, so that $x$ is 3 instead of 1. Nothing
          about the task has changed. But the loss is now $9\theta^2$, a valley nine times as steep.

          Here is the rate that worked so well before. Press **Play**.
      - widget: gradient-descent
        options: {x: 3}
      - mission: Tame it. Find a rate that brings this loss below 0.001.
        id: tame-it
        goal: converge
      - text: |
          A rate is only good or bad for a given valley. When features come on different scales, the valley is steep in
          some directions and nearly flat in others. The steepest sets the largest safe rate, and the flat ones are left to
          crawl. That is why features are **standardised** before training.

  - title: Now in code
    blocks:
      - text: |
          With more parameters, each gets a slope of its own and all of them step together. This cell fits a line,
          $\hat{y} = wx + b$, to five points. You will recognise the four stages.
      - cell: |
          xs = [0, 1, 2, 3, 4]
          ys = [1, 3, 5, 7, 9]
          rate, steps = 0.05, 20

          w, b = 0.0, 0.0  # parameters
          for step in range(steps):
              errors = [w * x + b - y for x, y in zip(xs, ys)]  # prediction
              loss = sum(e * e for e in errors) / len(xs)  # loss
              slope_b = 2 * sum(errors) / len(xs)  # gradient
              slope_w = 2 * sum(e * x for e, x in zip(errors, xs)) / len(xs)
              w, b = w - rate * slope_w, b - rate * slope_b

          print(f"loss = {loss:.6f}")
          print(f"w = {w:.3f}, b = {b:.3f}")
        id: fit-a-line
      - mission: The points lie on $y = 2x + 1$, but the loop stops short. Make it print `w = 2.000, b = 1.000`.
        id: finish-the-fit
        prints: w = 2.000, b = 1.000
        replace: ["0.05, 20", "0.05, 500"]
      - text: |
          Descent will walk down any loss whose slope you can work out, so the interesting choice is the loss itself. Here
          is the one that trains a support vector machine.
      - problem: svm-hinge-loss
