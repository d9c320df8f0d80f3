"""A site made of real processes on loopback, with a PostgreSQL of its own if it needs one."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from mljudge.domain.user import User
from mljudge.services import accounts, tokens
from mljudge.services.site import Site, open_site
from mljudge.settings import Settings

MLJUDGE = Path(sys.executable).with_name("mljudge")
IS_ROOT = os.geteuid() == 0


def until(condition: Callable[[], object], patience_s: float = 180) -> bool:
    deadline = time.monotonic() + patience_s
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, folder: Path, log: Path) -> None:
        found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        if not found:
            sys.exit("This part needs PostgreSQL's programs: install them, or put initdb on PATH.")
        self._programs, self._folder, self._log, self._port = Path(found).parent, folder, log, free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"
        folder.mkdir(mode=0o700)
        if IS_ROOT:
            shutil.chown(folder, "postgres")
        self._run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync").check_returncode()

    def start(self) -> None:
        """Does nothing if it is running."""
        if self._run("pg_ctl", "status").returncode:
            options = f"-p {self._port} -k '' -c listen_addresses=127.0.0.1"
            self._run("pg_ctl", "start", "-o", options).check_returncode()

    def stop(self, mode: str = "immediate") -> None:
        """`immediate` is a crash: the next start has to replay the log."""
        self._run("pg_ctl", "stop", "-m", mode)

    @property
    def pid(self) -> int:
        return int((self._folder / "postmaster.pid").read_text().split()[0])

    def _run(self, program: str, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        command = [self._programs / program, "-D", self._folder, *arguments]
        with self._log.open("a") as log:
            return subprocess.run(command, user="postgres" if IS_ROOT else None, cwd="/", stdout=log, stderr=log)


class Deployment:
    """With workers it uses PostgreSQL, and its server leaves the judging to them. With none, SQLite."""

    def __init__(self, folder: Path, disk: Path, workers: int, stack: ExitStack, settings: dict[str, str]) -> None:
        self.disk, self._folder, self._stack, self._port = disk, folder, stack, free_port()
        self.url = f"http://127.0.0.1:{self._port}"
        self.logs: dict[int, Path] = {}
        self.postgres = Postgres(disk / "postgres", folder / "postgres.log") if workers else None
        if self.postgres:
            stack.callback(self.postgres.stop)
            self.postgres.start()
        self._where = {"data": str(disk / "data"), "database_url": self.postgres.url if self.postgres else ""}
        self._environment = {f"MLJUDGE_{name.upper()}": value for name, value in (self._where | settings).items()}
        self.server = self.start_server()
        self.workers = [self.start_worker() for _ in range(workers)]

    def start_server(self) -> subprocess.Popen[bytes]:
        return self._start("serve", "--port", str(self._port), *(["--no-worker"] if self.postgres else []))

    def start_worker(self) -> subprocess.Popen[bytes]:
        return self._start("worker")

    def open(self) -> AbstractContextManager[Site]:
        return open_site(Settings(**self._where))

    def client(self, name: str | None = None) -> httpx.Client:
        """With a name, it holds the token of a new instructor."""
        headers = {}
        if name:
            with self.open() as site:
                with site.db.write() as tx:
                    user = accounts.create(tx, name, role="instructor")
                headers["Authorization"] = f"Bearer {tokens.create(site, user, '')}"
        return httpx.Client(base_url=self.url, headers=headers, timeout=300, trust_env=False)

    def add_users(self, count: int) -> list[User]:
        with self.open() as site, site.db.write() as tx:
            return [accounts.create(tx, f"Student {n}") for n in range(count)]

    def cpu_s(self) -> float:
        """Of the server, the workers, their sandboxes and PostgreSQL, with the children that have ended."""
        pids = [each.pid for each in (self.server, *self.workers, self.postgres) if each]
        family = [member for top in map(psutil.Process, pids) for member in (top, *top.children(recursive=True))]
        total_s = 0.0
        for member in family:
            with suppress(psutil.NoSuchProcess):
                total_s += sum(member.cpu_times()[:4])
        return total_s

    def _start(self, *arguments: str) -> subprocess.Popen[bytes]:
        log = self._folder / f"{arguments[0]}-{len(self.logs)}.log"
        with log.open("w") as file:
            process = subprocess.Popen([MLJUDGE, *arguments], env=self._environment, stderr=file)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        self.logs[process.pid] = log
        if not until(lambda: "is ready" in log.read_text() or process.poll() is not None) or process.returncode:
            raise RuntimeError(f"`mljudge {arguments[0]}` did not start:\n{log.read_text()}")
        return process


@contextmanager
def deployed(workers: int = 0, disk_mb: int | None = None, **settings: str) -> Iterator[Deployment]:
    """`disk_mb` puts the database on a tmpfs of that size, which only root can mount."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mljudge-benchmark-")))
        folder.chmod(0o755)
        (disk := folder / "disk").mkdir()
        if disk_mb:
            subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={disk_mb}m", "tmpfs", disk], check=True)
            stack.callback(subprocess.run, ["umount", "--lazy", disk], check=True)
        yield Deployment(folder, disk, workers, stack, settings)
