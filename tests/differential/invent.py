"""Random cluster files and random sbatch requests for them."""

import json

USER = "alice"
FEATURES = ["red", "green", "fast"]
GPU_TYPES = ["a100", "L40S"]


def some(rng, **chances):
    """Of key=(chance, value), the keys that come up."""
    return {key: value for key, (chance, value) in chances.items() if rng.random() < chance}


def node_class(rng, name):
    sockets = rng.choice([1, 2, 2, 2, 4])
    cores = rng.choice([2, 3, 4, 6, 8, 12, 16, 24])
    memory = sockets * cores * rng.choice([1000, 2048, 3900, 7680, 16000]) + rng.choice([0, 500])
    gpus = {"count": rng.choice([1, 2, 4, 8]), "type": rng.choice(GPU_TYPES)}
    return {
        "hosts": f"{name}[1-{rng.choice([1, 2, 3, 4, 4])}]",
        "cpu": {"sockets": sockets, "cores": cores},
        "smt": rng.random() < 0.5,
        "memory": f"{memory} MiB",
        "features": rng.sample(FEATURES, rng.choice([0, 1, 2, 2])),
    } | some(
        rng,
        gpus=(0.45, gpus),
        weight=(0.4, rng.randint(1, 3)),
        reserved_cores=(0.12, rng.choice([1, 1, 2])),
        reserved_memory=(0.15, "500 MiB"),
        scratch=(0.2, "100 GB"),
    )


def limits(rng, scopes):
    quota = some(
        rng,
        nodes=(0.3, rng.randint(1, 4)),
        cpus=(0.4, rng.choice([8, 16, 40, 64])),
        gpus=(0.3, rng.randint(1, 6)),
        memory=(0.25, f"{rng.choice([32, 64, 200])} GiB"),
    )
    return {rng.choice(scopes): quota}


def memory_policy(rng):
    default = rng.choice([500, 900, 1000, 2048])
    cap = rng.choice([default, 2048, 4000, 10240])
    return rng.choice(
        [{}, {}, {"default_memory_per_node": "1500 MiB"}]
        + [{"default_memory_per_cpu": f"{default} MiB"}] * 3
    ) | rng.choice(
        [{}, {}, {}, {"max_memory_per_node": f"{rng.choice([8, 30])} GiB"}]
        + [{"max_memory_per_cpu": f"{cap} MiB"}] * 2
    )


def partition(rng, classes):
    scopes = ["per_job", "per_job", "per_user", "per_account", "total"]
    access = [{"accounts": ["physics"]}, {"accounts": ["biology"]}, {"deny_accounts": ["biology"]}]
    access += [{"qos": ["long"]}, {"deny_qos": ["long"]}, {"groups": ["staff"]}]
    return (
        {"nodes": rng.sample(classes, rng.randint(1, len(classes)))}
        | memory_policy(rng)
        | some(
            rng,
            max_time=(0.8, rng.choice(["1h", "12h", "2d"])),
            default_time=(0.3, "30m"),
            max_nodes=(0.15, rng.randint(1, 3)),
            min_nodes=(0.04, 2),
            default_cpus_per_gpu=(0.12, rng.randint(1, 4)),
            default_memory_per_gpu=(0.1, "2000 MiB"),
            gpus=(0.06, "none"),
            exclusive=(0.1, True),
            access=(0.2, rng.choice(access)),
            limits=(0.2, limits(rng, scopes)),
            priority=(0.15, rng.randint(1, 50)),
            billing=(0.2, {"cpu": 1, "memory_gib": 0.25, "gpu": 8}),
            settings=(0.05, {"MaxCPUsPerNode": rng.choice([4, 10, 16])}),
        )
    )


