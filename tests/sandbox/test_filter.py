"""Runs the compiled filter of each architecture on a small BPF interpreter, since a machine has only one."""

import errno
import operator
import os
import struct

import pyseccomp as seccomp
import pytest

from mljudge_sandbox.syscalls import compile_filter

ARCHITECTURES = {"x86-64": seccomp.Arch.X86_64, "aarch64": seccomp.Arch.AARCH64}
LOAD, AND, JUMP, RETURN = 0x20, 0x54, 0x05, 0x06
CONDITIONS = {0x15: operator.eq, 0x25: operator.gt, 0x35: operator.ge, 0x45: operator.and_}
REFUSED = seccomp.ERRNO(errno.EPERM)


def decide(architecture, name, *args, caller=None):
    program = list(struct.iter_unpack("=HBBI", compile_filter(architecture)))
    number = seccomp.resolve_syscall(caller or architecture, name)
    assert number >= 0
    data = struct.pack("=iIQ6Q", number, caller or architecture, 0, *(*args, *[0] * 6)[:6])
    at = value = 0
    while True:
        code, if_true, if_false, constant = program[at]
        at += 1
        if code == RETURN:
            return constant
        if code == LOAD:
            (value,) = struct.unpack_from("=I", data, constant)
        elif code == AND:
            value &= constant
        elif code == JUMP:
            at += constant
        else:
            at += if_true if CONDITIONS[code](value, constant) else if_false


@pytest.fixture(params=ARCHITECTURES)
def architecture(request):
    return ARCHITECTURES[request.param]


def test_computing_and_reading_are_allowed(architecture):
    for call in [
        ("read",),
        ("write",),
        ("brk",),
        ("mmap", 0, 1, 3, 0x22),
        ("openat", 0, 0, os.O_CLOEXEC),
        ("close", 4),
    ]:
        assert decide(architecture, *call) == seccomp.ALLOW, call


def test_all_else_is_refused(architecture):
    names = (
        "clone clone3 execve socket socketpair kill tgkill ptrace unshare mount unlinkat renameat2 fchmodat truncate"
    )
    names += " ftruncate utimensat setxattr openat2 io_uring_setup bpf userfaultfd keyctl ioctl prctl shmget mbind"
    for name in names.split():
        assert decide(architecture, name) == REFUSED, name
    for flags in (os.O_WRONLY, os.O_RDWR, os.O_TRUNC, os.O_CREAT):
        assert decide(architecture, "openat", 0, 0, flags) == REFUSED
    for descriptor in (1, 3, 3 + (1 << 32)):
        assert decide(architecture, "close", descriptor) == REFUSED


def test_a_call_for_another_architecture_kills(architecture):
    for caller in (seccomp.Arch.X86, seccomp.Arch.ARM):
        assert decide(architecture, "read", caller=caller) == seccomp.KILL_PROCESS
