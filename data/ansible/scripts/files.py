"""Puts one part of a host's rendered files in place, and can take it back.

A part is pending from before its first file is touched until the programs that read it have been
told, so a run that is cut short is finished by the next. It prints a line for each change.
"""

from __future__ import annotations

import argparse
import fcntl
import fnmatch
import hashlib
import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

ANSIBLE = Path(__file__).resolve().parent.parent
STATE = Path("/var/lib/clusterwright")
RECORD = STATE / "installed"  # A line for each file: SHA256:MODE PART PATH.
PENDING = STATE / "pending"
ORIGINALS = STATE / "originals"  # What the host had before we first replaced it.
REPLACED = STATE / "replaced"  # Every file that was replaced or removed, by time.
UNDONE = STATE / "undone"
UNITS = Path("/etc/systemd/system")


class Failure(Exception):
    pass


@dataclass
class Wanted:
    source: Path
    mode: int
    owner: str

    def signature(self) -> str:
        return signature(self.source, self.mode)


@dataclass
class Pending:
    """What it takes to go back."""

    before: dict[str, str | None] = field(default_factory=dict)  # By path, its saved copy.
    record: dict[str, str] = field(default_factory=dict)
    then: str | None = None
    on_trial: bool = False

    @staticmethod
    def of(part: str) -> Pending | None:
        path = PENDING / part
        return Pending(**json.loads(path.read_text())) if path.exists() else None

    def save(self, part: str) -> None:
        write(PENDING / part, json.dumps(asdict(self)).encode())


def signature(path: Path, mode: int | None = None) -> str:
    if not path.is_file():
        return "absent"
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    return f"{digest}:{stat.S_IMODE(path.stat().st_mode) if mode is None else mode:o}"


def under(top: Path, path: str) -> Path:
    return top / path.lstrip("/")


def write(
    path: Path, content: bytes, mode: int = 0o644, owner: str | int = 0, group: int = 0
) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    shutil.chown(draft, owner, group)
    draft.chmod(mode)
    draft.replace(path)


def copy(source: Path, target: Path) -> None:
    status = source.stat()
    write(target, source.read_bytes(), stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid)


