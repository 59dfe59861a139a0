// A program that runs under another MPI than it was built with. Its ranks then each believe that
// they are alone, and the job ends as if all were well.
#include "doctor/case.h"
#include "doctor/job_scripts.h"
#include "doctor/launches.h"
#include "doctor/linkage.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::doctor {
namespace {

using os::Words;
using os::operator+;

constexpr const char* rebuild_fix =
    "load the MPI module that the program was built with, or build it again with this one's mpicc";

/// A launch, with its files found as its job would find them.
struct Resolved {
  const Launch* launch;
  Settings environment;
  std::string program;
  Linkage linkage;
  std::string library;  ///< The real path of the MPI that it would load; empty if there is none.

  [[nodiscard]] Family family() const { return family_of_library(linkage.mpi_library()); }
  [[nodiscard]] Words search(const char* variable, const Words& first) const {
    return first + text::words(value_of(environment, variable).value_or(""), ":");
  }
  [[nodiscard]] Words path() const { return search("PATH", launch->path_first); }
};

std::optional<Resolved> resolve(const Case& the, const Launch& launch) {
  const auto environment = launch.modules.empty()
                               ? the.environment
                               : environment_after(the.shell, the.options, launch.modules);
  if (!environment) return std::nullopt;
  Resolved found{&launch, *environment};
  for (const auto& operand : launch.operands) {
    found.program = locate(the.shell, Words{launch.directory} + found.path(), operand);
    if (found.program.empty()) continue;
    found.linkage = linkage_of(the.shell, found.program);
    const auto name = found.linkage.mpi_library();
    if (name.empty()) continue;
    found.library =
        locate(the.shell,
               found.linkage.rpath + found.search("LD_LIBRARY_PATH", launch.libraries_first) +
                   found.linkage.runpath,
               name);
    if (found.library.empty()) found.library = locate_in_cache(the.shell, name);
    return found;
  }
  return std::nullopt;
}

std::optional<Finding> wrong_library(const Case& the, const Resolved& found) {
  const auto name = found.linkage.mpi_library();
  if (found.library.empty()) {
    return Finding{Cause::mpi_mismatch,
                   {},
                   fmt::format("{} was built with {}, which its job does not have", found.program,
                               name_of(found.family())),
                   {name + " is neither in LD_LIBRARY_PATH nor among the system's libraries"},
                   rebuild_fix};
  }
  const auto own = locate(the.shell, found.linkage.runpath, name);
  if (own.empty() || own == found.library) return std::nullopt;
  return Finding{
      Cause::mpi_mismatch,
      {},
      fmt::format("{} was built with one MPI library, and loads another", found.program),
      {"its RUNPATH names " + own, "LD_LIBRARY_PATH comes first, and gives " + found.library},
      rebuild_fix};
}

std::optional<Finding> wrong_launcher(const Case& the, const Resolved& found) {
  const auto& written = found.launch->launcher;
  const bool has_directory = written.find('/') != std::string::npos;
  const auto path =
      locate(the.shell, has_directory ? Words{found.launch->directory} : found.path(), written);
  const auto family = path.empty() ? std::nullopt : family_of_launcher(the.shell, path);
  if (!family || family == found.family()) return std::nullopt;
  return Finding{Cause::mpi_mismatch,
                 {},
                 fmt::format("{} was built with {}, and is started by the launcher of {}",
                             found.program, name_of(found.family()), name_of(*family)),
                 {fmt::format("{} is {}", written, path),
                  "each rank then fails to start, or runs alone as rank 0 of 1"},
                 rebuild_fix};
}

bool speaks(const Case& the, const Resolved& found, const std::string& pmi) {
  const auto directory = os::Path(found.library).parent_path();
  if (found.family() == Family::open_mpi) {
    return pmi.starts_with("pmix") ||
           !locate(the.shell, {directory / "openmpi"}, "mca_pmix_s2.so").empty();
  }
  if (pmi == "pmi2" || found.launch->names_pmi_library ||
      value_of(found.environment, "I_MPI_PMI_LIBRARY"))
    return true;
  const auto library = linkage_of(the.shell, found.library);
  // The Fortran bindings leave this to the C library, which we have not looked at.
  return library.needs(pmi == "none" ? "libpmi." : "libpmix.") || !library.mpi_library().empty();
}

std::optional<Finding> wrong_interface(const Case& the, const Resolved& found) {
  auto pmi = found.launch->pmi;
  if (pmi.empty())
    pmi = value_of(found.environment, "SLURM_MPI_TYPE").value_or(the.setting("MpiDefault"));
  if (pmi.empty()) pmi = "none";
  if (pmi.starts_with("cray") || speaks(the, found, pmi)) return std::nullopt;
  return Finding{Cause::mpi_mismatch,
                 {},
                 fmt::format("{} was built with {}, which srun --mpi={} cannot start",
                             found.program, name_of(found.family()), pmi),
                 {"each rank then fails to start, or runs alone as rank 0 of 1"},
                 fmt::format("start it with 'srun --mpi={}', or with its own MPI's mpirun",
                             found.family() == Family::open_mpi ? "pmix" : "pmi2")};
}

/// Returns whether the launch is that of an MPI program.
bool diagnose(Case& the, const Source& source, const Launch& launch) {
  const auto found = resolve(the, launch);
  if (!found) return false;
  const bool knows_environment = source.shares_environment || !launch.modules.empty();
  std::optional<Finding> finding;
  if (knows_environment) finding = wrong_library(the, *found);
  if (!finding && launch.is_srun() && !found->library.empty()) {
    finding = wrong_interface(the, *found);
  } else if (!finding && !launch.is_srun() &&
             (knows_environment || launch.launcher.find_first_of("/.") != std::string::npos)) {
    finding = wrong_launcher(the, *found);
  }
  if (!finding) return true;

  Words evidence{fmt::format("it needs {}{}", found->linkage.mpi_library(),
                             found->library.empty() ? "" : ", which is " + found->library)};
  if (!source.name.empty())
    evidence.push_back(fmt::format("{} starts it on line {}", source.name, launch.line));
  for (const auto& command : launch.modules)
    evidence.push_back("after: module " + text::join(command, " "));
  finding->evidence = evidence + finding->evidence;
  the.report(std::move(*finding));
  return true;
}

}  // namespace

Covered examine_programs(Case& the) {
  const auto& options = the.options;
  if (!the.shell.ask({"readelf", "--version"}))
    return failure("readelf is not installed here (package binutils)");
  std::vector<Source> sources;
  if (!options.jobs.empty() || (options.programs.empty() && options.scripts.empty())) {
    auto of_jobs = scripts_of_jobs(the);
    CW_TRY(of_jobs);
    sources = std::move(*of_jobs);
  }
  for (const auto& script : options.scripts) sources.push_back({script});

  std::int64_t launches = 0;
  for (const auto& source : sources) {
    for (const auto& launch : launches_in(source))
      launches += diagnose(the, source, launch) ? 1 : 0;
  }
  for (const auto& program : options.programs)
    launches +=
        diagnose(the, {}, {.launcher = "mpirun", .operands = {program}, .directory = "/"}) ? 1 : 0;
  if (launches > 0) return text::count(launches, "MPI program");
  if (options.jobs.empty() && options.programs.empty() && options.scripts.empty())
    return failure("no recent job starts an MPI program; name one with --program or --script");
  return failure("found no program there that is linked to an MPI library");
}

}  // namespace cw::doctor
