"""Runs inside a lab: submits each line's request to the idle cluster, and prints the answer."""

import json
import re
import subprocess
import sys
import time

PATIENCE_S = 3  # The scheduler runs every second.
YEAR = "365-00:00:00"  # What backfill writes for no limit, when it is first to a job.
MIB = {"M": 1, "G": 1 << 10, "T": 1 << 20}


def run(*words):
    return subprocess.run(words, capture_output=True, text=True, check=False)


def minutes(limit):
    if not limit[0].isdigit() or limit == YEAR:
        return None
    days, _, clock = limit.rpartition("-")
    hours, mins, _ = clock.split(":")
    return (int(days or 0) * 24 + int(hours)) * 60 + int(mins)


def figures(job):
    tres = dict(item.split("=") for item in job.get("AllocTRES", job.get("TRES")).split(","))
    memory = tres.get("mem", "0M")
    return {
        "partition": job["Partition"],
        "nodes": int(tres["node"]),
        "cpus": int(tres["cpu"]),
        "mem_mb": round(float(memory[:-1]) * MIB[memory[-1]]) if memory != "0" else 0,
        "gpus": int(tres.get("gres/gpu", 0)),
        "billing": int(tres.get("billing", 0)),
        "time_limit_min": minutes(job["TimeLimit"]),
        "hosts": job["NodeList"],
    }


def watch(job_id):
    deadline = time.monotonic() + PATIENCE_S
    while True:
        time.sleep(0.35)
        lines = run("scontrol", "--oneliner", "show", "job", job_id).stdout.splitlines()
        jobs = [dict(re.findall(r"(\S+?)=(\S*)", line)) for line in lines]
        for job in jobs:
            if job["JobState"] != "PENDING":
                return {"outcome": "accepted"} | figures(job)
        if time.monotonic() > deadline and jobs[0]["Reason"] != "None":
            return {"outcome": "pends-forever", "said": jobs[0]["Reason"]}
        if time.monotonic() > deadline + PATIENCE_S:
            return {"outcome": "pends-forever", "said": "None"}


def answer(words):
    said = run("sbatch", "--parsable", "--output=/dev/null", *words, "--wrap=sleep 60")
    if said.returncode != 0:
        return {"outcome": "rejected", "said": said.stderr.strip()}
    job_id = said.stdout.strip()
    result = watch(job_id)
    run("scancel", "--full", "--signal=KILL", job_id)
    while run("squeue", "--noheader", "--all").stdout:
        run("scancel", job_id)
        time.sleep(0.1)
    return result


for request in sys.stdin:
    print(json.dumps(answer(json.loads(request))), flush=True)
