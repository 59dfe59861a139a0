"""Does what each page of the manual says, and holds the results against the page."""

import os
import shlex
import shutil
import subprocess
import sys
import textwrap
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from page import BadPage, Command, File, broken_links, steps

ROOT = Path(__file__).resolve().parents[2]
PAGE_SECONDS = 1200

# A page sees only its own labs, reaches no other machine, and leaves no process behind.
APART = ["unshare", "--net", "--pid", "--mount-proc", "--kill-child"]
PRELUDE = """set -o pipefail
sudo() { echo "A command that changes this machine must be marked 'not run'."; return 1; }
"""
UNKNOWN_FLAG = "--this-flag-stops-the-command"

Fault = tuple[int, str]


def shell_for(step: Command | File, record: Path) -> str:
    if isinstance(step, File):
        redirection = ">>" if step.appends else ">"
        return f"printf %s {shlex.quote(step.text)} {redirection} {shlex.quote(step.name)}\n"
    if not step.is_run:
        return ""
    text = step.text
    if step.lab:
        inside = shlex.quote(f"PATH={shlex.quote(os.environ['PATH'])}; {text}")
        text = f"clusterwright lab exec --name site -- bash -o pipefail -c {inside}"
    return f"{{ {text}\n}} &>{record}.printed; echo $? >{record}.status\n"


def script_for(page_steps: list[Command | File], records: Path) -> str:
    script = PRELUDE
    for lab, group in groupby(enumerate(page_steps), lambda each: getattr(each[1], "lab", None)):
        body = "".join(shell_for(step, records / str(n)) for n, step in group)
        if lab:
            up = f"clusterwright lab up --name site --max-nodes 2 {shlex.quote(lab)}"
            body = f"{up}\n{body}clusterwright lab down --name site\n"
        script += body
    return script


def furnish(folder: Path) -> None:
    """As much of a checkout as the pages use. The program is built, so `run` only passes on."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    (folder / "tests").symlink_to(ROOT / "tests")
    (folder / "run").symlink_to(str(shutil.which("clusterwright")))
    folder.chmod(0o755)


def outcome_fault(command: Command, record: Path) -> str | None:
    if not record.with_suffix(".status").exists():
        return "the page's shell ended before this command did"
    status = int(record.with_suffix(".status").read_text())
    printed = record.with_suffix(".printed").read_text(errors="replace")
    if status != command.status:
        return f"it exits {status}, not {command.status}, and prints:\n{printed}"
    if not command.shows_part_of(printed):
        return f"it does not print what is shown, but:\n{printed}"
    return None


def our_arguments(command: Command) -> Iterator[list[str]]:
    """Those of each call of the program in a line of shell, up to any `--`."""
    lexer = shlex.shlex(command.text.replace("\\\n", " "), posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    for _, group in groupby(lexer, lambda word: word.strip("|&;<>()") == "" or word == "--"):
        program, *arguments = [word for word in group if word != "sudo"] or [""]
        is_ours = program == "./run" or Path(program).name == "clusterwright"
        if is_ours and arguments and arguments[0] not in ("build", "deps", "test", "--version"):
            yield arguments


def parser_fault(command: Command) -> str | None:
    """The parser looks for unknown flags last, so it names ours alone if all the rest is sound."""
    for arguments in our_arguments(command):
        said = subprocess.run(
            ["clusterwright", *arguments, UNKNOWN_FLAG], capture_output=True, text=True
        ).stderr.partition("\n")[0]
        named = {word.strip("'`,;:") for word in said.split()}
        # The first two words may be the command's name, which a message is free to repeat.
        given = {word for n, word in enumerate(arguments) if n >= 2 or not word.isalpha()}
        if UNKNOWN_FLAG not in named or named & given:
            return f"the program refuses its arguments: {said}"
    return None


def command_faults(page_steps: list[Command | File]) -> Iterator[Fault]:
    with TemporaryDirectory() as folder, TemporaryDirectory() as records:
        furnish(Path(folder))
        script = Path(records, "page.sh")
        script.write_text(script_for(page_steps, Path(records)))
        subprocess.run(
            ["timeout", "--signal=KILL", str(PAGE_SECONDS), *APART, "bash", script],
            cwd=folder,
            env={**os.environ, "HOME": folder, "TZ": "UTC"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        for n, step in enumerate(page_steps):
            if isinstance(step, Command):
                record = Path(records, str(n))
                if fault := outcome_fault(step, record) if step.is_run else parser_fault(step):
                    yield step.line, f"{step.text}\n{textwrap.indent(fault, '    ')}"


def is_sound(page: Path) -> bool:
    began = time.monotonic()
    faults = list(broken_links(page))
    try:
        page_steps = steps(page)
    except BadPage as bad:
        page_steps = []
        faults.append((bad.line, str(bad)))
    faults += command_faults(page_steps)
    is_run = [step.is_run for step in page_steps if isinstance(step, Command)]
    name = os.path.relpath(page)
    report = [
        f"{'FAIL' if faults else 'ok  '} {name}: {sum(is_run)} run, {is_run.count(False)} not run,"
        f" {time.monotonic() - began:.0f} s",
        *(f"{name}:{line}: {fault}" for line, fault in sorted(faults)),
    ]
    print("\n".join([*report, ""]), end="", flush=True)
    return not faults


def main() -> int:
    if os.geteuid() != 0 or not shutil.which("clusterwright"):
        print("This needs root, and clusterwright in PATH.", file=sys.stderr)
        return 2
    pages = [Path(name) for name in sys.argv[1:]]
    pages = pages or [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    with ThreadPoolExecutor(2 * len(os.sched_getaffinity(0))) as pool:  # Labs mostly wait.
        return 0 if all(list(pool.map(is_sound, pages))) else 1


if __name__ == "__main__":
    sys.exit(main())
