# Prints `jobs` jobs as sacct would, which take the share `offered` of bench/queue's 5,000 nodes. They come from
# 500 users in 50 accounts, more by day than by night.

# Park and Miller's generator, so that every awk draws the same.
function draw() { seed = seed * 16807 % 2147483647; return seed / 2147483647 }
function spread(least, most) { return int(least * exp(draw() * log((most + 1) / least))) }

function invent(kind) {
  partition = "cpu"
  if (kind < 0.55) {
    cpus = spread(1, 32)
    request = "-N1 -n" cpus " --mem=" cpus * spread(1, 6) "G"
  } else if (kind < 0.63) {
    partition = "gpu"
    gpus = spread(1, 4)
    cpus = 0
    request = "--gres=gpu:" gpus " -c" gpus * 8 " --mem=" gpus * spread(16, 100) "G"
  } else if (kind < 0.88) {
    cpus = spread(32, 512)
    request = "-n" cpus
  } else {
    nodes = kind < 0.998 ? spread(2, 64) : spread(128, 1024)
    cpus = nodes * 64
    request = "-N" nodes " --ntasks-per-node=64"
  }
  run = spread(60, 86400)
}

BEGIN {
  seed = 1
  for (i = 0; i < 200000; i++) { invent(draw()); work += cpus * run / 200000 }
  gap = work / (4600 * 64 * offered)
  print "JobID|User|Partition|Submit|ElapsedRaw|TimelimitRaw|SubmitLine"
  for (i = 1; i <= jobs; i++) {
    now -= log(draw()) * gap / (1 + 0.3 * sin(now / 86400 * 6.2832))
    invent(draw())
    limit = 30 * (1 + int(run * (1 + 2 * draw()) / 1800))
    printf "%d|u%d|%s|%d|%d|%d|sbatch %s job.sh\n", i, spread(1, 500), partition, 1700000000 + now, run, (limit > 2880 ? 2880 : limit), request
  }
}
