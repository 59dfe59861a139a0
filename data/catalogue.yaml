# Hardware catalogue: the CPUs and GPUs that a cluster description can name.
#
# Figures are the vendors' published ones: per socket and at base clock for a
# CPU, per package for a GPU. GPU rates are the vendors' peaks, which assume
# the boost clock. A comment marks each place where a figure is derived instead.

# Each CPU and GPU stands on one line, so that a reader can skip those that a file does not name.

# fp64_per_cycle is per core. instruction_sets is cumulative and lists the sets
# that matter to numerical code. gcc_since is the first GCC to accept gcc_flags.
microarchitectures:
  # AMD. Intel's -x flags make programs that refuse to run on these, hence -march.
  zen: {vendor: AMD, architecture: x86_64, generation: Zen, code_names: [Naples], level: x86-64-v3, instruction_sets: [AVX2, FMA], fp64_per_cycle: 8, gcc_flags: -march=znver1, gcc_since: "6.1", intel_flags: -march=core-avx2}
  zen2: {vendor: AMD, architecture: x86_64, generation: Zen 2, code_names: [Rome], level: x86-64-v3, instruction_sets: [AVX2, FMA], fp64_per_cycle: 16, gcc_flags: -march=znver2, gcc_since: "9.1", intel_flags: -march=core-avx2}
  zen3: {vendor: AMD, architecture: x86_64, generation: Zen 3, code_names: [Milan, Milan-X], level: x86-64-v3, instruction_sets: [AVX2, FMA], fp64_per_cycle: 16, gcc_flags: -march=znver3, gcc_since: "10.3", intel_flags: -march=core-avx2}
  zen4: {vendor: AMD, architecture: x86_64, generation: Zen 4, code_names: [Genoa, Genoa-X, Bergamo], level: x86-64-v4, instruction_sets: [AVX2, FMA, AVX-512, AVX-512 VNNI, AVX-512 BF16], fp64_per_cycle: 16, gcc_flags: -march=znver4, gcc_since: "12.3", intel_flags: -march=skylake-avx512}
  zen5: {vendor: AMD, architecture: x86_64, generation: Zen 5, code_names: [Turin, Turin Dense], level: x86-64-v4, instruction_sets: [AVX2, FMA, AVX-512, AVX-512 VNNI, AVX-512 BF16, AVX-VNNI], fp64_per_cycle: 32, gcc_flags: -march=znver5, gcc_since: "14.1", intel_flags: -march=skylake-avx512}
  # Intel. 32 per cycle takes two AVX-512 FMA units, which every AVX-512 Xeon
  # below has; most Skylake and Cascade Lake parts under Gold 6000 have one.
  broadwell: {vendor: Intel, architecture: x86_64, generation: Broadwell, code_names: [Broadwell-EP, BDW], level: x86-64-v3, instruction_sets: [AVX2, FMA], fp64_per_cycle: 16, gcc_flags: -march=broadwell, gcc_since: "4.9", intel_flags: -xCORE-AVX2}
  skylake_avx512: {vendor: Intel, architecture: x86_64, generation: Skylake, code_names: [Skylake-SP, SKX], level: x86-64-v4, instruction_sets: [AVX2, FMA, AVX-512], fp64_per_cycle: 32, gcc_flags: -march=skylake-avx512, gcc_since: "6.1", intel_flags: -xSKYLAKE-AVX512}
  cascadelake: {vendor: Intel, architecture: x86_64, generation: Cascade Lake, code_names: [Cascade Lake-SP, Cascade Lake-AP, Cascade Lake Refresh, CLX], level: x86-64-v4, instruction_sets: [AVX2, FMA, AVX-512, AVX-512 VNNI], fp64_per_cycle: 32, gcc_flags: -march=cascadelake, gcc_since: "9.1", intel_flags: -xCASCADELAKE}
  icelake: {vendor: Intel, architecture: x86_64, generation: Ice Lake, code_names: [Ice Lake-SP, ICX], level: x86-64-v4, instruction_sets: [AVX2, FMA, AVX-512, AVX-512 VNNI], fp64_per_cycle: 32, gcc_flags: -march=icelake-server, gcc_since: "8.1", intel_flags: -xICELAKE-SERVER}
  sapphirerapids: {vendor: Intel, architecture: x86_64, generation: Sapphire Rapids, code_names: [Sapphire Rapids-SP, Sapphire Rapids HBM, SPR], level: x86-64-v4, instruction_sets: [AVX2, FMA, AVX-512, AVX-512 VNNI, AVX-512 BF16, AVX-512 FP16, AVX-VNNI, AMX], fp64_per_cycle: 32, gcc_flags: -march=sapphirerapids, gcc_since: "11.1", intel_flags: -xSAPPHIRERAPIDS}
  emeraldrapids: {vendor: Intel, architecture: x86_64, generation: Emerald Rapids, code_names: [Emerald Rapids-SP, EMR], level: x86-64-v4, instruction_sets: [AVX2, FMA, AVX-512, AVX-512 VNNI, AVX-512 BF16, AVX-512 FP16, AVX-VNNI, AMX], fp64_per_cycle: 32, gcc_flags: -march=emeraldrapids, gcc_since: "13.1", intel_flags: -xEMERALDRAPIDS}
  graniterapids: {vendor: Intel, architecture: x86_64, generation: Granite Rapids, code_names: [Granite Rapids-SP, Granite Rapids-AP, GNR], level: x86-64-v4, instruction_sets: [AVX2, FMA, AVX-512, AVX-512 VNNI, AVX-512 BF16, AVX-512 FP16, AVX-VNNI, AMX, AMX-FP16], fp64_per_cycle: 32, gcc_flags: -march=graniterapids, gcc_since: "13.1", intel_flags: -xGRANITERAPIDS}
  sierraforest: {vendor: Intel, architecture: x86_64, generation: Sierra Forest, code_names: [Sierra Forest-SP, SRF], level: x86-64-v3, instruction_sets: [AVX2, FMA, AVX-VNNI], fp64_per_cycle: 8, gcc_flags: -march=sierraforest, gcc_since: "13.1", intel_flags: -xSIERRAFOREST}
  # Arm
  a64fx: {vendor: Fujitsu, architecture: aarch64, generation: A64FX, code_names: [A64FX], level: armv8.2-a, instruction_sets: [NEON, SVE], fp64_per_cycle: 32, gcc_flags: -mcpu=a64fx, gcc_since: "10.3"}
  neoverse_n1: {vendor: Arm, architecture: aarch64, generation: Neoverse N1, code_names: [Altra, Altra Max], level: armv8.2-a, instruction_sets: [NEON], fp64_per_cycle: 8, gcc_flags: -mcpu=neoverse-n1, gcc_since: "9.1"}
  neoverse_v2: {vendor: Arm, architecture: aarch64, generation: Neoverse V2, code_names: [Grace], level: armv9-a, instruction_sets: [NEON, SVE, SVE2], fp64_per_cycle: 16, gcc_flags: -mcpu=neoverse-v2, gcc_since: "12.3"}

