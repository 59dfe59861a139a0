#include "deploy/stranded.h"

#include "slurm/request/arguments.h"
#include "slurm/request/decide.h"
#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::deploy {
namespace {

/// Whether squeue's reason shows that it cannot start as things are, either.
bool is_stuck_already(const Job& job) {
  return contains({"PartitionTimeLimit", "PartitionNodeLimit", "PartitionConfig", "BadConstraints",
                   "InvalidAccount", "InvalidQOS", "AccountNotAllowed", "QOSNotAllowed",
                   "MaxMemPerLimit"},
                  job.reason) ||
         job.reason.find("PerJob") != std::string::npos;
}

/// Each figure of memory that the running slurm.conf gives a job that asks for none, with its
/// partition; that is empty if it holds for all.
using DefaultMemory = std::set<std::pair<std::string, std::int64_t>>;

DefaultMemory default_memory_in(const std::string& slurm_conf) {
  DefaultMemory figures;
  for (const auto& line : slurm::read_lines(slurm_conf)) {
    for (const auto* key : {"DefMemPerCPU", "DefMemPerNode"}) {
      if (const auto mib = text::whole_number(value_of(line, key).value_or("")))
        figures.emplace(value_of(line, "PartitionName").value_or(""), *mib);
    }
  }
  return figures;
}

/// Memory that a default gave follows the new default, and so is left unstated.
Names arguments_of(const Job& job, const DefaultMemory& defaults) {
  auto arguments = job.arguments;
  const auto is_default_in = [&](const std::string& partition) {
    return defaults.contains({partition, job.memory_mib});
  };
  if (job.memory_mib > 0 && !is_default_in("") &&
      std::ranges::none_of(text::words(job.partition, ","), is_default_in)) {
    arguments.push_back(
        fmt::format("--mem{}={}M", job.memory_is_per_cpu ? "-per-cpu" : "", job.memory_mib));
  }
  return arguments;
}

/// Empty if it can start.
std::string objection_to(const slurm::Controller& controller, const Job& job,
                         const Names& arguments) {
  auto request = slurm::read_sbatch_arguments(arguments, controller.version).request;
  // The file need not list every user. One who is leaving is told of by the accounts' plan.
  const bool is_unlisted = controller.directory.user(job.user) == nullptr;
  if (is_unlisted && controller.directory.account(job.account) == nullptr) return "";
  const auto decision = slurm::decide(controller, std::move(request),
                                      {{job.user, job.account, job.qos}, is_unlisted});
  return decision.runs() ? "" : decision.objection.why;
}

/// The same for users whom nothing in the file sets apart.
std::string standing_of(const slurm::Directory& directory, const std::string& name) {
  const auto* user = directory.user(name);
  if (user == nullptr) return "";
  if (user->limits.any() || !user->max_time.is_unlimited() || !user->qos.empty() ||
      !user->associations.empty() || !user->settings.empty())
    return name;
  auto standing = ' ' + text::join(user->accounts, ",");
  for (const auto& partition : directory.cluster().partitions)
    standing += directory.may_admit_user(partition, name) ? '+' : '-';
  return standing;
}

}  // namespace

std::vector<Harm> stranded_jobs(const Inventory& inventory, const Live& live) {
  if (std::ranges::none_of(live.jobs, &Job::waits)) return {};
  const slurm::Controller controller(inventory);
  const auto defaults = default_memory_in(live.slurm_conf);
  // Finding nodes is slow. Only a budget ties a job's time to its shape, so a job passes if others
  // of its standing have passed with each.
  std::set<std::string> passed;
  std::vector<Harm> harms;
  for (const auto& job : live.jobs) {
    if (!job.waits || is_stuck_already(job)) continue;
    auto shape = fmt::format("{} {} {} {}|", standing_of(controller.directory, job.user),
                             job.partition, job.account, job.qos);
    auto time = shape + "time";
    const auto arguments = arguments_of(job, defaults);
    for (const auto& argument : arguments)
      (argument.starts_with("--time=") ? time : shape) += argument;
    if (passed.contains(shape) && passed.contains(time)) continue;
    if (const auto objection = objection_to(controller, job, arguments); objection.empty()) {
      passed.insert({shape, time});
    } else {
      harms.push_back({job, objection});
    }
  }
  return harms;
}

}  // namespace cw::deploy
