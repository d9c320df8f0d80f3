title: Reverse-mode automatic differentiation
difficulty: hard
topic: Neural networks
minutes: 35-50
lesson: gradient-descent
statement: |
  Nobody derives a whole network's gradient by hand. A framework records each operation as it runs, and then walks the
  record backwards, applying the chain rule. Build that engine, for single numbers.

  Write the class `Value`. `Value(3.0)` has the attributes `data`, the number, and `grad`, which starts at 0. Each of
  these gives a new `Value`, and remembers where it came from:

  - `a + b` and `a * b`, where one side, either one, may be an ordinary number;
  - `a ** k`, for an ordinary number `k`;
  - `a.tanh()`, whose derivative is $1 - \tanh^2 a$.

  After `out.backward()`, every `Value` $v$ that `out` was computed from, intermediate ones included, holds
  $\partial \, \text{out} / \partial v$ in its `grad`, and `out.grad` is 1. A value that is used in several places gets the
  sum over its uses $u$:

  $$\frac{\partial \, \text{out}}{\partial v} = \sum_u \frac{\partial \, \text{out}}{\partial u} \cdot \frac{\partial u}{\partial v}$$

  Any other `Value` keeps a `grad` of 0. A graph of 60 operations can have $2^{60}$ paths through it, so visit each value
  once, and not once for each path.
constraints:
  - "`backward` is called at most once on a graph. No chain of operations is more than 200 long."
  - Every power, and its derivative, is a finite real number, and `k` is not 0.
hints:
  - Let each result store its inputs, each paired with the local derivative. For `a * b` the pairs are `(a, b.data)` and `(b, a.data)`.
  - A value may pass its gradient on only once it has heard from all its uses. List the values depth first, each after its inputs, and go through that list backwards.
  - Python turns `2 * a` into `a.__rmul__(2)`, and `2 + a` into `a.__radd__(2)`.
starter: |
  class Value:
      def __init__(self, data: float) -> None:
          self.data = data
          self.grad = 0.0

      def __add__(self, other: "Value | float") -> "Value":
          ...

      def __radd__(self, other: float) -> "Value":
          ...

      def __mul__(self, other: "Value | float") -> "Value":
          ...

      def __rmul__(self, other: float) -> "Value":
          ...

      def __pow__(self, k: float) -> "Value":
          ...

      def tanh(self) -> "Value":
          ...

      def backward(self) -> None:
          """Fill in `grad` for this value and for all that it was computed from."""
          ...
solution: |
  import math

  def wrapped(value):
      return value if isinstance(value, Value) else Value(value)

  class Value:
      def __init__(self, data, inputs=()):
          self.data = data
          self.grad = 0.0
          self.inputs = inputs  # pairs of an input and the derivative of this value with respect to it

      def __add__(self, other):
          other = wrapped(other)
          return Value(self.data + other.data, [(self, 1.0), (other, 1.0)])

      def __mul__(self, other):
          other = wrapped(other)
          return Value(self.data * other.data, [(self, other.data), (other, self.data)])

      __radd__, __rmul__ = __add__, __mul__

      def __pow__(self, k):
          return Value(self.data**k, [(self, k * self.data ** (k - 1))])

      def tanh(self):
          t = math.tanh(self.data)
          return Value(t, [(self, 1 - t * t)])

      def backward(self):
          order, seen = [], set()

          def visit(value):
              if value not in seen:
                  seen.add(value)
                  for source, _ in value.inputs:
                      visit(source)
                  order.append(value)

          visit(self)
          self.grad = 1.0
          for value in reversed(order):
              for source, slope in value.inputs:
                  source.grad += slope * value.grad
examples:
  - name: A value used twice
    script: |
      a, b = Value(2.0), Value(5.0)
      out = a * b + a
      out.backward()
      [out.data, a.grad, b.grad]
    expected: [12.0, 6.0, 2.0]
    explanation: The product sends 5 to `a` and the sum sends it another 1. Only the product uses `b`.
  - name: A squared error
    script: |
      w = Value(1.0)
      error = 3 * w + -5
      loss = error ** 2
      loss.backward()
      [loss.data, error.grad, w.grad]
    expected: [4.0, -4.0, -12.0]
    explanation: The error is -2, so its gradient is $2 \cdot (-2)$. The chain rule multiplies that by 3 to reach `w`.
tests:
  - {name: a lone value, script: "a = Value(4.0)\na.backward()\n[a.data, a.grad]", expected: [4.0, 1.0]}
  - {name: both sides are the same value, script: "a = Value(3.0)\n(a * a + (a + a)).backward()\na.grad", expected: 8.0}
  - {name: equal data in different values, script: "a, b = Value(2.0), Value(2.0)\n(a * 3 + b * 3 * 2).backward()\n[a.grad, b.grad]", expected: [3.0, 6.0]}
  - {name: a short and a long way round, script: "a = Value(0.5)\nh = a * 2\nout = h + (h * 3).tanh() * h\nout.backward()\n[out.data, out.grad, h.grad, a.grad]"}
  - {name: the long way first, script: "a = Value(1.5)\nh = a ** 2\nout = (h * 2 + 1) ** 2 + h\nout.backward()\n[h.grad, a.grad]"}
  - {name: a branch that is not used, script: "a, b = Value(1.0), Value(2.0)\nside = a * b\n(4 + a).backward()\n[a.grad, b.grad, side.grad]", expected: [1.0, 0.0, 0.0]}
  - {name: roots and reciprocals, script: "a, b = Value(4.0), Value(-2.0)\nout = a ** 0.5 * b ** -1\nout.backward()\n[out.data, a.grad, b.grad]", expected: [-1.0, -0.125, -0.5]}
  - {name: zeros, script: "a, b = Value(0.0), Value(7.0)\n(a * b + a ** 2).backward()\n[a.grad, b.grad]", expected: [7.0, 0.0]}
  - {name: saturated, script: "a = Value(-800.0)\nout = a.tanh()\nout.backward()\n[out.data, a.grad]", expected: [-1.0, 0.0]}
  - {name: very many paths, script: "a = h = Value(1.0)\nfor _ in range(60):\n    h = h + h\nh.backward()\na.grad / 2**60", expected: 1.0}
generate: |
  def generate(rng, size):
      names = ["a", "b"]
      lines = [f"{name} = Value({rng.choice([-1.0, -0.5, 0.5, 1.5])})" for name in names]
      for name in "cdefgh"[: min(size + 1, 6)]:
          last, other = names[-1], rng.choice(names)
          forms = [f"{last} * {other}", f"{other} + {last}", f"{last}.tanh() + {other}", f"0.5 * {last} ** 2", f"(1 + {last}) * {other}"]
          lines.append(f"{name} = {rng.choice(forms)}")
          names.append(name)
      return "\n".join([*lines, f"{names[-1]}.backward()", f"[{names[-1]}.data, a.grad, b.grad]"])
mistakes:
  - says: A value that is used twice keeps only one of its gradients. Add to `grad` with `+=`.
    replace: ["source.grad +=", "source.grad ="]
  - says: A value passes its gradient on before all its uses have reported. Order the values so that each is handled after everything that uses it.
    replace: ["                for source, _ in value.inputs:\n                    visit(source)\n                order.append(value)", "                order.insert(0, value)\n                for source, _ in value.inputs:\n                    visit(source)"]
  - says: In a product, each factor's derivative is the other factor. You used its own value.
    replace: ["[(self, other.data), (other, self.data)]", "[(self, self.data), (other, other.data)]"]
  - says: The derivative of `tanh` is 1 minus the square of its output. You squared its input.
    replace: ["1 - t * t", "1 - self.data * self.data"]
