"""The confinement that a template enters once and every child inherits."""

import ctypes
import os
import resource
import signal
from pathlib import Path

_libc = ctypes.CDLL(None, use_errno=True)
_libc.mount.argtypes = [ctypes.c_char_p] * 3 + [ctypes.c_ulong, ctypes.c_char_p]
_prctl = _libc.prctl
_prctl.argtypes = [ctypes.c_int] + [ctypes.c_ulong] * 4

_NEW_NAMESPACES = 0x10000000 | 0x00020000 | 0x40000000 | 0x08000000 | 0x04000000  # user, mount, net, IPC, UTS
_MS_RDONLY, _MS_NOSUID, _MS_NODEV, _MS_REMOUNT = 1, 2, 4, 32
_MS_BIND, _MS_REC, _MS_PRIVATE, _MNT_DETACH = 1 << 12, 1 << 14, 1 << 18, 2
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 1, 22, 38, 2
_LANDLOCK_RESTRICT_SELF = 446  # the same on every architecture
_CAPABILITY_VERSION_3 = 0x20080522
_NOBODY = 65534

MAX_DESCRIPTORS = 64
_RLIMITS = {
    resource.RLIMIT_CORE: 1,  # 0 does not stop a dump to a pipe; 1 stops both kinds
    resource.RLIMIT_FSIZE: 0,
    resource.RLIMIT_MEMLOCK: 0,
    resource.RLIMIT_NOFILE: MAX_DESCRIPTORS,
    resource.RLIMIT_STACK: 64 << 20,  # room for deep recursion through C, as with functools.cache
}


def _checked(result: int, call: str) -> None:
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{call}: {os.strerror(ctypes.get_errno())}")


def _mount(source: str, target: str, kind: str | None, flags: int) -> None:
    result = _libc.mount(os.fsencode(source), os.fsencode(target), kind and kind.encode(), flags, None)
    _checked(result, f"mount {target}")


def enter_namespaces(readable: list[str], hidden: list[str]) -> None:
    """Move to an empty read-only root that holds `readable`, less the `hidden` folders beneath them."""
    sources = {path: os.path.realpath(path) for path in readable}
    uid, gid = os.geteuid(), os.getegid()
    _checked(_libc.unshare(_NEW_NAMESPACES), "unshare")
    for name, text in (("setgroups", "deny"), ("uid_map", f"{_NOBODY} {uid} 1"), ("gid_map", f"{_NOBODY} {gid} 1")):
        Path("/proc/self", name).write_bytes(text.encode())
    _checked(_libc.sethostname(b"sandbox", 7), "sethostname")
    _mount("none", "/", None, _MS_REC | _MS_PRIVATE)
    _mount("none", "/dev", "tmpfs", 0)  # any folder that always exists will do: pivot_root uncovers it again
    Path("/dev/.old").mkdir()
    _checked(_libc.pivot_root(b"/dev", b"/dev/.old"), "pivot_root")
    os.chdir("/")
    targets = sorted([*readable, *hidden], key=len)  # parents first
    for target in targets:
        source = "/.old" + sources[target] if target in sources else None
        if not Path(target).exists():
            Path(target).parent.mkdir(parents=True, exist_ok=True)
            Path(target).touch() if source and Path(source).is_file() else Path(target).mkdir()
        if source:
            _mount(source, target, None, _MS_BIND | _MS_REC)
        else:
            _mount("none", target, "tmpfs", 0)
    _checked(_libc.umount2(b"/.old", _MNT_DETACH), "umount")
    Path("/.old").rmdir()
    for target in [*targets, "/"]:
        locked = os.statvfs(target).f_flag & os.ST_NOEXEC  # a user namespace may not lift this flag
        _mount("none", target, None, _MS_REMOUNT | _MS_BIND | _MS_RDONLY | _MS_NOSUID | _MS_NODEV | locked)


def namespaces_refusal(readable: list[str], hidden: list[str]) -> str:
    """Why namespaces cannot be had, or "". A copy tries, as some kernels refuse half-way and there is no way back."""
    reader, writer = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            enter_namespaces(readable, hidden)
        except OSError as error:
            os.write(writer, str(error).encode())
        finally:
            os._exit(0)
    os.close(writer)
    refusal = os.read(reader, 4096).decode()
    os.close(reader)
    return "the attempt was killed" if os.waitpid(pid, 0)[1] else refusal


def drop_privileges(landlock_ruleset: int | None) -> None:
    for limit, value in _RLIMITS.items():
        hard = resource.getrlimit(limit)[1]
        resource.setrlimit(limit, (value if hard == resource.RLIM_INFINITY else min(value, hard),) * 2)
    _checked(_libc.capset((ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()), "capset")
    _checked(_prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs")
    if landlock_ruleset is not None:
        _checked(_libc.syscall(_LANDLOCK_RESTRICT_SELF, landlock_ruleset, 0), "landlock_restrict_self")
        os.close(landlock_ruleset)


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Seal:
    """The last step, which each child takes for itself: the template has to keep the right to fork."""

    def __init__(self, seccomp_program: bytes) -> None:
        self._program = _Program(len(seccomp_program) // 8, seccomp_program)
        self._address = ctypes.addressof(self._program)
        self._template = os.getpid()

    def apply(self) -> None:
        os.setsid()
        _checked(_prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0), "pdeathsig")
        if os.getppid() != self._template:
            raise OSError("the template died first")
        _checked(_prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, self._address, 0, 0), "seccomp")
