#include "lab/installation.h"

#include <algorithm>

#include <unistd.h>

#include "lab/namespaces.h"
#include "model/cluster.h"
#include "os/prefix.h"
#include "os/process.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::lab {
namespace {

using os::operator+;

constexpr auto needs = std::to_array<Need>({{"slurmctld", "slurmctld"},
                                            {"slurmd", "slurmd"},
                                            {"slurmdbd", "slurmdbd"},
                                            {"sacctmgr", "slurm-client"},
                                            {"munged", "munge"},
                                            {"mariadbd", "mariadb-server"},
                                            {"mariadb-install-db", "mariadb-server"},
                                            {"mariadb", "mariadb-client"},
                                            {"ip", "iproute2"},
                                            {"mount", "mount"},
                                            {"nsenter", "util-linux"},
                                            {"setpriv", "util-linux"}});
constexpr Duration patience{20};

/// "ibsim and ibsim-run (package ibsim-utils)". The packages are all there, as apt takes them.
std::string with_packages(const std::vector<Need>& missing) {
  os::Words programs;
  os::Words packages;
  for (const auto& [program, package] : missing) {
    programs.emplace_back(program);
    if (!contains(packages, std::string(package))) packages.emplace_back(package);
  }
  return fmt::format("{} ({} {})", text::series(programs),
                     packages.size() == 1 ? "package" : "packages", text::join(packages, " "));
}

/// A package brings the probe, and leaves the MPI that it was linked with optional.
std::optional<os::Path> find_runnable_probe() {
  auto probe = find_beside_us("clusterwright-mpi-probe");
  if (!probe) return std::nullopt;
  const auto libraries = os::output_of({{"ldd", *probe}}, patience);
  if (!libraries || libraries->find("not found") != std::string::npos) return std::nullopt;
  return probe;
}

}  // namespace

Result<std::string> find_programs(std::span<const Need> programs) {
  const os::Words system{"/usr/sbin", "/usr/bin", "/sbin", "/bin"};
  os::Words directories;
  std::vector<Need> missing;
  for (const auto& need : programs) {
    const auto path = os::find_program(need.program);
    if (!path) {
      missing.push_back(need);
    } else if (const auto directory = path->parent_path().string();
               !contains(directories, directory) && !contains(system, directory)) {
      directories.push_back(directory);
    }
  }
  if (!missing.empty()) return failure("this machine lacks {}", with_packages(missing));
  return text::join(directories + system, ":");
}

os::Path own_path() {
  std::error_code error;
  return std::filesystem::read_symlink("/proc/self/exe", error);
}

std::optional<os::Path> find_beside_us(std::string_view name) {
  const auto path = os::companion_of(own_path(), name);
  return os::exists(path) ? std::optional(path) : std::nullopt;
}

Result<Installation> find_installation() {
  const auto path = find_programs(needs);
  if (!path) return failure("{}; 'clusterwright-deps labs' installs them", path.error().message);
  Installation installation{
      .search_path = *path, .mpi_probe = find_runnable_probe(), .single_user = geteuid() != 0};

  // Without a configuration file, a Slurm program may ask DNS where to fetch one.
  const auto said = os::output_of({{"slurmctld", "-V"}, {"SLURM_CONF=/dev/null"}}, patience);
  if (!said) return failure("slurmctld -V failed: {}", said.error().message);
  installation.slurm_release = text::words("? " + *said).back();
  const auto version = release_of(installation.slurm_release);
  if (!version || *version < slurm_releases.front()) {
    return failure("the installed Slurm is {}, and the lab needs {} or later",
                   installation.slurm_release, to_string(slurm_releases.front()));
  }
  installation.slurm_version = std::min(*version, slurm_releases.back());

  CW_TRY(try_namespaces(installation.single_user));
  return installation;
}

}  // namespace cw::lab
