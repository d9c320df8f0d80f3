"""The rules of a boss quiz."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from mljudge.domain.errors import Conflict
from mljudge.domain.lesson import Boss

State = Literal["fighting", "lost", "won"]


@dataclass(frozen=True, slots=True)
class Fight:
    boss: Boss
    hearts: int
    answered: int = 0
    missed: tuple[int, ...] = ()  # the wrong choices tried on the current question

    @classmethod
    def begin(cls, boss: Boss) -> Self:
        return cls(boss, boss.hearts)

    @property
    def state(self) -> State:
        return "lost" if self.hearts == 0 else "won" if self.answered >= len(self.boss.questions) else "fighting"

    def answer(self, question: int, choice: int) -> Self:
        """A wrong choice costs a heart only once, so a request that is sent twice does no harm."""
        if self.state != "fighting":
            raise Conflict(f"This fight is over: you {self.state}. Start another to answer again.")
        if question != self.answered:
            raise Conflict("That is not the question that the boss is asking now.")
        if self.boss.questions[question].choice(choice).right:
            return replace(self, answered=self.answered + 1, missed=())
        if choice in self.missed:
            return self
        return replace(self, hearts=self.hearts - 1, missed=(*self.missed, choice))

    def retry(self) -> Self:
        if self.state == "fighting" and self != self.begin(self.boss):
            raise Conflict("This fight is still going on. You can start again once it is over.")
        return self.begin(self.boss)
