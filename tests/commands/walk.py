"""Holds every command in the program's own table to the rules that they all share.

It prints each breach, and then how much it looked at. No command gets as far as its work.
"""

import json
import re
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

# An option with one of these names has the other.
SYNONYMS = [{"--plan", "--dry-run"}, {"--nodes", "--hosts"}, {"-o", "--output"}]
# It passes on the output of another program.
WITHOUT_JSON = {"clusterwright lab exec"}
STRANGER = "--zzzzzz"


def run(words: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        words, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )


def entries_under(entry: Entry) -> Iterator[Entry]:
    yield entry
    for each in entry["commands"]:
        yield from entries_under(each)


def refusal(words: list[str], expected: str, statuses: tuple[int, ...] = (2,)) -> Iterator[str]:
    """The line fails with these words on standard error, and with --json prints one object."""
    said = run(words)
    if said.returncode not in statuses or expected not in said.stderr or "\x1b" in said.stderr:
        yield f"{shlex.join(words)} gave {said.returncode} and {said.stderr!r}"
    if said.returncode == 2 and (said.stdout or "error: " not in said.stderr):
        yield f"{shlex.join(words)} does not fail as the others do"
    with_json = run([*words, "--json"])
    try:
        answer = json.loads(with_json.stdout)
    except ValueError:
        answer = {}
    if with_json.returncode != said.returncode or not {"error", "diagnostics"} & set(answer):
        yield f"{shlex.join(words)} --json gave {with_json.returncode} and {with_json.stdout!r}"


def of_help(entry: Entry, path: list[str]) -> Iterator[str]:
    said = run([*path, "--help"])
    if said.returncode != 0 or said.stderr or "\nExample" not in said.stdout:
        yield "--help fails, or has no example"
    if run([path[0], "help", *path[1:]]).stdout != said.stdout:
        yield "'help' differs from --help"
    for each in [entry["summary"], *(each["help"] for each in entry["parameters"])]:
        if not each or each.endswith("."):
            yield f"{each!r} is no phrase of help"


def of_examples(entry: Entry, path: list[str]) -> Iterator[str]:
    """With one strange option added, that must be the only thing wrong."""
    for line in entry["examples"]:
        words = shlex.split(line.partition(" > ")[0])
        if re.search(r"\b(examples|tests|build)/", line):
            yield f"{line!r} needs the checkout"
        if words[0] == path[0]:
            own = words[: words.index("--")] if "--" in words else words
            errors = re.findall("^error: .*", run([*own, STRANGER]).stderr, re.MULTILINE)
            if len(errors) != 1 or f"has no option '{STRANGER}'" not in errors[0]:
                yield f"{line!r} is refused: {errors}"


def of_group(entry: Entry, path: list[str]) -> Iterator[str]:
    name = entry["commands"][0]["command"].split()[-1]
    yield from refusal([*path, name + "x"], f"did you mean '{name}'?")
    if len(path) > 1:
        yield from refusal(path, "needs a command")


def of_options(entry: Entry, path: list[str]) -> Iterator[str]:
    yield from refusal([*path, "--hlep"], "did you mean '--help'?")
    for each in entry["parameters"]:
        flags = set(each["flags"])
        yield from (f"{flags} lacks one of {s}" for s in SYNONYMS if s & flags and s - flags)
    if entry["command"] in WITHOUT_JSON:
        return
    if not any(each["name"] == "--json" for each in entry["parameters"]):
        yield "it lacks --json"
    for each in [each for each in entry["parameters"] if each["flags"] and each["value"]][:1]:
        yield from refusal([*path, each["flags"][0]], "needs a value")


def of_bad_files(entry: Entry, path: list[str]) -> Iterator[str]:
    required = [each for each in entry["parameters"] if each["required"]]
    if required:
        yield from refusal(path, "is missing")
    if not required or required[0]["value"] != "FILE" or path[1] == "node":
        return
    for file, statuses in [("absent", (2,)), ("nonsense", (1, 2))]:
        words = list(path)
        for each in required:
            value = "out" if each["flags"] else file
            words += [*each["flags"][:1], value] + [value] * each["repeats"]
        if path[-1] == "explain":
            words.append(file)
        yield from refusal(words, file, statuses)
        if Path("out").exists():
            yield f"{shlex.join(words)} wrote something"


def main() -> None:
    Path("nonsense").write_text("{ neither one thing: [nor another\n")
    entries = list(entries_under(json.loads(run(["clusterwright", "help", "--json"]).stdout)))
    for entry in entries:
        rules = [of_group] if entry["commands"] else [of_options, of_bad_files]
        for rule in [of_help, of_examples, *rules]:
            for breach in rule(entry, entry["command"].split()):
                print(f"{entry['command']}: {breach}")
    print(f"{len(entries)} commands and groups")


main()