def cluster(rng, name):
    """A cluster file as values. It may have errors, which `check` finds."""
    classes = ["a", "b", "c"][: rng.choice([1, 2, 2, 3])]
    partitions = {f"p{i}": partition(rng, classes) for i in range(rng.choice([1, 2, 3, 3]))}
    partitions["p0"]["default"] = True
    if "p2" in partitions and rng.random() < 0.3:
        partitions["p1"]["preempted_by"] = ["p2"]
    counted = ["CR_CPU_Memory", "CR_Core", "CR_Core_Memory,CR_ONE_TASK_PER_CORE"]
    own = some(
        rng,
        limits=(0.25, limits(rng, ["per_job", "total"])),
        max_time=(0.15, rng.choice(["6h", "3d"])),
    )
    long = some(rng, limits=(0.5, limits(rng, ["per_job", "per_user"])), max_time=(0.5, "1d"))
    return {
        "format": 1,
        "name": name,
        "roles": {"controller": "ctl"},
        "slurm": {"settings": some(rng, SelectTypeParameters=(0.2, rng.choice(counted)))},
        "nodes": {each: node_class(rng, each) for each in classes},
        "qos": {"long": long, "spare": {}},
        "accounts": {"physics": {"qos": ["normal", "long"]} | own, "biology": {}, "other": {}},
        "users": {USER: ["physics", "biology"], "bob": ["other"]},
        "groups": {"staff": [rng.choice([USER, USER, "bob"])]},
        "partitions": partitions,
        "scheduling": {"over_limit": rng.choice(["reject", "wait"])},
    }


def adopt(rng, spec):
    """Gives the cluster Slurm's own defaults, and the habits of sites that write slurm.conf."""
    selections = [("cons_tres", "CR_Core_Memory")] * 4 + [("cons_tres", "CR_Socket_Memory")]
    selections += [("cons_tres", "CR_CPU"), ("cons_res", "CR_Core_Memory"), ("linear", "CR_Memory")]
    plugin, unit = rng.choice(selections)
    settings = {
        "AccountingStorageType": "accounting_storage/slurmdbd",
        "AccountingStorageEnforce": rng.choice(["associations", "limits,qos", "safe,qos"]),
        "AccountingStorageTRES": "gres/gpu",
        "GresTypes": "gpu",
        "PriorityType": "priority/multifactor",
        "SelectType": f"select/{plugin}",
        "SelectTypeParameters": unit,
    } | some(rng, EnforcePartLimits=(0.3, "ANY"), TopologyPlugin=(0.35, "topology/tree"))
    spec["slurm"] = {"defaults": "slurm", "settings": settings}
    spec["roles"]["accounting"] = "ctl"
    spec["scheduling"] = {}
    if "TopologyPlugin" in settings:
        leaves = [{"SwitchName": name, "Nodes": n["hosts"]} for name, n in spec["nodes"].items()]
        spine = {"SwitchName": "top", "Switches": ",".join(spec["nodes"])}
        spec["slurm"]["topology"] = leaves + [spine]
    for each in spec["partitions"].values():
        each.pop("preempted_by", None)
    for nodes in spec["nodes"].values():
        if nodes["smt"] and rng.random() < 0.4:
            nodes["cpus"] = nodes["cpu"]["sockets"] * nodes["cpu"]["cores"]
        if "gpus" in nodes and rng.random() < 0.3:
            nodes["more_gpus"] = [{"count": 2, "type": "t4"}]
    return spec


def text_of(spec):
    """With a scheduler that answers at once, which changes no answer."""
    eager = "batch_sched_delay=0,sched_min_interval=0,sched_interval=1"
    settings = spec["slurm"]["settings"] | {"SchedulerParameters": eager}
    slurm = spec["slurm"] | {"settings": settings}
    return json.dumps(spec | {"slurm": slurm}, indent=1)


