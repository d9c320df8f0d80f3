"""Runs a command as if on a more restricted machine.

    python tests/sandbox/setting.py [--without namespaces] [--without Landlock] [--user nobody] -- COMMAND...

A wall is taken away as Docker takes it: by a seccomp filter around the whole process tree. The product has no switch.
"""

import argparse
import errno
import os
import pwd

import pyseccomp as seccomp

REFUSALS = {"namespaces": ("unshare", errno.EPERM), "Landlock": ("landlock_create_ruleset", errno.ENOSYS)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", action="append", default=[], choices=REFUSALS)
    parser.add_argument("--user", type=pwd.getpwnam)
    parser.add_argument("command", nargs="+")
    options = parser.parse_args()
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for call, number in map(REFUSALS.get, options.without):
        rules.add_rule(seccomp.ERRNO(number), call)
    rules.load()
    if options.user:
        os.setgroups([])
        os.setgid(options.user.pw_gid)
        os.setuid(options.user.pw_uid)
    os.environ["MLJUDGE_TEST_WALLS"] = " ".join(wall for wall in REFUSALS if wall not in options.without)
    os.execvp(options.command[0], options.command)
