"""The widgets that a lesson can place: their options, and the goals that a mission can wait for."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

Number = Annotated[float, Field(ge=-1000, le=1000)]
Point = tuple[Number, Number, Literal[-1, 1]]


def _separable(points: tuple[Point, ...]) -> tuple[Point, ...]:
    if len({label for _, _, label in points}) < 2:
        raise ValueError("The points need both labels, 1 and -1.")
    # If any line separates them, then one does that is square to a pair of points or parallel to a pair.
    gaps = [(p[0] - q[0], p[1] - q[1]) for p in points for q in points]
    for a, b in gaps + [(-dy, dx) for dx, dy in gaps]:
        scores = {side: [a * x + b * y for x, y, label in points if label == side] for side in (-1, 1)}
        if min(scores[1]) > max(scores[-1]):
            return points
    raise ValueError("No straight line separates these two classes, and this widget needs one.")


Points = Annotated[tuple[Point, ...], Field(max_length=40), AfterValidator(_separable)]


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    fitted: ClassVar[bool] = False  # whether scikit-learn supplies its figures

    @property
    def goals(self) -> tuple[str, ...]:
        raise NotImplementedError


class GradientDescent(Options):
    start: Number = 4
    rate: float = Field(0.14, ge=0.01, le=1.2)
    x: Number = 1
    y: Number = 0

    @model_validator(mode="after")
    def _has_a_slope(self) -> Self:
        if self.x == 0 or self.start * self.x == self.y:
            raise ValueError("There is nothing to descend: `x` must not be 0, and `start` times `x` must not be `y`.")
        return self

    @property
    def goals(self) -> tuple[str, ...]:
        """Those that some place on the rate's slider can meet."""
        loss = (self.start * self.x - self.y) ** 2
        factors = [abs(1 - 2 * notch / 100 * self.x**2) for notch in range(1, 121)]
        possible = {
            "update": True,
            "converge": min(factors) < 1,
            "one-update": loss * min(factors) ** 2 < 0.001,
            "diverge": max(factors) > 1,
        }
        return tuple(goal for goal in possible if possible[goal])


class WidestStreet(Options):
    points: Points = (
        *((x, y, -1) for x, y in [(1, 1.5), (1, 4), (2.5, 2.5), (2.5, 5), (3, 0.8), (5, 1.5), (0.5, 6)]),
        *((x, y, 1) for x, y in [(6, 5), (5, 7.5), (8.5, 3), (7.5, 6.5), (9.5, 5), (9, 7.5), (10.5, 2)]),
    )

    @property
    def goals(self) -> tuple[str, ...]:
        return ("widest", "delete-far", "delete-support")


class CDial(Options):
    fitted = True
    values: Annotated[
        tuple[Annotated[float, Field(ge=0.001, le=1000)], ...],
        Field(min_length=3, max_length=7),
        AfterValidator(lambda values: tuple(sorted(values))),
    ] = (0.01, 0.1, 1, 10, 100)

    @property
    def goals(self) -> tuple[str, ...]:
        return ("smallest-c", "largest-c")


class Kernels(Options):
    fitted = True
    shape: Literal["rings", "moons"] = "rings"
    degree: int = Field(2, ge=1, le=5)

    @property
    def goals(self) -> tuple[str, ...]:
        return ("every-kernel",)


class StepSearch(Options):
    points: Points = ((1, 7, -1), (2, 8, -1), (3, 8, -1), (5, 1, 1), (6, -1, 1), (7, 3, 1))
    finished: bool = False

    @property
    def goals(self) -> tuple[str, ...]:
        return ("optimum",) if self.finished else ("finish",)


WIDGETS: dict[str, type[Options]] = {
    "gradient-descent": GradientDescent,
    "widest-street": WidestStreet,
    "c-dial": CDial,
    "kernels": Kernels,
    "step-search": StepSearch,
}
