"""A child's whole life: read one job, answer its calls, exit.

Once the job's code runs, it can rewrite anything here. So nothing here is a defence, and the host trusts none of it.
"""

import marshal
import os
import sys
from collections.abc import Callable
from itertools import groupby
from types import CodeType, ModuleType
from typing import Any

from . import wire
from .encode import Unsendable, encode, kind_name
from .libraries import PackageFinder
from .printing import Printer
from .scripts import compile_script

_MAX_MESSAGE = 2000
_MAX_NOTE_BYTES = 1 << 16
_OUT_OF_MEMORY = wire.LENGTH.pack(1) + bytes([wire.MEMORY])  # made early: there may be no room for it later


def _frame(tag: int, value: object, max_bytes: int = _MAX_NOTE_BYTES) -> bytearray:
    frame = bytearray(wire.LENGTH.size)
    frame.append(tag)
    encode(value, frame, max_bytes)
    wire.LENGTH.pack_into(frame, 0, len(frame) - wire.LENGTH.size)
    return frame


def _send(frame: bytes | bytearray) -> None:
    sent = os.write(wire.CHANNEL_FD, frame)
    while sent < len(frame):
        sent += os.write(wire.CHANNEL_FD, memoryview(frame)[sent:])


def _describe(error: BaseException, in_call: bool) -> tuple[object, ...]:
    places = []
    traceback = error.__traceback__
    while traceback:
        code = traceback.tb_frame.f_code
        if code.co_filename == wire.SOURCE_NAME:
            places.append((traceback.tb_lineno or 0, code.co_name[:80]))
        traceback = traceback.tb_next
    try:
        message = str(error)[:_MAX_MESSAGE]
    except Exception:
        message = ""
    kinds = [kind.__name__[:80] for kind in type(error).__mro__[:20]] if in_call else []
    return kind_name(error), message, kinds, [(*place, len(list(run))) for place, run in groupby(places)][-20:]


class Runner:
    def __init__(self, finder: PackageFinder, reset: Callable[[], None]) -> None:
        self._finder = finder
        self._reset = reset
        self._printer = Printer()
        self._wanted: set[str] = set()

    def serve(self) -> None:
        channel = open(wire.CHANNEL_FD, "rb", buffering=1 << 14, closefd=False)  # noqa: SIM115

        def receive() -> Any:
            header = channel.read(wire.LENGTH.size)
            if not header:
                os._exit(0)
            return marshal.loads(channel.read(wire.LENGTH.unpack(header)[0]))

        self._finder.on_missing = self._report_wanted
        _send(wire.NUMBER.pack(os.getpid()))
        try:
            source, module_name, entry, max_bytes = receive()
            code = self._compile(source)
            while True:
                reply = self.answer(code, module_name, entry, receive(), max_bytes)
                self._printer.end()
                _send(reply)
        except MemoryError:
            os.write(wire.CHANNEL_FD, _OUT_OF_MEMORY)

    def _compile(self, source: str) -> CodeType:
        self._printer.begin()
        try:
            return compile(source.removeprefix("\ufeff"), wire.SOURCE_NAME, "exec", dont_inherit=True)
        except SyntaxError as error:
            fault = kind_name(error), error.msg[:_MAX_MESSAGE], error.lineno or 0, error.offset or 0
        except ValueError as error:  # a NUL, or half of a surrogate pair
            fault = "SyntaxError", str(error), 0, 0
        except (MemoryError, RecursionError):
            fault = "SyntaxError", "the code is too deeply nested or too complex to compile", 0, 0
        _send(_frame(wire.SYNTAX, fault))
        os._exit(0)

    def answer(self, code: CodeType, module_name: str, entry: str | None, call: Any, max_bytes: int) -> bytearray:
        self._reset()
        self._printer.begin()
        module = sys.modules[module_name] = ModuleType(module_name)
        names = vars(module)
        in_call = False
        try:
            exec(code, names)
            if entry is not None and entry not in names:
                raise NameError(f"your code does not define {entry}, which is what the tests call. Keep that name.")
            in_call = True
            if isinstance(call, list):
                value = names[entry or ""](*call[0], **call[1])
            else:
                statements, result = compile_script(call) if isinstance(call, str) else call
                scope = dict(names)
                exec(statements, scope)
                value = eval(result, scope)
            in_call = False
            return _frame(wire.RETURNED, value, max_bytes)
        except Unsendable as error:
            return _frame(wire.UNSENDABLE, str(error))
        except MemoryError:
            raise
        except BaseException as error:
            # What Python 3.11 raises when it has no room for another frame.
            if type(error) is SystemError and error.args == ("error return without exception set",):
                raise MemoryError from None
            return _frame(wire.RAISED, _describe(error, in_call))
        finally:
            names.clear()  # a module's functions refer back to it, so its memory would otherwise outlast the call

    def _report_wanted(self, name: str) -> None:
        if name in self._wanted or len(self._wanted) > 100:
            return
        self._wanted.add(name)
        frame: Any = sys._getframe()
        while frame and frame.f_code.co_filename != wire.SOURCE_NAME:
            frame = frame.f_back
        _send(_frame(wire.WANTED, (name[:80], frame.f_lineno if frame else 0)))