# cores_per_l3 counts the enabled cores that share one L3: a core complex on an
# EPYC, the whole socket on a Xeon. Parts without DIMM slots have no
# memory_channels.
cpus:
  # EPYC Naples
  EPYC 7351: {microarchitecture: zen, cores: 16, threads_per_core: 2, clock: 2.4 GHz, l3: 64 MiB, cores_per_l3: 2, max_sockets: 2, memory_channels: 8}
  EPYC 7551: {microarchitecture: zen, cores: 32, threads_per_core: 2, clock: 2.0 GHz, l3: 64 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  EPYC 7601: {microarchitecture: zen, cores: 32, threads_per_core: 2, clock: 2.2 GHz, l3: 64 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  # EPYC Rome
  EPYC 7302: {microarchitecture: zen2, cores: 16, threads_per_core: 2, clock: 3.0 GHz, l3: 128 MiB, cores_per_l3: 2, max_sockets: 2, memory_channels: 8}
  EPYC 7352: {microarchitecture: zen2, cores: 24, threads_per_core: 2, clock: 2.3 GHz, l3: 128 MiB, cores_per_l3: 3, max_sockets: 2, memory_channels: 8}
  EPYC 7402: {microarchitecture: zen2, cores: 24, threads_per_core: 2, clock: 2.8 GHz, l3: 128 MiB, cores_per_l3: 3, max_sockets: 2, memory_channels: 8}
  EPYC 7452: {microarchitecture: zen2, cores: 32, threads_per_core: 2, clock: 2.35 GHz, l3: 128 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  EPYC 7502: {microarchitecture: zen2, cores: 32, threads_per_core: 2, clock: 2.5 GHz, l3: 128 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  EPYC 7532: {microarchitecture: zen2, cores: 32, threads_per_core: 2, clock: 2.4 GHz, l3: 256 MiB, cores_per_l3: 2, max_sockets: 2, memory_channels: 8}
  EPYC 7542: {microarchitecture: zen2, cores: 32, threads_per_core: 2, clock: 2.9 GHz, l3: 128 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  EPYC 7642: {microarchitecture: zen2, cores: 48, threads_per_core: 2, clock: 2.3 GHz, l3: 256 MiB, cores_per_l3: 3, max_sockets: 2, memory_channels: 8}
  EPYC 7662: {microarchitecture: zen2, cores: 64, threads_per_core: 2, clock: 2.0 GHz, l3: 256 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  EPYC 7702: {microarchitecture: zen2, cores: 64, threads_per_core: 2, clock: 2.0 GHz, l3: 256 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  EPYC 7742: {microarchitecture: zen2, cores: 64, threads_per_core: 2, clock: 2.25 GHz, l3: 256 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  EPYC 7H12: {microarchitecture: zen2, cores: 64, threads_per_core: 2, clock: 2.6 GHz, l3: 256 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  # EPYC Milan
  EPYC 7313: {microarchitecture: zen3, cores: 16, threads_per_core: 2, clock: 3.0 GHz, l3: 128 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  EPYC 7413: {microarchitecture: zen3, cores: 24, threads_per_core: 2, clock: 2.65 GHz, l3: 128 MiB, cores_per_l3: 6, max_sockets: 2, memory_channels: 8}
  EPYC 7443: {microarchitecture: zen3, cores: 24, threads_per_core: 2, clock: 2.85 GHz, l3: 128 MiB, cores_per_l3: 6, max_sockets: 2, memory_channels: 8}
  EPYC 7513: {microarchitecture: zen3, cores: 32, threads_per_core: 2, clock: 2.6 GHz, l3: 128 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 8}
  EPYC 7543: {microarchitecture: zen3, cores: 32, threads_per_core: 2, clock: 2.8 GHz, l3: 256 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  EPYC 7543P: {microarchitecture: zen3, cores: 32, threads_per_core: 2, clock: 2.8 GHz, l3: 256 MiB, cores_per_l3: 4, max_sockets: 1, memory_channels: 8}
  EPYC 75F3: {microarchitecture: zen3, cores: 32, threads_per_core: 2, clock: 2.95 GHz, l3: 256 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  EPYC 7643: {microarchitecture: zen3, cores: 48, threads_per_core: 2, clock: 2.3 GHz, l3: 256 MiB, cores_per_l3: 6, max_sockets: 2, memory_channels: 8}
  EPYC 7713: {microarchitecture: zen3, cores: 64, threads_per_core: 2, clock: 2.0 GHz, l3: 256 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 8}
  EPYC 7763: {microarchitecture: zen3, cores: 64, threads_per_core: 2, clock: 2.45 GHz, l3: 256 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 8}
  # EPYC Milan-X
  EPYC 7573X: {microarchitecture: zen3, cores: 32, threads_per_core: 2, clock: 2.8 GHz, l3: 768 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 8}
  EPYC 7773X: {microarchitecture: zen3, cores: 64, threads_per_core: 2, clock: 2.2 GHz, l3: 768 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 8}
  # EPYC Genoa
  EPYC 9254: {microarchitecture: zen4, cores: 24, threads_per_core: 2, clock: 2.9 GHz, l3: 128 MiB, cores_per_l3: 6, max_sockets: 2, memory_channels: 12}
  EPYC 9334: {microarchitecture: zen4, cores: 32, threads_per_core: 2, clock: 2.7 GHz, l3: 128 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 12}
  EPYC 9354: {microarchitecture: zen4, cores: 32, threads_per_core: 2, clock: 3.25 GHz, l3: 256 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 12}
  EPYC 9374F: {microarchitecture: zen4, cores: 32, threads_per_core: 2, clock: 3.85 GHz, l3: 256 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 12}
  EPYC 9454: {microarchitecture: zen4, cores: 48, threads_per_core: 2, clock: 2.75 GHz, l3: 256 MiB, cores_per_l3: 6, max_sockets: 2, memory_channels: 12}
  EPYC 9474F: {microarchitecture: zen4, cores: 48, threads_per_core: 2, clock: 3.6 GHz, l3: 256 MiB, cores_per_l3: 6, max_sockets: 2, memory_channels: 12}
  EPYC 9534: {microarchitecture: zen4, cores: 64, threads_per_core: 2, clock: 2.45 GHz, l3: 256 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 12}
  EPYC 9554: {microarchitecture: zen4, cores: 64, threads_per_core: 2, clock: 3.1 GHz, l3: 256 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 12}
  EPYC 9634: {microarchitecture: zen4, cores: 84, threads_per_core: 2, clock: 2.25 GHz, l3: 384 MiB, cores_per_l3: 7, max_sockets: 2, memory_channels: 12}
  EPYC 9654: {microarchitecture: zen4, cores: 96, threads_per_core: 2, clock: 2.4 GHz, l3: 384 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 12}
  # EPYC Genoa-X
  EPYC 9384X: {microarchitecture: zen4, cores: 32, threads_per_core: 2, clock: 3.1 GHz, l3: 768 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 12}
  EPYC 9684X: {microarchitecture: zen4, cores: 96, threads_per_core: 2, clock: 2.55 GHz, l3: 1152 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 12}
  # EPYC Bergamo
  EPYC 9734: {microarchitecture: zen4, cores: 112, threads_per_core: 2, clock: 2.2 GHz, l3: 256 MiB, cores_per_l3: 7, max_sockets: 2, memory_channels: 12}
  EPYC 9754: {microarchitecture: zen4, cores: 128, threads_per_core: 2, clock: 2.25 GHz, l3: 256 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 12}
  # EPYC Turin
  EPYC 9355: {microarchitecture: zen5, cores: 32, threads_per_core: 2, clock: 3.55 GHz, l3: 256 MiB, cores_per_l3: 4, max_sockets: 2, memory_channels: 12}
  EPYC 9455: {microarchitecture: zen5, cores: 48, threads_per_core: 2, clock: 3.15 GHz, l3: 256 MiB, cores_per_l3: 6, max_sockets: 2, memory_channels: 12}
  EPYC 9555: {microarchitecture: zen5, cores: 64, threads_per_core: 2, clock: 3.2 GHz, l3: 256 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 12}
  EPYC 9575F: {microarchitecture: zen5, cores: 64, threads_per_core: 2, clock: 3.3 GHz, l3: 256 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 12}
  EPYC 9655: {microarchitecture: zen5, cores: 96, threads_per_core: 2, clock: 2.6 GHz, l3: 384 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 12}
  EPYC 9755: {microarchitecture: zen5, cores: 128, threads_per_core: 2, clock: 2.7 GHz, l3: 512 MiB, cores_per_l3: 8, max_sockets: 2, memory_channels: 12}
  # EPYC Turin Dense
  EPYC 9745: {microarchitecture: zen5, cores: 128, threads_per_core: 2, clock: 2.4 GHz, l3: 256 MiB, cores_per_l3: 16, max_sockets: 2, memory_channels: 12}
  EPYC 9845: {microarchitecture: zen5, cores: 160, threads_per_core: 2, clock: 2.1 GHz, l3: 320 MiB, cores_per_l3: 16, max_sockets: 2, memory_channels: 12}
  EPYC 9965: {microarchitecture: zen5, cores: 192, threads_per_core: 2, clock: 2.25 GHz, l3: 384 MiB, cores_per_l3: 16, max_sockets: 2, memory_channels: 12}
  # The CPU side of the MI300A. AMD publishes only its peak clock, given here.
  MI300A: {microarchitecture: zen4, cores: 24, threads_per_core: 2, clock: 3.7 GHz, l3: 96 MiB, cores_per_l3: 8, max_sockets: 4}
  # Xeon E5 v4, Broadwell
  Xeon E5-2650 v4: {aliases: [E5-2650 v4], microarchitecture: broadwell, cores: 12, threads_per_core: 2, clock: 2.2 GHz, l3: 30 MiB, cores_per_l3: 12, max_sockets: 2, memory_channels: 4}
  Xeon E5-2680 v4: {aliases: [E5-2680 v4], microarchitecture: broadwell, cores: 14, threads_per_core: 2, clock: 2.4 GHz, l3: 35 MiB, cores_per_l3: 14, max_sockets: 2, memory_channels: 4}
  Xeon E5-2683 v4: {aliases: [E5-2683 v4], microarchitecture: broadwell, cores: 16, threads_per_core: 2, clock: 2.1 GHz, l3: 40 MiB, cores_per_l3: 16, max_sockets: 2, memory_channels: 4}
  Xeon E5-2690 v4: {aliases: [E5-2690 v4], microarchitecture: broadwell, cores: 14, threads_per_core: 2, clock: 2.6 GHz, l3: 35 MiB, cores_per_l3: 14, max_sockets: 2, memory_channels: 4}
  Xeon E5-2695 v4: {aliases: [E5-2695 v4], microarchitecture: broadwell, cores: 18, threads_per_core: 2, clock: 2.1 GHz, l3: 45 MiB, cores_per_l3: 18, max_sockets: 2, memory_channels: 4}
  # Xeon Skylake
  Xeon Gold 6126: {aliases: ["6126"], microarchitecture: skylake_avx512, cores: 12, threads_per_core: 2, clock: 2.6 GHz, l3: 19.25 MiB, cores_per_l3: 12, max_sockets: 4, memory_channels: 6}
  Xeon Gold 6130: {aliases: ["6130"], microarchitecture: skylake_avx512, cores: 16, threads_per_core: 2, clock: 2.1 GHz, l3: 22 MiB, cores_per_l3: 16, max_sockets: 4, memory_channels: 6}
  Xeon Gold 6132: {aliases: ["6132"], microarchitecture: skylake_avx512, cores: 14, threads_per_core: 2, clock: 2.6 GHz, l3: 19.25 MiB, cores_per_l3: 14, max_sockets: 4, memory_channels: 6}
  Xeon Gold 6140: {aliases: ["6140"], microarchitecture: skylake_avx512, cores: 18, threads_per_core: 2, clock: 2.3 GHz, l3: 24.75 MiB, cores_per_l3: 18, max_sockets: 4, memory_channels: 6}
  Xeon Gold 6148: {aliases: ["6148"], microarchitecture: skylake_avx512, cores: 20, threads_per_core: 2, clock: 2.4 GHz, l3: 27.5 MiB, cores_per_l3: 20, max_sockets: 4, memory_channels: 6}
  Xeon Platinum 8160: {aliases: ["8160"], microarchitecture: skylake_avx512, cores: 24, threads_per_core: 2, clock: 2.1 GHz, l3: 33 MiB, cores_per_l3: 24, max_sockets: 8, memory_channels: 6}
  Xeon Platinum 8168: {aliases: ["8168"], microarchitecture: skylake_avx512, cores: 24, threads_per_core: 2, clock: 2.7 GHz, l3: 33 MiB, cores_per_l3: 24, max_sockets: 8, memory_channels: 6}
  # Xeon Cascade Lake
  Xeon Gold 6226R: {aliases: ["6226R"], microarchitecture: cascadelake, cores: 16, threads_per_core: 2, clock: 2.9 GHz, l3: 22 MiB, cores_per_l3: 16, max_sockets: 2, memory_channels: 6}
  Xeon Gold 6230: {aliases: ["6230"], microarchitecture: cascadelake, cores: 20, threads_per_core: 2, clock: 2.1 GHz, l3: 27.5 MiB, cores_per_l3: 20, max_sockets: 4, memory_channels: 6}
  Xeon Gold 6240: {aliases: ["6240"], microarchitecture: cascadelake, cores: 18, threads_per_core: 2, clock: 2.6 GHz, l3: 24.75 MiB, cores_per_l3: 18, max_sockets: 4, memory_channels: 6}
  Xeon Gold 6248: {aliases: ["6248"], microarchitecture: cascadelake, cores: 20, threads_per_core: 2, clock: 2.5 GHz, l3: 27.5 MiB, cores_per_l3: 20, max_sockets: 4, memory_channels: 6}
  Xeon Gold 6248R: {aliases: ["6248R"], microarchitecture: cascadelake, cores: 24, threads_per_core: 2, clock: 3.0 GHz, l3: 35.75 MiB, cores_per_l3: 24, max_sockets: 2, memory_channels: 6}
  Xeon Platinum 8260: {aliases: ["8260"], microarchitecture: cascadelake, cores: 24, threads_per_core: 2, clock: 2.4 GHz, l3: 35.75 MiB, cores_per_l3: 24, max_sockets: 8, memory_channels: 6}
  Xeon Platinum 8268: {aliases: ["8268"], microarchitecture: cascadelake, cores: 24, threads_per_core: 2, clock: 2.9 GHz, l3: 35.75 MiB, cores_per_l3: 24, max_sockets: 8, memory_channels: 6}
  Xeon Platinum 8280: {aliases: ["8280"], microarchitecture: cascadelake, cores: 28, threads_per_core: 2, clock: 2.7 GHz, l3: 38.5 MiB, cores_per_l3: 28, max_sockets: 8, memory_channels: 6}
  # Xeon Ice Lake
  Xeon Gold 6326: {aliases: ["6326"], microarchitecture: icelake, cores: 16, threads_per_core: 2, clock: 2.9 GHz, l3: 24 MiB, cores_per_l3: 16, max_sockets: 2, memory_channels: 8}
  Xeon Gold 6330: {aliases: ["6330"], microarchitecture: icelake, cores: 28, threads_per_core: 2, clock: 2.0 GHz, l3: 42 MiB, cores_per_l3: 28, max_sockets: 2, memory_channels: 8}
  Xeon Gold 6338: {aliases: ["6338"], microarchitecture: icelake, cores: 32, threads_per_core: 2, clock: 2.0 GHz, l3: 48 MiB, cores_per_l3: 32, max_sockets: 2, memory_channels: 8}
  Xeon Gold 6342: {aliases: ["6342"], microarchitecture: icelake, cores: 24, threads_per_core: 2, clock: 2.8 GHz, l3: 36 MiB, cores_per_l3: 24, max_sockets: 2, memory_channels: 8}
  Xeon Gold 6348: {aliases: ["6348"], microarchitecture: icelake, cores: 28, threads_per_core: 2, clock: 2.6 GHz, l3: 42 MiB, cores_per_l3: 28, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8358: {aliases: ["8358"], microarchitecture: icelake, cores: 32, threads_per_core: 2, clock: 2.6 GHz, l3: 48 MiB, cores_per_l3: 32, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8360Y: {aliases: ["8360Y"], microarchitecture: icelake, cores: 36, threads_per_core: 2, clock: 2.4 GHz, l3: 54 MiB, cores_per_l3: 36, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8368: {aliases: ["8368"], microarchitecture: icelake, cores: 38, threads_per_core: 2, clock: 2.4 GHz, l3: 57 MiB, cores_per_l3: 38, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8380: {aliases: ["8380"], microarchitecture: icelake, cores: 40, threads_per_core: 2, clock: 2.3 GHz, l3: 60 MiB, cores_per_l3: 40, max_sockets: 2, memory_channels: 8}
  # Xeon Sapphire Rapids
  Xeon Gold 6430: {aliases: ["6430"], microarchitecture: sapphirerapids, cores: 32, threads_per_core: 2, clock: 2.1 GHz, l3: 60 MiB, cores_per_l3: 32, max_sockets: 2, memory_channels: 8}
  Xeon Gold 6448Y: {aliases: ["6448Y"], microarchitecture: sapphirerapids, cores: 32, threads_per_core: 2, clock: 2.1 GHz, l3: 60 MiB, cores_per_l3: 32, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8462Y+: {aliases: ["8462Y+"], microarchitecture: sapphirerapids, cores: 32, threads_per_core: 2, clock: 2.8 GHz, l3: 60 MiB, cores_per_l3: 32, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8468: {aliases: ["8468"], microarchitecture: sapphirerapids, cores: 48, threads_per_core: 2, clock: 2.1 GHz, l3: 105 MiB, cores_per_l3: 48, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8470: {aliases: ["8470"], microarchitecture: sapphirerapids, cores: 52, threads_per_core: 2, clock: 2.0 GHz, l3: 105 MiB, cores_per_l3: 52, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8480+: {aliases: ["8480+"], microarchitecture: sapphirerapids, cores: 56, threads_per_core: 2, clock: 2.0 GHz, l3: 105 MiB, cores_per_l3: 56, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8490H: {aliases: ["8490H"], microarchitecture: sapphirerapids, cores: 60, threads_per_core: 2, clock: 1.9 GHz, l3: 112.5 MiB, cores_per_l3: 60, max_sockets: 8, memory_channels: 8}
  # Xeon Max: Sapphire Rapids with 64 GB of HBM beside the DDR5 channels
  Xeon Max 9462: {aliases: ["9462"], microarchitecture: sapphirerapids, cores: 32, threads_per_core: 2, clock: 2.7 GHz, l3: 75 MiB, cores_per_l3: 32, max_sockets: 2, memory_channels: 8}
  Xeon Max 9468: {aliases: ["9468"], microarchitecture: sapphirerapids, cores: 48, threads_per_core: 2, clock: 2.1 GHz, l3: 105 MiB, cores_per_l3: 48, max_sockets: 2, memory_channels: 8}
  Xeon Max 9470: {aliases: ["9470"], microarchitecture: sapphirerapids, cores: 52, threads_per_core: 2, clock: 2.0 GHz, l3: 105 MiB, cores_per_l3: 52, max_sockets: 2, memory_channels: 8}
  Xeon Max 9480: {aliases: ["9480"], microarchitecture: sapphirerapids, cores: 56, threads_per_core: 2, clock: 1.9 GHz, l3: 112.5 MiB, cores_per_l3: 56, max_sockets: 2, memory_channels: 8}
  # Xeon Emerald Rapids
  Xeon Gold 6548Y+: {aliases: ["6548Y+"], microarchitecture: emeraldrapids, cores: 32, threads_per_core: 2, clock: 2.5 GHz, l3: 60 MiB, cores_per_l3: 32, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8558: {aliases: ["8558"], microarchitecture: emeraldrapids, cores: 48, threads_per_core: 2, clock: 2.1 GHz, l3: 260 MiB, cores_per_l3: 48, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8562Y+: {aliases: ["8562Y+"], microarchitecture: emeraldrapids, cores: 32, threads_per_core: 2, clock: 2.8 GHz, l3: 60 MiB, cores_per_l3: 32, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8568Y+: {aliases: ["8568Y+"], microarchitecture: emeraldrapids, cores: 48, threads_per_core: 2, clock: 2.3 GHz, l3: 300 MiB, cores_per_l3: 48, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8570: {aliases: ["8570"], microarchitecture: emeraldrapids, cores: 56, threads_per_core: 2, clock: 2.1 GHz, l3: 300 MiB, cores_per_l3: 56, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8580: {aliases: ["8580"], microarchitecture: emeraldrapids, cores: 60, threads_per_core: 2, clock: 2.0 GHz, l3: 300 MiB, cores_per_l3: 60, max_sockets: 2, memory_channels: 8}
  Xeon Platinum 8592+: {aliases: ["8592+"], microarchitecture: emeraldrapids, cores: 64, threads_per_core: 2, clock: 1.9 GHz, l3: 320 MiB, cores_per_l3: 64, max_sockets: 2, memory_channels: 8}
  # Xeon 6700P, Granite Rapids
  Xeon 6747P: {aliases: ["6747P"], microarchitecture: graniterapids, cores: 48, threads_per_core: 2, clock: 2.7 GHz, l3: 288 MiB, cores_per_l3: 48, max_sockets: 2, memory_channels: 8}
  Xeon 6767P: {aliases: ["6767P"], microarchitecture: graniterapids, cores: 64, threads_per_core: 2, clock: 2.4 GHz, l3: 336 MiB, cores_per_l3: 64, max_sockets: 2, memory_channels: 8}
  Xeon 6787P: {aliases: ["6787P"], microarchitecture: graniterapids, cores: 86, threads_per_core: 2, clock: 2.0 GHz, l3: 336 MiB, cores_per_l3: 86, max_sockets: 2, memory_channels: 8}
  # Xeon 6900P, Granite Rapids
  Xeon 6960P: {aliases: ["6960P"], microarchitecture: graniterapids, cores: 72, threads_per_core: 2, clock: 2.7 GHz, l3: 432 MiB, cores_per_l3: 72, max_sockets: 2, memory_channels: 12}
  Xeon 6972P: {aliases: ["6972P"], microarchitecture: graniterapids, cores: 96, threads_per_core: 2, clock: 2.4 GHz, l3: 480 MiB, cores_per_l3: 96, max_sockets: 2, memory_channels: 12}
  Xeon 6980P: {aliases: ["6980P"], microarchitecture: graniterapids, cores: 128, threads_per_core: 2, clock: 2.0 GHz, l3: 504 MiB, cores_per_l3: 128, max_sockets: 2, memory_channels: 12}
  # Xeon 6700E, Sierra Forest
  Xeon 6740E: {aliases: ["6740E"], microarchitecture: sierraforest, cores: 96, threads_per_core: 1, clock: 2.4 GHz, l3: 96 MiB, cores_per_l3: 96, max_sockets: 2, memory_channels: 8}
  Xeon 6780E: {aliases: ["6780E"], microarchitecture: sierraforest, cores: 144, threads_per_core: 1, clock: 2.2 GHz, l3: 108 MiB, cores_per_l3: 144, max_sockets: 2, memory_channels: 8}
  # Grace. A Grace CPU Superchip is two sockets; GH200 nodes have up to four.
  Grace: {microarchitecture: neoverse_v2, cores: 72, threads_per_core: 1, clock: 3.1 GHz, l3: 114 MiB, cores_per_l3: 72, max_sockets: 4}
  # A64FX has no L3 and ships at 1.8, 2.0 and 2.2 GHz. Assistant cores are not counted.
  A64FX: {aliases: [A64FX 2.0GHz], microarchitecture: a64fx, cores: 48, threads_per_core: 1, clock: 2.0 GHz, max_sockets: 1}
  A64FX 1.8GHz: {microarchitecture: a64fx, cores: 48, threads_per_core: 1, clock: 1.8 GHz, max_sockets: 1}
  A64FX 2.2GHz: {microarchitecture: a64fx, cores: 48, threads_per_core: 1, clock: 2.2 GHz, max_sockets: 1}
  # Ampere Altra. l3 is the system-level cache.
  Altra Q80-30: {aliases: [Q80-30], microarchitecture: neoverse_n1, cores: 80, threads_per_core: 1, clock: 3.0 GHz, l3: 32 MiB, cores_per_l3: 80, max_sockets: 2, memory_channels: 8}
  Altra Max M128-30: {aliases: [M128-30], microarchitecture: neoverse_n1, cores: 128, threads_per_core: 1, clock: 3.0 GHz, l3: 16 MiB, cores_per_l3: 128, max_sockets: 2, memory_channels: 8}

# link_bandwidth is the total over all links, in both directions. A link called
# a bridge is an optional part that joins PCIe cards; many servers lack it.
gpus:
  # Pascal
  P100 SXM2: {aliases: [P100 SXM, P100-SXM2-16GB], vendor: nvidia, type: p100, architecture: Pascal, target: sm_60, memory: 16 GB, memory_bandwidth: 732 GB/s, fp64: 5.3 TFLOPS, link: NVLink 1, links: 4, link_bandwidth: 160 GB/s, host_link: PCIe 3}
  P100 PCIe: {aliases: [P100, P100 16GB, P100-PCIE-16GB], vendor: nvidia, type: p100, architecture: Pascal, target: sm_60, memory: 16 GB, memory_bandwidth: 732 GB/s, fp64: 4.7 TFLOPS, host_link: PCIe 3}
  P100 PCIe 12GB: {aliases: [P100 12GB], vendor: nvidia, type: p100, architecture: Pascal, target: sm_60, memory: 12 GB, memory_bandwidth: 549 GB/s, fp64: 4.7 TFLOPS, host_link: PCIe 3}
  # Volta
  V100 16GB: {aliases: [V100-16G, V100-SXM2-16GB], vendor: nvidia, type: v100, architecture: Volta, target: sm_70, memory: 16 GB, memory_bandwidth: 900 GB/s, fp64: 7.8 TFLOPS, link: NVLink 2, links: 6, link_bandwidth: 300 GB/s, host_link: PCIe 3}
  V100 32GB: {aliases: [V100, V100-32G, V100 SXM, V100 SXM2, V100-SXM2-32GB], vendor: nvidia, type: v100, architecture: Volta, target: sm_70, memory: 32 GB, memory_bandwidth: 900 GB/s, fp64: 7.8 TFLOPS, link: NVLink 2, links: 6, link_bandwidth: 300 GB/s, host_link: PCIe 3}
  V100 PCIe 16GB: {aliases: [V100 16GB PCIe], vendor: nvidia, type: v100, architecture: Volta, target: sm_70, memory: 16 GB, memory_bandwidth: 900 GB/s, fp64: 7 TFLOPS, host_link: PCIe 3}
  V100 PCIe 32GB: {aliases: [V100 PCIe, V100 32GB PCIe], vendor: nvidia, type: v100, architecture: Volta, target: sm_70, memory: 32 GB, memory_bandwidth: 900 GB/s, fp64: 7 TFLOPS, host_link: PCIe 3}
  V100S: {aliases: [V100S-PCIE-32GB], vendor: nvidia, type: v100s, architecture: Volta, target: sm_70, memory: 32 GB, memory_bandwidth: 1134 GB/s, fp64: 8.2 TFLOPS, host_link: PCIe 3}
  # Turing. fp64 is derived: 1/32 of the published FP32 rate.
  T4: {vendor: nvidia, type: t4, architecture: Turing, target: sm_75, memory: 16 GB, memory_bandwidth: 320 GB/s, fp64: 253 GFLOPS, host_link: PCIe 3}
  # Ampere, compute parts
  A30: {vendor: nvidia, type: a30, architecture: Ampere, target: sm_80, memory: 24 GB, memory_bandwidth: 933 GB/s, fp64: 5.2 TFLOPS, fp64_matrix: 10.3 TFLOPS, link: NVLink 3 bridge, links: 4, link_bandwidth: 200 GB/s, host_link: PCIe 4}
  A100 40GB: {aliases: [A100-40G, A100 40GB SXM, A100 SXM 40GB, A100-SXM4-40GB], vendor: nvidia, type: a100, architecture: Ampere, target: sm_80, memory: 40 GB, memory_bandwidth: 1555 GB/s, fp64: 9.7 TFLOPS, fp64_matrix: 19.5 TFLOPS, link: NVLink 3, links: 12, link_bandwidth: 600 GB/s, host_link: PCIe 4}
  A100 80GB: {aliases: [A100, A100-80G, A100 SXM, A100 SXM4, A100 80GB SXM, A100 SXM 80GB, A100-SXM4-80GB], vendor: nvidia, type: a100, architecture: Ampere, target: sm_80, memory: 80 GB, memory_bandwidth: 2039 GB/s, fp64: 9.7 TFLOPS, fp64_matrix: 19.5 TFLOPS, link: NVLink 3, links: 12, link_bandwidth: 600 GB/s, host_link: PCIe 4}
  A100 PCIe 40GB: {aliases: [A100 40GB PCIe], vendor: nvidia, type: a100, architecture: Ampere, target: sm_80, memory: 40 GB, memory_bandwidth: 1555 GB/s, fp64: 9.7 TFLOPS, fp64_matrix: 19.5 TFLOPS, link: NVLink 3 bridge, links: 12, link_bandwidth: 600 GB/s, host_link: PCIe 4}
  A100 PCIe 80GB: {aliases: [A100 PCIe, A100 80GB PCIe], vendor: nvidia, type: a100, architecture: Ampere, target: sm_80, memory: 80 GB, memory_bandwidth: 1935 GB/s, fp64: 9.7 TFLOPS, fp64_matrix: 19.5 TFLOPS, link: NVLink 3 bridge, links: 12, link_bandwidth: 600 GB/s, host_link: PCIe 4}
  # Ampere, graphics parts. fp64 is derived: 1/64 of the published FP32 rate.
  A10: {vendor: nvidia, type: a10, architecture: Ampere, target: sm_86, memory: 24 GB, memory_bandwidth: 600 GB/s, fp64: 488 GFLOPS, host_link: PCIe 4}
  A40: {vendor: nvidia, type: a40, architecture: Ampere, target: sm_86, memory: 48 GB, memory_bandwidth: 696 GB/s, fp64: 584 GFLOPS, link: NVLink 3 bridge, links: 4, link_bandwidth: 112.5 GB/s, host_link: PCIe 4}
  RTX A6000: {aliases: [A6000], vendor: nvidia, type: a6000, architecture: Ampere, target: sm_86, memory: 48 GB, memory_bandwidth: 768 GB/s, fp64: 605 GFLOPS, link: NVLink 3 bridge, links: 4, link_bandwidth: 112.5 GB/s, host_link: PCIe 4}
  # Ada Lovelace. fp64 is derived: 1/64 of the published FP32 rate.
  L4: {vendor: nvidia, type: l4, architecture: Ada Lovelace, target: sm_89, memory: 24 GB, memory_bandwidth: 300 GB/s, fp64: 473 GFLOPS, host_link: PCIe 4}
  L40: {vendor: nvidia, type: l40, architecture: Ada Lovelace, target: sm_89, memory: 48 GB, memory_bandwidth: 864 GB/s, fp64: 1.41 TFLOPS, host_link: PCIe 4}
  L40S: {aliases: [L40S 48GB], vendor: nvidia, type: l40s, architecture: Ada Lovelace, target: sm_89, memory: 48 GB, memory_bandwidth: 864 GB/s, fp64: 1.43 TFLOPS, host_link: PCIe 4}
  RTX 6000 Ada: {aliases: [RTX 6000 Ada Generation], vendor: nvidia, type: rtx6000ada, architecture: Ada Lovelace, target: sm_89, memory: 48 GB, memory_bandwidth: 960 GB/s, fp64: 1.42 TFLOPS, host_link: PCIe 4}
  # Hopper
  H100: {aliases: [H100 SXM, H100 SXM5, H100 80GB, H100-80G, H100 80GB HBM3, H100-SXM5-80GB], vendor: nvidia, type: h100, architecture: Hopper, target: sm_90, memory: 80 GB, memory_bandwidth: 3.35 TB/s, fp64: 34 TFLOPS, fp64_matrix: 67 TFLOPS, link: NVLink 4, links: 18, link_bandwidth: 900 GB/s, host_link: PCIe 5}
  H100 PCIe: {aliases: [H100 PCIe 80GB, H100 80GB PCIe], vendor: nvidia, type: h100, architecture: Hopper, target: sm_90, memory: 80 GB, memory_bandwidth: 2 TB/s, fp64: 26 TFLOPS, fp64_matrix: 51 TFLOPS, link: NVLink 4 bridge, links: 12, link_bandwidth: 600 GB/s, host_link: PCIe 5}
  H100 NVL: {aliases: [H100 NVL 94GB], vendor: nvidia, type: h100, architecture: Hopper, target: sm_90, memory: 94 GB, memory_bandwidth: 3.9 TB/s, fp64: 30 TFLOPS, fp64_matrix: 60 TFLOPS, link: NVLink 4 bridge, links: 12, link_bandwidth: 600 GB/s, host_link: PCIe 5}
  H200: {aliases: [H200 SXM, H200 SXM5, H200 141GB], vendor: nvidia, type: h200, architecture: Hopper, target: sm_90, memory: 141 GB, memory_bandwidth: 4.8 TB/s, fp64: 34 TFLOPS, fp64_matrix: 67 TFLOPS, link: NVLink 4, links: 18, link_bandwidth: 900 GB/s, host_link: PCIe 5}
  H200 NVL: {aliases: [H200 PCIe], vendor: nvidia, type: h200, architecture: Hopper, target: sm_90, memory: 141 GB, memory_bandwidth: 4.8 TB/s, fp64: 30 TFLOPS, fp64_matrix: 60 TFLOPS, link: NVLink 4 bridge, links: 18, link_bandwidth: 900 GB/s, host_link: PCIe 5}
  # Grace Hopper. memory is the HBM; the 120GB and 480GB in a name are the CPU's.
  GH200 96GB: {aliases: [GH200, Grace Hopper, GH200 120GB, GH200 480GB], vendor: nvidia, type: gh200, architecture: Hopper, target: sm_90, memory: 96 GB, memory_bandwidth: 4 TB/s, fp64: 34 TFLOPS, fp64_matrix: 67 TFLOPS, link: NVLink 4, links: 18, link_bandwidth: 900 GB/s, host_link: NVLink-C2C, host_link_bandwidth: 900 GB/s, shares_cpu_memory: true}
  GH200 144GB: {aliases: [GH200 144G HBM3e], vendor: nvidia, type: gh200, architecture: Hopper, target: sm_90, memory: 144 GB, memory_bandwidth: 4.9 TB/s, fp64: 34 TFLOPS, fp64_matrix: 67 TFLOPS, link: NVLink 4, links: 18, link_bandwidth: 900 GB/s, host_link: NVLink-C2C, host_link_bandwidth: 900 GB/s, shares_cpu_memory: true}
  # Blackwell. GB200 is one GPU: a superchip has two, and one Grace.
  B200: {aliases: [B200 SXM, B200 180GB], vendor: nvidia, type: b200, architecture: Blackwell, target: sm_100, memory: 180 GB, memory_bandwidth: 7.7 TB/s, fp64: 37 TFLOPS, fp64_matrix: 37 TFLOPS, link: NVLink 5, links: 18, link_bandwidth: 1.8 TB/s, host_link: PCIe 5}
  GB200: {vendor: nvidia, type: gb200, architecture: Blackwell, target: sm_100, memory: 186 GB, memory_bandwidth: 8 TB/s, fp64: 40 TFLOPS, fp64_matrix: 40 TFLOPS, link: NVLink 5, links: 18, link_bandwidth: 1.8 TB/s, host_link: NVLink-C2C, host_link_bandwidth: 900 GB/s, shares_cpu_memory: true}
  # Blackwell, graphics parts. fp64 is derived: 1/64 of the published FP32 rate.
  RTX PRO 6000: {aliases: [RTX PRO 6000 Blackwell, RTX PRO 6000 Server Edition, RTX PRO 6000 Blackwell Server Edition], vendor: nvidia, type: rtxpro6000, architecture: Blackwell, target: sm_120, memory: 96 GB, memory_bandwidth: 1597 GB/s, fp64: 1.88 TFLOPS, host_link: PCIe 5}
  RTX PRO 6000 Workstation: {aliases: [RTX PRO 6000 Blackwell Workstation Edition], vendor: nvidia, type: rtxpro6000, architecture: Blackwell, target: sm_120, memory: 96 GB, memory_bandwidth: 1792 GB/s, fp64: 1.95 TFLOPS, host_link: PCIe 5}
  # Instinct, CDNA
  MI100: {vendor: amd, type: mi100, architecture: CDNA, target: gfx908, memory: 32 GB, memory_bandwidth: 1.2 TB/s, fp64: 11.5 TFLOPS, link: Infinity Fabric bridge, links: 3, link_bandwidth: 276 GB/s, host_link: PCIe 4}
  # Instinct, CDNA 2. The MI250X count includes the links that go to the host.
  MI210: {vendor: amd, type: mi210, architecture: CDNA 2, target: gfx90a, memory: 64 GB, memory_bandwidth: 1.6 TB/s, fp64: 22.6 TFLOPS, fp64_matrix: 45.3 TFLOPS, link: Infinity Fabric bridge, links: 3, link_bandwidth: 300 GB/s, host_link: PCIe 4}
  MI250: {vendor: amd, type: mi250, architecture: CDNA 2, target: gfx90a, memory: 128 GB, memory_bandwidth: 3.2 TB/s, fp64: 45.3 TFLOPS, fp64_matrix: 90.5 TFLOPS, link: Infinity Fabric, links: 6, link_bandwidth: 600 GB/s, host_link: PCIe 4, devices: 2}
  MI250X: {vendor: amd, type: mi250x, architecture: CDNA 2, target: gfx90a, memory: 128 GB, memory_bandwidth: 3.2 TB/s, fp64: 47.9 TFLOPS, fp64_matrix: 95.7 TFLOPS, link: Infinity Fabric, links: 8, link_bandwidth: 800 GB/s, host_link: Infinity Fabric, devices: 2}
  # Instinct, CDNA 3. The MI300A links are those of a four-socket node.
  MI300A: {vendor: amd, type: mi300a, architecture: CDNA 3, target: gfx942, memory: 128 GB, memory_bandwidth: 5.3 TB/s, fp64: 61.3 TFLOPS, fp64_matrix: 122.6 TFLOPS, link: Infinity Fabric, links: 6, link_bandwidth: 768 GB/s, host_link: Infinity Fabric, shares_cpu_memory: true}
  MI300X: {vendor: amd, type: mi300x, architecture: CDNA 3, target: gfx942, memory: 192 GB, memory_bandwidth: 5.3 TB/s, fp64: 81.7 TFLOPS, fp64_matrix: 163.4 TFLOPS, link: Infinity Fabric, links: 7, link_bandwidth: 896 GB/s, host_link: PCIe 5}
  MI325X: {vendor: amd, type: mi325x, architecture: CDNA 3, target: gfx942, memory: 256 GB, memory_bandwidth: 6 TB/s, fp64: 81.7 TFLOPS, fp64_matrix: 163.4 TFLOPS, link: Infinity Fabric, links: 7, link_bandwidth: 896 GB/s, host_link: PCIe 5}
  # Instinct, CDNA 4
  MI355X: {vendor: amd, type: mi355x, architecture: CDNA 4, target: gfx950, memory: 288 GB, memory_bandwidth: 8 TB/s, fp64: 78.6 TFLOPS, fp64_matrix: 78.6 TFLOPS, link: Infinity Fabric, links: 7, link_bandwidth: 1075.2 GB/s, host_link: PCIe 5}
