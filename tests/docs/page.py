"""A Markdown page, as the steps that a reader takes and the links that they may follow."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

FENCE = re.compile(
    r"^(?:<!-- (?P<mark>[^\n]*) -->\n+)?"
    r"^(?P<indent> *)```(?P<language>\w*)\n(?P<body>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)
MARK = re.compile(
    r"(?P<verb>not run|on a lab of|save as|append to)(?: `(?P<only>[^`]+)`)?: (?P<object>.+)"
)
LINK = re.compile(r'(?:\]\(|<img src=")(?![a-z]+:)([^)"#\s]*)(?:#([^)\s]*))?[)"]')


class BadPage(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Command:
    line: int
    text: str
    shown: list[str] = field(default_factory=list)
    is_run: bool = True
    lab: str | None = None  # The cluster file whose lab stands in for a real cluster.

    @property
    def status(self) -> int:
        stated = re.search(r"# exits (\d+)", self.text)
        return int(stated[1]) if stated else 0

    def shows_part_of(self, printed: str) -> bool:
        """Alone on a line, `...` stands for any lines; within one, for any text."""
        pattern = "".join(
            r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
            for line in squeezed(self.shown)
        )
        lines = "".join(line + "\n" for line in squeezed(printed.splitlines()))
        return not pattern or re.fullmatch(pattern, lines) is not None


@dataclass
class File:
    name: str
    text: str
    appends: bool


def squeezed(lines: list[str]) -> list[str]:
    """The width of a column depends on rows that a page may leave out."""
    return [" ".join(line.split()) for line in lines if line.strip()]


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def commands_in(lines: list[str], first: int, has_prompts: bool) -> list[Command]:
    commands: list[Command] = []
    for number, line in enumerate(lines, first):
        if commands and commands[-1].text.endswith(("\\", "|")):
            commands[-1].text += "\n" + line
        elif has_prompts and not line.startswith("$ "):
            commands[-1].shown.append(line)
        elif line.strip() and not line.startswith("#"):
            commands.append(Command(number, line.removeprefix("$ ")))
    return commands


def steps_of_block(block: re.Match[str]) -> Iterator[Command | File]:
    first = line_at(block.string, block.start("body"))
    lines = [line.removeprefix(block["indent"]) for line in block["body"].splitlines()]
    mark = MARK.fullmatch(block["mark"] or "")
    if block["mark"] and not mark:
        raise BadPage(first, f"the mark '{block['mark']}' means nothing")
    if mark and mark["verb"] in ("save as", "append to"):
        yield File(mark["object"], "\n".join([*lines, ""]), mark["verb"] == "append to")
        return
    has_prompts = bool(lines) and lines[0].startswith("$ ")
    if block["language"] == "console" and not has_prompts:
        raise BadPage(first, "this output has no command")
    if has_prompts or block["language"] in ("sh", "bash", "shell"):
        for command in commands_in(lines, first, has_prompts):
            if mark and command.text.startswith(mark["only"] or ""):
                command.is_run = mark["verb"] != "not run"
                command.lab = mark["object"] if command.is_run else None
            yield command


def steps(page: Path) -> list[Command | File]:
    return [step for block in FENCE.finditer(page.read_text()) for step in steps_of_block(block)]


def prose(page: Path) -> str:
    """The page with its fenced blocks left blank."""
    return FENCE.sub(lambda block: "\n" * block[0].count("\n"), page.read_text())


def anchors(page: Path) -> set[str]:
    """Those that GitHub gives to the headings."""
    slugs = Counter(
        re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        for heading in re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    )
    return {slug + (f"-{n}" if n else "") for slug, count in slugs.items() for n in range(count)}


def broken_links(page: Path) -> Iterator[tuple[int, str]]:
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in LINK.finditer(text):
        target = page.parent / unquote(link[1]) if link[1] else page
        if not target.exists():
            yield line_at(text, link.start()), f"there is no {link[1]}"
        elif link[2] and target.suffix == ".md" and link[2] not in anchors(target):
            yield line_at(text, link.start()), f"{target.name} has no heading #{link[2]}"
