"""Which global names a piece of Python binds, and which it reads. Each raises SyntaxError if it does not compile."""

import symtable


def bound_names(code: str) -> set[str]:
    symbols = symtable.symtable(code, "<code>", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def used_names(code: str) -> set[str]:
    """The global names that it reads, at any depth."""
    tables = [symtable.symtable(code, "<code>", "exec")]
    for table in tables:
        tables += table.get_children()
    return {s.get_name() for table in tables for s in table.get_symbols() if s.is_global() and s.is_referenced()}


def free_names(code: str) -> set[str]:
    return used_names(code) - bound_names(code)
