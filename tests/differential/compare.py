#!/usr/bin/env python3
"""Holds `clusterwright explain` against real sbatch, on random clusters. Run it as root."""

import argparse
import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import invent

FIGURES = ["partition", "nodes", "cpus", "mem_mb", "gpus", "billing", "time_limit_min"]


def clusterwright(*words, **options):
    return subprocess.run(["clusterwright", *words], capture_output=True, text=True, **options)


def sound_cluster(rng, name, path, adopted):
    version = subprocess.check_output(["slurmd", "-V"], text=True).split()[-1]
    while True:
        spec = invent.cluster(rng, name)
        if adopted:
            spec = invent.adopt(rng, spec)
        spec["slurm"]["version"] = version
        path.write_text(invent.text_of(spec))
        if clusterwright("check", path).returncode == 0:
            return spec


def record(label, path, requests):
    """What Slurm answers to each request, in a lab of the cluster."""
    name = f"diff{os.getpid()}-{label}"
    clusterwright("lab", "up", path, "--name", name, check=True)
    try:
        submit = (Path(__file__).parent / "submit.py").read_text()
        inside = ["lab", "exec", "--name", name, "--user", invent.USER, "--"]
        version = clusterwright(*inside, "sbatch", "--version", check=True).stdout.split()[-1]
        lines = "".join(json.dumps(words) + "\n" for words in requests)
        said = clusterwright(*inside, "python3", "-c", submit, input=lines, check=True).stdout
    finally:
        clusterwright("lab", "down", "--name", name)
    cases = list(zip(requests, map(json.loads, said.splitlines()), strict=True))
    return {"seed": label, "version": version, "cluster": path.read_text(), "cases": cases}


def record_random(seed, count, folder):
    rng = random.Random(seed)
    path = folder / f"{seed}.yaml"
    spec = sound_cluster(rng, f"c{seed}", path, adopted=seed % 4 == 0)
    return record(seed, path, [invent.request(rng, spec) for _ in range(count)])


def record_all(args, folder):
    with ThreadPoolExecutor(args.labs) as pool:
        if args.listed:
            path, listing = args.listed
            lines = [shlex.split(line, comments=True) for line in listing.read_text().splitlines()]
            requests = [words for words in lines if words]
            labs = range(args.labs)
            return list(pool.map(lambda lab: record(lab, path, requests[lab :: args.labs]), labs))
        seeds = range(args.seed, args.seed + args.clusters)
        return list(pool.map(lambda seed: record_random(seed, args.requests, folder), seeds))


def differences(recording, folder):
    path = folder / f"{recording['seed']}.yaml"
    path.write_text(recording["cluster"])
    for words, real in recording["cases"]:
        options = ["--json", "--user", invent.USER, "--slurm-version", recording["version"]]
        ours = json.loads(clusterwright("explain", path, *options, "--", "sbatch", *words).stdout)
        keys = ["outcome"] + (FIGURES if real["outcome"] == ours["outcome"] == "accepted" else [])
        wrong = [f"{key} {ours[key]}, not {real[key]}" for key in keys if ours[key] != real[key]]
        if wrong:
            said = real.get("said") or real["hosts"]
            yield f"seed {recording['seed']}: {' '.join(words)}: {'; '.join(wrong)} ({said!r})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the first cluster")
    parser.add_argument("--clusters", type=int, default=40)
    parser.add_argument("--requests", type=int, default=50, help="for each cluster")
    parser.add_argument("--labs", type=int, default=8, help="how many run at once")
    parser.add_argument("--least", type=float, default=99, help="the percentage that must agree")
    parser.add_argument("--answers", type=Path, help="keeps Slurm's answers; reused if it exists")
    parser.add_argument(
        "--listed", nargs=2, type=Path, metavar=("SPEC", "FILE"), help="these, and nothing random"
    )
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if args.answers and args.answers.exists():
            recordings = json.loads(args.answers.read_text())
        else:
            recordings = record_all(args, folder)
            if args.answers:
                args.answers.write_text(json.dumps(recordings))
        wrong = [line for recording in recordings for line in differences(recording, folder)]

    outcomes = [real["outcome"] for recording in recordings for _, real in recording["cases"]]
    agreed = 100 * (1 - len(wrong) / len(outcomes))
    tally = ", ".join(f"{outcomes.count(each)} {each}" for each in sorted(set(outcomes)))
    print(*wrong, sep="\n")
    print(f"{len(outcomes) - len(wrong)} of {len(outcomes)} agree ({agreed:.2f}%)", end=" ")
    print(f"with Slurm {recordings[0]['version']}: {tally}")
    return agreed < args.least


if __name__ == "__main__":
    sys.exit(main())
