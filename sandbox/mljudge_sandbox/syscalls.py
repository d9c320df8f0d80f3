"""The seccomp allow-list. Any other call fails with EPERM, so that a new libc cannot kill a right answer."""

import errno
import functools
import mmap
import os
import tempfile

import pyseccomp as seccomp
from pyseccomp import EQ, LE, MASKED_EQ, Arg

from mljudge_sandbox.inside.walls import MAX_DESCRIPTORS
from mljudge_sandbox.inside.wire import CHANNEL_FD

_ALWAYS = (
    *("read", "readv", "pread64", "write", "writev", "lseek", "getdents64", "getcwd"),
    *("fstat", "newfstatat", "stat", "lstat"),
    *("brk", "munmap", "mremap", "mprotect"),
    *("rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "restart_syscall", "alarm", "setitimer"),
    *("gettimeofday", "time", "times", "getrusage", "nanosleep", "pause", "sched_yield"),
    *("select", "pselect6", "poll", "ppoll"),
    *("getpid", "gettid", "getuid", "geteuid", "getgid", "getegid", "getrandom", "uname", "sysinfo"),
    *("exit", "exit_group"),
)
# These flags have the same values on x86-64 and aarch64.
_O_TMPFILE_BIT = 0o20000000
_OPEN_REFUSED = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC | os.O_APPEND | os.O_PATH | _O_TMPFILE_BIT
_MAP_HUGETLB = 0x40000
_FUTEX_PRIVATE = 128
_F_GETFD, _F_SETFD, _F_GETFL = 1, 2, 3
_LAST_FIXED_CLOCK = 11  # other numbers name the CPU clocks of other processes
_ALL_BITS = 2**64 - 1


def _guarded() -> list[tuple[str, *tuple[Arg, ...]]]:
    spare_bits = [1 << n for n in range(CHANNEL_FD.bit_length(), (MAX_DESCRIPTORS - 1).bit_length())]
    return [
        ("open", Arg(1, MASKED_EQ, _OPEN_REFUSED, 0)),
        ("openat", Arg(2, MASKED_EQ, _OPEN_REFUSED, 0)),
        # Shared memory outlives the parts of it that are unmapped, and so would escape the address-space limit.
        ("mmap", Arg(3, MASKED_EQ, mmap.MAP_SHARED | _MAP_HUGETLB, 0)),
        ("futex", Arg(1, MASKED_EQ, _FUTEX_PRIVATE, _FUTEX_PRIVATE)),
        ("sched_getaffinity", Arg(0, EQ, 0)),
        # Reading limits only: by lowering its own, a child could die in a way that looks like our fault.
        ("prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0)),
        *[("madvise", Arg(2, EQ, advice)) for advice in (mmap.MADV_DONTNEED, mmap.MADV_HUGEPAGE)],
        *[("fcntl", Arg(1, EQ, command)) for command in (_F_GETFD, _F_SETFD, _F_GETFL)],
        *[(name, Arg(0, LE, _LAST_FIXED_CLOCK)) for name in ("clock_gettime", "clock_getres", "clock_nanosleep")],
        # Only descriptors above the channel, so that its closing means death. The kernel ignores an argument's
        # upper half, which rules out a plain "greater than".
        *[("close", Arg(0, MASKED_EQ, _ALL_BITS - (MAX_DESCRIPTORS - 1) + bit, bit)) for bit in spare_bits],
    ]


@functools.cache
def compile_filter(architecture: int | None = None) -> bytes:
    """The BPF program. A call made for any other architecture (int 0x80, x32) kills the child."""
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    rules.set_attr(seccomp.Attr.ACT_BADARCH, seccomp.KILL_PROCESS)
    if architecture not in (None, seccomp.system_arch()):
        rules.add_arch(architecture)
        rules.remove_arch(seccomp.Arch.NATIVE)
    for name in _ALWAYS:
        rules.add_rule(seccomp.ALLOW, name)
    for name, *conditions in _guarded():
        rules.add_rule(seccomp.ALLOW, name, *conditions)
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
