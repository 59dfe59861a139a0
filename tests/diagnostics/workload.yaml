format: 1
name: workload
roles: {controller: ctl, accounting: ctl}
nodes:
  n: {hosts: "n[1-4]", cpu: {cores: 64}, memory: 250 GiB}
partitions:
  batch: {nodes: n, max_time: 1d, default: true}
  own: {nodes: n, max_time: 1d, access: {accounts: physics}}
accounts: {physics: {}, biology: {}}
users: {ann: physics, bob: biology}
workload:
  load: 85
#> bad-value: '85' is not a load above 0 and at most 5
  goals:
    - 95% of small jobs start within an hour, large jobs within two days
    - most jobs start soon
#> bad-value: a goal cannot be read at 'most jobs start soon'
    - utilisation of partition bach at least 85%
#> dangling-name: a goal names 'bach', which is no partition
  classes:
    sound: {request: -p own -n 16, longest: 2h}
    huge: {request: -n 512, longest: 2h}
#> job-rejected: Slurm would refuse this job: partition 'batch' has 256 CPUs, and the job asks for 512
    long: {request: -n 16, longest: 2d}
#> job-rejected: Slurm would refuse this job: partition 'batch' allows 1d, and the job asks for 2d
    cut: {request: -n 16 -t 60, longest: 2h}
#> bad-value: the request's --time stops a job after 1h
    misspelt: {request: --ntask-per-node=4, longest: 2h}
#> refused-option: sbatch has no option '--ntask-per-node'
    script: {request: -n 16 job.sh, longest: 2h}
#> bad-value: 'job.sh' is not an option
    array: {request: --array=1-9, longest: 2h}
#> bad-value: a class cannot be an array
    stranger: {request: -n 16, longest: 2h, users: [ann, anne]}
#> dangling-name: there is no user named 'anne'
    barred: {request: -p own, longest: 2h, users: bob}
#> job-rejected: Slurm would refuse this job of bob: partition 'own' is for account physics, and the job's is 'biology'
    backwards: {request: -n 16, shortest: 3h, longest: 2h}
#> bad-value: 'shortest' is 3h, and 'longest' only 2h
    timeless: {request: -n 16}
#> missing-key: 'workload.classes.timeless' has no 'longest'
