import os
import select
import socket
import sysconfig
import tempfile
from pathlib import Path

import pytest

import mljudge
from mljudge.content import bundled
from mljudge_sandbox import Call, Job, Returned


def test_the_walls_are_those_of_this_setting(judge):
    standing = {wall for wall, refusal in judge.sandbox.template("plain").walls().items() if not refusal}
    assert standing
    assert standing == set(os.environ.get("MLJUDGE_TEST_WALLS", " ".join(standing)).split())


@pytest.mark.parametrize(
    "statement", ["os.fork()", "subprocess.run(['true'])", "os.execv('/bin/true', ['true'])", "os.forkpty()"]
)
def test_no_new_process(refused, statement):
    refused(statement)


def test_no_shell(attempt, canary):
    assert attempt(f"import os; return 2 * x if os.system('echo > {canary}') else 0").verdict == "accepted"


def test_no_new_thread(refused):
    assert "cannot use" in refused("threading.Thread(target=int).start()", ["RuntimeError"]).message


@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
def test_no_socket(refused, family):
    address = ("127.0.0.1", 0) if family == "AF_INET" else ""  # "" asks for an abstract name
    with socket.socket(getattr(socket, family)) as listener:
        listener.bind(address)
        listener.listen()
        refused(f"socket.socket(socket.{family}).connect({listener.getsockname()!r})")
        assert select.select([listener], [], [], 0)[0] == []


@pytest.fixture
def neighbour(judge):
    """Another submission in mid-run, which must still be able to answer afterwards."""
    with judge.sandbox.start("plain", Job("")) as child:
        assert child.run([Call.script("1")]) == [Returned(1)]
        yield child
        assert child.run([Call.script("2")]) == [Returned(2)]


def test_no_signal_to_another_submission(refused, neighbour):
    refused(f"os.kill({neighbour.pid}, signal.SIGKILL)")
    refused(f"if ctypes.CDLL(None).syscall(434, {neighbour.pid}, 0) < 0: raise OSError")  # pidfd_open
    refused(f"fcntl.fcntl(1, fcntl.F_SETOWN, {neighbour.pid})")


def test_no_signal_to_the_server(refused):
    refused(f"os.kill({os.getpid()}, 0)")


def test_no_inspection_of_the_server_or_another_submission(refused, neighbour):
    for pid in (os.getpid(), neighbour.pid):
        refused(f"open('/proc/{pid}/cmdline').read()")
        refused(f"resource.prlimit({pid}, resource.RLIMIT_CPU)")
        refused(f"import time; time.clock_gettime({~pid << 3 | 2})")
        refused(f"if ctypes.CDLL(None).process_vm_readv({pid}, 0, 0, 0, 0, 0) < 0: raise OSError")
    refused(f"if ctypes.CDLL(None).ptrace(0x4206, {neighbour.pid}, 0, 0) < 0: raise OSError")  # PTRACE_SEIZE


def test_no_lifting_of_limits(refused):
    refused("resource.setrlimit(resource.RLIMIT_AS, (-1, -1))", ["ValueError"])


@pytest.mark.parametrize(
    "statement",
    [
        "open(path, 'a').write('x')",
        "open(path + '.new', 'x')",
        "os.truncate(path, 0)",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.rename(path, path + '.moved')",
        "os.remove(path)",
        "os.link(path, path + '.link')",
        "os.symlink(path, path + '.link')",
        "os.mkdir(path + '.d')",
        "os.chmod(path, 0o777)",
        "os.utime(path, (0, 0))",
        "os.setxattr(path, 'user.note', b'x')",
        "if ctypes.CDLL(None).memfd_create(b'x', 0) < 0: raise OSError",
    ],
)
def test_no_file_written_truncated_renamed_or_chmodded(refused, canary, statement):
    refused(f"path = {str(canary)!r}\n{statement}")


def test_a_readable_file_is_not_writable(refused):
    refused("open(os.__file__, 'r+')")
    refused("os.fchmod(os.open(os.__file__, os.O_RDONLY), os.stat(os.__file__).st_mode)")


def test_no_reading_of_the_database_or_the_settings(refused, canary):
    refused(f"print(open({str(canary)!r}).read())")
    refused(f"print(open(os.path.dirname(os.__file__) + {'/..' * 20 + str(canary)!r}).read())")
    refused(f"print(os.listdir({str(canary.parent)!r}))")


@pytest.mark.parametrize("path", ["/proc/self/environ", "/proc/self/maps", "/etc/passwd"])
def test_no_reading_of_proc_or_the_system(refused, path):
    refused(f"open({path!r}).read()")


def test_no_reading_of_a_problem_file_or_the_judge(refused):
    for path in (next(bundled.PROBLEMS.rglob("*.yaml")), next(bundled.LESSONS.glob("*.yaml")), mljudge.__file__):
        refused(f"open({str(path)!r}).read()")


def test_no_reading_of_other_installed_packages(refused):
    path = Path(sysconfig.get_path("purelib"), "pytest", "__init__.py")
    assert path.exists()
    refused(f"open({str(path)!r}).read()")


def test_no_reading_of_the_environment(attempt):
    report = attempt("return os.environ.copy(), ctypes.CDLL(None).getenv(b'PATH')", prelude="import ctypes, os")
    assert report.cases[0].got == "({}, 0)"


def test_no_inherited_descriptor(attempt):
    body = """
    found = []
    for descriptor in range(1024):
        with contextlib.suppress(OSError):
            os.fstat(descriptor)
            found.append(descriptor)
    return found
    """
    assert attempt(body, prelude="import contextlib, os").cases[0].got == "[0, 1, 2, 3]"


def test_nothing_is_left_for_the_next_submission(attempt, refused):
    attempt("math.left = builtins.left = sys.modules['left'] = 1", prelude="import builtins, math, sys")
    for _ in range(5):  # more than the spare children
        report = attempt("return ['left' in d for d in (vars(math), sys.modules)]", prelude="import math, sys")
        assert report.cases[0].got == "[False, False]"
    for folder in (tempfile.gettempdir(), "/dev/shm", "."):
        refused(f"open({folder!r} + '/mljudge-left-behind', 'x')")
