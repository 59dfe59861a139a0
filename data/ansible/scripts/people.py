"""Makes the users and groups of /etc/clusterwright/people, with the same ids on every host.

It removes no user and no file. A user whom it made, and who has left the list, is locked. It
prints a line for each change.
"""

from __future__ import annotations

import argparse
import grp
import json
import os
import pwd
import shutil
import subprocess
import sys
from pathlib import Path

PEOPLE = Path("/etc/clusterwright/people")
HOMES = Path("/etc/clusterwright/homes")
MADE = Path("/var/lib/clusterwright/people.json")

# Above the ids that a host's own first users get, so that the controller's are free everywhere.
FROM_20000 = ["-K", "UID_MIN=20000", "-K", "GID_MIN=20000"]


def rows(path: Path) -> list[list[str]]:
    lines = path.read_text().splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


def id_of(kind: str, name: str) -> int | None:
    try:
        return grp.getgrnam(name).gr_gid if kind == "group" else pwd.getpwnam(name).pw_uid
    except KeyError:
        return None


def change(what: str, *words: str) -> None:
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(words)}: {done.stderr.strip()}")
    print(what)


class Made:
    """What this script has done here, which is all that it may take back."""

    def __init__(self) -> None:
        self.marks: set[str] = set(json.loads(MADE.read_text())) if MADE.exists() else set()

    def named(self, kind: str) -> list[list[str]]:
        return [mark.split()[1:] for mark in sorted(self.marks) if mark.startswith(kind + " ")]

    def save(self) -> None:
        draft = MADE.with_suffix(".new")
        draft.write_text(json.dumps(sorted(self.marks)))
        draft.replace(MADE)


def make_group(name: str, gid: int | None, *options: str) -> None:
    chosen = FROM_20000 if gid is None else ["--gid", str(gid)]
    change(f"made the group {name}", "groupadd", *options, *chosen, name)


def make_user(kind: str, name: str, uid: int | None, gid: int | None, home: str) -> None:
    system = ["--system"] if kind == "system" else []
    if id_of("group", name) is None:
        make_group(name, gid, *system)
    chosen = FROM_20000 if uid is None else ["--uid", str(uid)]
    shell = "/usr/sbin/nologin" if system else "/bin/bash"
    options = ["--gid", name, "--no-create-home", "--home-dir", home, "--shell", shell]
    change(f"made the user {name}", "useradd", *system, *chosen, *options, name)


def make_missing(people: list[list[str]], given: dict[str, int] | None, made: Made) -> None:
    # Stated ids go first, so that none is handed to someone else.
    for kind, name, stated, rest in sorted(
        people, key=lambda row: (row[2] == "-", row[0] != "group")
    ):
        wanted = None if stated == "-" else int(stated)
        if given is not None:
            if f"{kind} {name}" not in given:
                sys.exit(f"the controller has no {kind} {name}; deploy the users to it first")
            wanted = given[f"{kind} {name}"]
        present = id_of(kind, name)
        if present is None and kind == "group":
            make_group(name, wanted)
        elif present is None:
            make_user(kind, name, wanted, (given or {}).get(f"group {name}"), rest)
            made.marks.add(f"user {name}")
        elif wanted not in (None, present):
            sys.exit(
                f"{name} has the id {present} here, and must have {wanted}; renumber it by hand"
            )


def keep_members(people: list[list[str]], made: Made) -> None:
    wanted = [
        [name, member]
        for kind, name, _, members in people
        if kind == "group" and members != "-"
        for member in members.split(",")
    ]
    for group, user in wanted:
        if user not in grp.getgrnam(group).gr_mem and id_of("user", user) is not None:
            change(f"added {user} to {group}", "gpasswd", "--add", user, group)
            made.marks.add(f"member {group} {user}")
    for group, user in made.named("member"):
        if [group, user] not in wanted:
            if id_of("group", group) is not None and user in grp.getgrnam(group).gr_mem:
                change(f"took {user} out of {group}", "gpasswd", "--delete", user, group)
            made.marks.remove(f"member {group} {user}")


def keep_locks(people: list[list[str]], made: Made) -> None:
    listed = {name for kind, name, _, _ in people if kind != "group"}
    for (name,) in made.named("user"):
        is_locked = f"locked {name}" in made.marks
        if is_locked == (name in listed) and id_of("user", name) is not None:
            verb, expiry = ("unlocked", "") if is_locked else ("locked", "1970-01-02")
            change(f"{verb} {name}", "usermod", "--expiredate", expiry, name)
            made.marks ^= {f"locked {name}"}


def apply(options: argparse.Namespace) -> None:
    people, made = rows(PEOPLE), Made()
    lines = [line.rsplit(" ", 1) for line in sys.stdin if line.strip()] if options.ids else []
    given = {key: int(number) for key, number in lines} if options.ids else None
    try:
        make_missing(people, given, made)
        keep_members(people, made)
        keep_locks(people, made)
    finally:
        made.save()


def ids(_: argparse.Namespace) -> None:
    found = {f"{kind} {name}": id_of(kind, name) for kind, name, _, _ in rows(PEOPLE)}
    found.update({f"group {name}": id_of("group", name) for _, name, _, _ in rows(PEOPLE)})
    for key, number in found.items():
        if number is not None:
            print(key, number)


def homes(_: argparse.Namespace) -> None:
    top = Path(rows(HOMES)[0][0])
    for kind, name, _id, _home in rows(PEOPLE):
        if kind != "user" or (top / name).exists():
            continue
        draft = top / f".{name}.new"
        shutil.rmtree(draft, ignore_errors=True)
        shutil.copytree("/etc/skel", draft, symlinks=True)
        user = pwd.getpwnam(name)
        draft.chmod(0o700)
        for path in [*draft.rglob("*"), draft]:
            os.lchown(path, user.pw_uid, user.pw_gid)
        draft.rename(top / name)
        print("made", top / name)


def main() -> None:
    top = argparse.ArgumentParser(description=__doc__)
    commands = top.add_subparsers(required=True)
    command = commands.add_parser("apply", help="make what is missing")
    command.add_argument("--ids", action="store_true", help="read the output of 'ids' as input")
    command.set_defaults(action=apply)
    commands.add_parser("ids", help="print the ids that they have here").set_defaults(action=ids)
    commands.add_parser("homes", help="make the homes that are missing").set_defaults(action=homes)
    options = top.parse_args()
    options.action(options)


if __name__ == "__main__":
    main()
