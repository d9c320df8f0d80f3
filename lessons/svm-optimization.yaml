title: Finding an SVM by search
summary: Hunt down the widest street with nothing but loops, then catch the search missing the true answer.
position: 3
minutes: 20
updated: 2027-01-02
related: [support-vector-machines, gradient-descent]
sections:
  - title: A rule and a wish
    blocks:
      - text: |
          When two classes do not overlap, training an SVM comes down to one rule and one wish. The rule is that every
          point stays off the street, on its own side:

          $$y_i (w \cdot x_i + b) \geq 1 \quad \text{for every } i$$

          A candidate $(w, b)$ that obeys it is **feasible**. The wish is for the smallest norm $\|w\|$, because the street
          is $2 / \|w\|$ wide.

          Checking the rule takes one loop, and comparing norms takes none. So could we just try candidates, and keep the
          best? Let us find out, on six points.

          | Class | Points |
          |---|---|
          | $-1$ | $(1, 7)$, $(2, 8)$, $(3, 8)$ |
          | $+1$ | $(5, 1)$, $(6, {-1})$, $(7, 3)$ |
      - question: With $w = (1, {-1})$ and $b = 0$, the smallest margin among the six is 4. What does that tell you?
        id: room-to-shrink
        choices:
          - wrong: The candidate is not feasible.
            why: The rule asks for at least 1, and 4 is more than that.
          - wrong: It is the best candidate, since it has room to spare.
            why: Room to spare means that the kerbs have not reached any point yet.
          - right: It is feasible, and weights a quarter of the size would be too.
        explanation: Dividing $w$ and $b$ by 4 divides every margin by 4. The line stays where it is, and the street becomes four times as wide.

  - title: Big steps, then small ones
    blocks:
      - text: |
          Call the largest feature value $M$. Here it is 8. The search goes like this:

          1. **Start far too high**, with both weights at $10M$, and step them down together towards zero.
          2. At each size, try the **four sign patterns**: (+, +), (−, +), (−, −) and (+, −). They share a norm,
             but they point the street in different directions.
          3. For each pattern, try **biases** from $-5M$ to $5M$. The bias is not in the norm, so it gets a coarser step,
             five times the weights' own.
          4. Keep the feasible candidate with the **smallest norm**.
          5. **Restart two steps above it**, with a step ten times finer.

          There are three passes, with steps of 10%, 1% and 0.1% of $M$. Watch the weights close in, and the street open up.
      - widget: step-search
      - mission: Run the search to the end of its third pass.
        id: run-the-search
        goal: finish
      - question: Why not use the finest step from the start?
        id: why-passes
        choices:
          - right: Nearly all of that work would go on weights that are far too large.
          - wrong: A fine step could jump over the answer.
            why: It is coarse steps that jump over things. The fine step would get there, in the end.
          - wrong: The search would get stuck in a local minimum.
            why: This problem is convex. It has a single valley, with no false bottom to get stuck in.
        explanation: From 80 down to 0 in steps of 0.008 is 10,000 sizes, each with thousands of biases. Because there is only one valley, a coarse pass can safely say where to look closely.

  - title: Do less work
    blocks:
      - text: |
          One point on the street is enough to sink a candidate, so there is no need to ask the others. Most candidates are
          hopeless, and fail on one of the first points that they meet. The search above counts the checks that this saves.

          Here is its first pass in Python, written by someone who did not think of that.
      - cell: |
          points = [((1, 7), -1), ((2, 8), -1), ((3, 8), -1),
                    ((5, 1), 1), ((6, -1), 1), ((7, 3), 1)]
          checks = 0

          def feasible(w1, w2, b):
              global checks
              ok = True
              for (x1, x2), y in points:
                  checks += 1
                  if y * (w1 * x1 + w2 * x2 + b) < 1:
                      ok = False
              return ok

          for k in range(100, 0, -1):
              size = 0.8 * k
              for s1, s2 in [(1, 1), (-1, 1), (-1, -1), (1, -1)]:
                  for b in range(-40, 41, 4):
                      if feasible(s1 * size, s2 * size, b):
                          best = (s1 * size, s2 * size), b

          print("best:", best, "after", checks, "checks")
        id: first-pass
      - mission: Make `feasible` stop at the first violation. You should get the same answer in under half the checks.
        id: stop-early
        prints: "best: ((0.8, -0.8), 0) after 24922 checks"
        replace: ["ok = False", "return False"]
      - text: |
          The other saving is knowing when to stop. Each pass costs more than the one before, and the margins say whether
          another is worth it. In the best street, the nearest point of **each** class stands on its kerb, with a margin of
          exactly 1. Look back at how the two smallest margins fall from pass to pass.
      - question: After a pass, the smallest margin is 1.00 in one class and 1.60 in the other. Is another pass worth running?
        id: when-to-stop
        choices:
          - wrong: No. A margin has reached 1, so the street cannot grow.
            why: One kerb is touching. What about the other?
          - right: Yes. The street can slide towards the roomy side, and then widen.
          - wrong: No. A margin of 1.60 breaks the rule.
            why: Only margins below 1 break it.
        explanation: A better bias would share the slack, giving 1.30 on each side, and then the weights could shrink. Stop when both margins are near 1.

  - title: The flaw
    blocks:
      - text: |
          The search ends with both margins near 1, so a fourth pass would gain almost nothing. It is tempting to say that
          it has found the SVM. It has not.

          The two weights step down *together*, so they are always the same size. The search only ever walks along the
          diagonals of the weight plane, and every street that it tries runs at 45°. Here is where it ended.
      - widget: step-search
        options: {finished: true}
      - mission: Show the true optimum, and compare its norm with the search's.
        id: see-the-optimum
        goal: optimum
      - question: Which change would let the search reach the true optimum?
        id: mend-the-flaw
        choices:
          - wrong: More passes, with finer steps.
            why: Those find a better point on the same diagonal. The optimum is not on it.
          - wrong: A wider range of biases.
            why: The bias slides the street. It cannot turn it.
          - right: Stepping each weight on its own.
        explanation: The best street here is not at 45°, so its weights differ in size. Margins near 1 show only that a street is the widest *in its direction*. The gap is small on these points by luck; on others, no diagonal street fits at all.

  - title: What real solvers do
    blocks:
      - text: |
          Stepping each weight on its own mends the flaw and ruins the search. With 100 sizes for each weight, two features
          make 10,000 combinations, and ten features make $10^{20}$.

          Real solvers turn the problem round. They give each *point* a multiplier $\alpha_i \geq 0$, for how hard it
          pushes on its kerb, and build the weights from those:

          $$w = \sum_i \alpha_i y_i x_i \qquad \text{with} \qquad \sum_i \alpha_i y_i = 0$$

          The second equation says that the pushes from the two sides balance, so no multiplier can change alone. But two
          can, and the best move for a pair has an exact formula. **Sequential minimal optimisation** (SMO) picks a pair
          that is out of place, solves it, and repeats. There is no grid and no step size. At the end most multipliers are
          zero, and the points that still push are the support vectors. A refinement of it runs inside scikit-learn's `SVC`.
      - question: Why does SMO change two multipliers at a time?
        id: why-pairs
        choices:
          - wrong: Because there are two features.
            why: Multipliers belong to points. SMO moves two of them however many features there are.
          - right: Changing one alone would break the balance $\sum_i \alpha_i y_i = 0$.
          - wrong: Because an SVM has two support vectors.
            why: It can have any number from two upwards.
        explanation: Two is the fewest that can move while the sum stays at zero, and few enough to solve exactly. That is the "minimal" in its name.
      - text: Before you leave the simple search behind, write it yourself.
      - problem: svm-step-search
