// Each of a partition's gates keeps out a job that would pass all the others.
#include "accept/derive.h"

namespace cw::accept {
namespace {

Finding check_kept_out(const Job& admitted, const Job& barred, Scheduler& scheduler) {
  if (!scheduler.can_be(barred.ticket.user)) return not_run(needs_root);
  const auto control = scheduler.submit_sleeper(admitted.with({"--hold"}));
  if (!control) return failed("a job with access was refused too: {}", control.error().message);
  scheduler.clear();

  const auto id = scheduler.submit_sleeper(barred);
  if (!id) return rightly_refused(id.error().message);
  const auto job = scheduler.settle(*id);
  // The reason is one of these codes at first, and a sentence once the scheduler has seen the job.
  const auto reason = job["Reason"];
  if (contains({"PartitionConfig", "AccountNotAllowed", "QOSNotAllowed"}, reason) ||
      reason.find("not_permitted") != std::string::npos) {
    return passed("waits: {}", reason);
  }
  return failed("its job was taken, and is {}", job["JobState"]);
}

}  // namespace

LabChecks access_checks(const Site& site) {
  LabChecks checks;
  const auto& member = *site.directory.user(lab::member);
  for (const auto* partition : site.open_partitions()) {
    const auto admitted = site.modest(site.jobs(*partition).front());
    const auto add = [&](std::string slurm::Ticket::* field, const std::string& value,
                         std::string_view who) {
      auto barred = site.jobs(*partition).front();
      barred.ticket.*field = value;
      checks.push_back({fmt::format("{} keeps out {}", partition->name, who),
                        [admitted, barred = site.modest(barred)](Scheduler& scheduler) {
                          return check_kept_out(admitted, barred, scheduler);
                        }});
    };
    const auto account = std::ranges::find_if(member.accounts, [&](const std::string& name) {
      return !site.directory.admits_account(*partition, name);
    });
    if (account != member.accounts.end())
      add(&slurm::Ticket::account, *account, "account " + *account);
    const auto qos = std::ranges::find_if(member.qos, [&](const std::string& name) {
      return !slurm::Directory::admits_qos(*partition, name);
    });
    if (qos != member.qos.end()) add(&slurm::Ticket::qos, *qos, "QOS " + *qos);
    if (!partition->access.groups.empty())
      add(&slurm::Ticket::user, lab::outsider, "users outside its groups");
  }
  return checks;
}

}  // namespace cw::accept
