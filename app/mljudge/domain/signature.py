"""What a problem calls, and how a case's arguments reach it."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from mljudge.domain.errors import InvalidInput

Args = dict[str, Any] | list[Any]


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    required: bool = True
    keyword_only: bool = False
    positional_only: bool = False


@dataclass(frozen=True, slots=True)
class Signature:
    """The starter's function, or its class with the parameters of `__init__`."""

    name: str
    parameters: tuple[Parameter, ...] = ()
    text: str = ""  # as shown to the learner
    is_class: bool = False
    variadic: bool = False  # it takes *args or **kwargs, so arguments pass as they are written

    def named(self, args: Args) -> dict[str, Any]:
        """The arguments by name, in the order of the parameters. Raises InvalidInput if they do not fit."""
        names = [parameter.name for parameter in self.parameters]
        if isinstance(args, list):
            if len(args) > len(names) and not self.variadic:
                raise InvalidInput(f"{self.name} takes at most {len(names)} arguments, but {len(args)} are given.")
            args = {names[i] if i < len(names) else f"argument_{i + 1}": value for i, value in enumerate(args)}
        elif not all(map(str.isascii, args)):  # Python reads the micro sign in a name as mu, and so on
            args = {unicodedata.normalize("NFKC", name): value for name, value in args.items()}
        unknown = [name for name in args if name not in names]
        if unknown and not self.variadic:
            raise InvalidInput(f"{self.name} has no parameter {unknown[0]!r}. It takes: {', '.join(names) or 'none'}.")
        if missing := [p.name for p in self.parameters if p.required and p.name not in args]:
            raise InvalidInput(f"{self.name} needs a value for {', '.join(missing)}.")
        return {name: args[name] for name in names + unknown if name in args}

    def bind(self, args: Args) -> tuple[list[Any], dict[str, Any]]:
        """Required parameters go by position, so that a learner may rename them, and optional ones by name."""
        keywords = self.named(args)
        if self.variadic and isinstance(args, list):
            return args, {}
        leading = [p.name for p in self.parameters if p.positional_only or (p.required and not p.keyword_only)]
        return [keywords.pop(name) for name in leading if name in keywords], keywords