def rows(name: str) -> list[list[str]]:
    lines = (ANSIBLE / name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def wanted_files(host: str, part: str) -> dict[str, Wanted]:
    layers = next(row[1].split() for row in rows("layers.tsv") if row[0] == host)
    own = [row for row in rows("files.tsv") if row[0] in layers and row[2] == part]
    own.sort(key=lambda row: layers.index(row[0]))
    return {
        path: Wanted(under(ANSIBLE.parent / layer, path), int(mode, 8), owner)
        for layer, path, _, mode, owner in own
    }


def record_rows() -> list[list[str]]:
    return (
        [line.split(" ", 2) for line in RECORD.read_text().splitlines()] if RECORD.exists() else []
    )


def recorded(part: str) -> dict[str, str]:
    return {path: mark for mark, its_part, path in record_rows() if its_part == part}


def record(part: str, marks: dict[str, str]) -> None:
    lines = [" ".join(row) for row in record_rows() if row[1] != part and row[2] not in marks]
    lines += [f"{mark} {part} {path}" for path, mark in marks.items()]
    write(RECORD, "".join(line + "\n" for line in lines).encode())


def run(*words: str, files: Mapping[str, str | None] | None = None) -> str:
    """Runs a command in the roles' directory.

    `files` has the paths that change, each with the saved copy of what was there. The command gets
    them as $FILES, those that were there as $OLD_FILES, and the copies as $OLD_COPIES.
    """
    old = {path: saved for path, saved in (files or {}).items() if saved}
    environment = {
        **os.environ,
        "FILES": "\n".join(files or {}),
        "OLD_FILES": "\n".join(old),
        "OLD_COPIES": "\n".join(old.values()),
    }
    environment["PATH"] = os.environ.get("PATH", "") + ":/usr/sbin:/usr/bin:/sbin:/bin"
    done = subprocess.run(
        words, cwd=ANSIBLE / "roles", env=environment, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        raise Failure(
            (done.stderr or done.stdout).strip() or f"{words[-1]}: status {done.returncode}"
        )
    return done.stdout


def check(command: str, changes: dict[str, Wanted | None]) -> None:
    """Runs `command` in a mount namespace of its own, where /etc already has the changes."""
    stage = STATE / "stage"
    shutil.rmtree(stage, ignore_errors=True)
    (stage / "etc").mkdir(parents=True)
    for path, file in changes.items():
        target = under(stage, path)
        if file:
            write(target, file.source.read_bytes(), file.mode, file.owner)
        elif under(ORIGINALS, path).exists():
            copy(under(ORIGINALS, path), target)
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            os.mknod(target, stat.S_IFCHR, 0)  # To overlayfs, this is a file that has gone.
    overlay = f"mount -t overlay overlay -o lowerdir={stage}/etc:/etc /etc"
    try:
        run(
            "unshare", "--mount", "sh", "-ec", f"{overlay}\n{command}", files=dict.fromkeys(changes)
        )
    except Failure as failure:
        raise Failure(f"the new files were refused, and nothing was changed: {failure}") from None


def arm_timer(host: str, seconds: int) -> None:
    """The timer also starts at boot, so a host that is reset while on trial still goes back."""
    script = f"{sys.executable} {ANSIBLE}/scripts/files.py"
    units = {
        "cluster-undo.service": f"[Service]\nType=oneshot\nExecStart={script} --host {host} undo\n",
        "cluster-undo.timer": f"[Timer]\nOnActiveSec={seconds}\nAccuracySec=1\n"
        "[Install]\nWantedBy=timers.target\n",
    }
    stale = [
        name
        for name in units
        if not (UNITS / name).exists() or (UNITS / name).read_text() != units[name]
    ]
    for name in stale:
        write(UNITS / name, units[name].encode())
    if stale:
        run("systemctl", "enable", "cluster-undo.timer")
    run("systemctl", "restart", "cluster-undo.timer")


def save_copies(paths: Iterable[str], suffix: str = "") -> dict[str, str | None]:
    """Gives each path's copy, or None if there is no file."""
    now = REPLACED / (time.strftime("%Y-%m-%dT%H:%M:%S") + suffix)
    copies = {path: str(under(now, path)) if Path(path).is_file() else None for path in paths}
    for path, saved in copies.items():
        if saved:
            copy(Path(path), Path(saved))
    return copies


def save_present(paths: list[str], part: str, pending: Pending) -> None:
    for path, saved in save_copies(paths).items():
        if saved and path not in pending.record and path not in pending.before:
            copy(Path(saved), under(ORIGINALS, path))
        pending.before.setdefault(path, saved)
    pending.save(part)


def swap(changes: dict[str, Wanted | None]) -> None:
    for path, file in changes.items():
        original = under(ORIGINALS, path)
        if file:
            write(Path(path), file.source.read_bytes(), file.mode, file.owner)
        elif original.exists():
            copy(original, Path(path))
        else:
            Path(path).unlink(missing_ok=True)
        print("wrote" if file else "removed", path)
    if shutil.which("restorecon"):
        run("restorecon", "-i", *changes)


def go_back(part: str, pending: Pending) -> None:
    try:
        undone = save_copies(pending.before, "-undone")
    except OSError:  # A full disk must not stand in the way of going back.
        undone = pending.before
    for path, saved in pending.before.items():
        if saved:
            copy(Path(saved), Path(path))
        else:
            Path(path).unlink(missing_ok=True)
    record(part, pending.record)
    if pending.then:
        run("sh", "-ec", pending.then, files=undone)
    (PENDING / part).unlink()


def start(patterns: list[str], part: str) -> None:
    """Has the units run, now and at boot. A pattern stands for the part's own units."""
    own = [Path(path).name for path in recorded(part)]
    units = [
        unit for each in patterns for unit in (fnmatch.filter(own, each) if "*" in each else [each])
    ]
    if not units:
        return
    shown = run("systemctl", "show", "--property=ActiveState,UnitFileState", "--", *units)
    for unit, block in zip(units, shown.split("\n\n")):
        if "UnitFileState=disabled" in block.split():
            run("systemctl", "enable", "--", unit)
            print("enabled", unit)
        if "ActiveState=active" not in block.split():
            try:
                run("systemctl", "start", "--", unit)
                run("systemctl", "is-active", "--", unit)
            except Failure:
                log = run("journalctl", "--quiet", "--lines=6", "--output=cat", f"--unit={unit}")
                raise Failure(f"{unit} does not start: {log.strip()}") from None
            print("started", unit)


def settle(options: argparse.Namespace) -> None:
    part = options.part
    pending = Pending.of(part)
    if pending and options.then:
        pending.then = options.then
        pending.save(part)
        try:
            run("sh", "-ec", options.then, files=pending.before)
        except Failure as failure:
            if not options.or_undo:
                raise
            try:
                go_back(part, pending)
            except Failure as second:
                raise Failure(
                    f"{failure}; the old files are back, and fail too: {second}"
                ) from None
            raise Failure(f"{failure}; the old files are back") from None
        print("applied", part)
    if options.ensure:
        print(run("sh", "-ec", options.ensure), end="")
    start(options.running, part)
    if pending and pending.on_trial and options.undo_after:
        arm_timer(options.host, options.undo_after)  # The wait counts from here.
    elif pending and not options.hold:
        (PENDING / part).unlink()


def install(options: argparse.Namespace) -> None:
    part = options.part
    wanted = wanted_files(options.host, part)
    marks = {path: file.signature() for path, file in wanted.items()}
    had = recorded(part)
    changes: dict[str, Wanted | None] = {path: None for path in had if path not in wanted}
    changes.update({path: wanted[path] for path in wanted if signature(Path(path)) != marks[path]})
    UNDONE.unlink(missing_ok=True)
    if changes:
        if options.check:
            check(options.check, changes)
        pending = Pending.of(part) or Pending(record=had)
        pending.then, pending.on_trial = options.then, bool(options.undo_after)
        save_present(list(changes), part, pending)
        if options.undo_after:
            arm_timer(options.host, options.undo_after)
        swap(changes)
    if marks != had:
        record(part, marks)
    options.or_undo = True
    settle(options)


def on_trial() -> dict[str, Pending]:
    parts = {path.name: Pending.of(path.name) for path in PENDING.glob("[a-z]*")}
    return {part: pending for part, pending in parts.items() if pending and pending.on_trial}


def confirm(_: argparse.Namespace) -> None:
    if UNDONE.exists():
        raise Failure(f"no new connection came in time, so {UNDONE.read_text()} was undone")
    for part in on_trial():
        (PENDING / part).unlink()


def undo(_: argparse.Namespace) -> None:
    for part, pending in on_trial().items():
        UNDONE.write_text(part)
        go_back(part, pending)
        print("undid", part)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(description=__doc__)
    top.add_argument("--host", required=True, help="this host's name in the inventory")
    commands = top.add_subparsers(required=True)
    for action, about in (
        (install, "write the part's files, and settle it; if that fails, go back"),
        (settle, "tell the programs of files that were installed with --hold"),
    ):
        command = commands.add_parser(action.__name__, help=about)
        command.set_defaults(action=action)
        command.add_argument("part")
        command.add_argument("--check", help="must succeed on the new files before they go live")
        command.add_argument("--then", help="runs if the part is pending, and after going back")
        command.add_argument("--ensure", help="runs every time, and prints what it changes")
        command.add_argument("--running", nargs="*", default=[], metavar="UNIT")
        command.add_argument("--hold", action="store_true", help="leave the part pending")
        command.add_argument("--or-undo", action="store_true", help="go back if --then fails")
        command.add_argument("--undo-after", type=int, metavar="SECONDS", help="unless confirmed")
    commands.add_parser("confirm", help="keep what is on trial").set_defaults(action=confirm)
    commands.add_parser("undo", help="take back what is on trial").set_defaults(action=undo)
    return top


def main() -> None:
    options = parser().parse_args()
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The change may cut the connection.
    os.umask(0o022)
    with open(STATE / "files.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            options.action(options)
        except (Failure, OSError, LookupError) as failure:
            sys.exit(str(failure))


if __name__ == "__main__":
    main()