def shape(rng, cpus):
    """Nodes, tasks and CPUs, mostly of a size that a node of `cpus` could hold."""
    few = rng.choice([1, 2, 2, 3, 4, 5, 8])
    many = rng.choice([few, rng.randint(1, cpus), rng.randint(1, cpus), cpus, cpus // 2 + 1])
    nodes = rng.choice(["1", "1", "1", "2", "2", "2", "3", "4", "1-2", "2-4"])
    return rng.choice(
        [
            [],
            [f"-n{many}"],
            [f"--ntasks={rng.randint(1, 3 * cpus)}"],
            [f"-c{many}"],
            [f"-n{few}", f"-c{rng.randint(1, max(1, cpus // 2))}"],
            [f"-N{nodes}"],
            [f"-N{nodes}", f"-n{many}"],
            [f"-N{nodes}", f"-c{many}"],
            [f"-N{nodes}", f"-n{few}", f"--cpus-per-task={rng.randint(1, 6)}"],
            [f"--nodes={nodes}", f"--ntasks-per-node={many}"],
            [f"-N{nodes}", f"--ntasks-per-node={few}", f"-c{rng.randint(1, 6)}"],
            [f"-n{many}", f"--ntasks-per-node={few}"],
        ]
    )


def gpus(rng):
    count = rng.choice([1, 1, 1, 2, 2, 3, 4, 8])
    kind = rng.choice(["", "", "", rng.choice(GPU_TYPES) + ":"])
    ways = [f"--gres=gpu:{kind}{count}"] * 3 + [f"--gpus={kind}{count}"] * 2
    ways += [f"--gpus-per-node={kind}{count}", f"--gpus-per-task={kind}{rng.choice([1, 1, 2])}"]
    extras = some(
        rng,
        **{
            "--cpus-per-gpu": (0.12, rng.randint(1, 5)),
            "--mem-per-gpu": (0.12, f"{rng.choice([1, 4, 20])}G"),
            "--ntasks-per-gpu": (0.04, rng.randint(1, 3)),
        },
    )
    return [rng.choice(ways)] + [f"{key}={value}" for key, value in extras.items()]


def request(rng, spec):
    names = list(spec["partitions"])
    wanted = rng.sample(names, 2 if len(names) > 1 and rng.random() < 0.12 else 1)
    nodes = spec["nodes"][rng.choice(spec["partitions"][wanted[0]]["nodes"])]
    cpus = nodes["cpu"]["sockets"] * nodes["cpu"]["cores"] * (2 if nodes["smt"] else 1)
    memory = int(nodes["memory"].split()[0])
    one, other = rng.sample(FEATURES, 2)
    if nodes["features"]:
        one = rng.choice(nodes["features"])
    host = nodes["hosts"][0]
    choices = [
        (
            0.22,
            [
                f"--mem={rng.randint(1, memory + memory // 8)}",
                f"--mem={memory // 2048 + 1}G",
                "--mem=2G",
            ]
            * 3
            + ["--mem=0"],
        ),
        (0.2, [f"--mem-per-cpu={rng.randint(100, 3 * memory // cpus)}", "--mem-per-cpu=1G"]),
        (0.3, ["-t10", "-t45:30", "--time=1:00:00"] * 3 + ["-t8:00:00", "-t1-0", "--time=2-12"]),
        (
            0.1,
            ["--hint=nomultithread"] * 3
            + ["--threads-per-core=1", "--ntasks-per-core=1", "--hint=multithread"],
        ),
        (0.08, ["--exclusive"]),
        (
            0.1,
            [
                f"-C{one}",
                f"-C{one}",
                f"--constraint={one}&{other}",
                f"-C{one}|{other}",
                f"-C[{one}|{other}]",
            ],
        ),
        (0.12, ["-Aphysics", "--account=biology", "--account=Biology", "-Aother"]),
        (0.12, ["--qos=long"] * 5 + ["--qos=spare"]),
        (0.05, [f"-w{host}1", f"--nodelist={host}[1-2]", f"-x{host}1"]),
        (0.02, ["--tmp=10G", f"--mincpus={rng.randint(1, cpus)}"]),
        (0.03, ["--array=1-3%1", "--array=0-1001", "--array=4"]),
    ]
    words = ["-p" + ",".join(wanted)] if wanted != ["p0"] or rng.random() < 0.5 else []
    words += shape(rng, cpus)
    if rng.random() < (0.55 if "gpus" in nodes else 0.03):
        words += gpus(rng)
    words += [rng.choice(options) for chance, options in choices if rng.random() < chance]
    asked = [word for word in words if word.startswith("--mem")]
    return [word for word in words if word not in asked[1:] or rng.random() < 0.05]
