#include "guide/pages/cookbook.h"

namespace cw::guide {
namespace {

/// A list of accounts that has them all keeps nobody out.
bool is_restricted(const Facts& facts, const Access& access) {
  const auto is_listed = [&](const Account& each) { return contains(access.accounts, each.name); };
  const bool has_all =
      !facts.lacks_the_accounts() && std::ranges::all_of(facts.cluster.accounts, is_listed);
  return !access.groups.empty() || (!access.accounts.empty() && !has_all);
}

}  // namespace

void Cookbook::present(const Markdown& title, const std::optional<Fitted>& fitted,
                       const std::function<Markdown(const Fitted&)>& introduce) const {
  if (!fitted) return;
  page.section(title);
  page.paragraph(introduce(*fitted));
  page.show_with_grant(fitted->example);
  const auto& queue = *fitted->place.queue;
  Markdown terms;
  if (is_restricted(facts, queue.access))
    terms += markup("The partition {} is [restricted](access.md#restricted-partitions).",
                    code(queue.name));
  if (queue.preempted)
    terms += markup("A job in {} can be [preempted](queue.md#preemption).", code(queue.name));
  page.paragraph(terms);
}

void Cookbook::present(const Markdown& title, const std::optional<Fitted>& fitted,
                       const Markdown& text) const {
  present(title, fitted, [&](const Fitted& /*fitted*/) { return text; });
}

Option counted(const char* name, int number, std::string comment) {
  return {fmt::format("--{}={}", name, number), std::move(comment)};
}

int all_cores(const Place& place) { return job_cores(*place.nodes); }

std::vector<std::string> openmp_settings(const Facts& facts) {
  std::vector<std::string> lines{"export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK"};
  if (facts.confines_cores()) lines.emplace_back("export OMP_PLACES=cores OMP_PROC_BIND=close");
  return lines;
}

}  // namespace cw::guide
