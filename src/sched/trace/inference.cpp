#include "sched/trace/inference.h"

#include <fmt/core.h>

#include "sched/trace/draft.h"
#include "sched/trace/submit_line.h"
#include "text/text.h"

namespace cw::sched::trace {
namespace {

using slurm::Count;

/// No processor has more threads to a core, so more CPUs on a node are not Slurm's rounding.
constexpr Count most_threads = 8;

/// Whether `a` of `of_a` is exactly as much as `b` of `of_b`.
bool in_proportion(Count a, Count of_a, Count b, Count of_b) {
  return of_a > 0 && of_b > 0 && slurm::times(a, of_b) == slurm::times(b, of_a);
}

class Inference {
 public:
  explicit Inference(Evidence evidence)
      : evidence_(std::move(evidence)),
        options_(std::move(evidence_.stated)),
        stated_(options_.empty() ? slurm::Request{}
                                 : request_of(options_).value_or(slurm::Request{})),
        given_(evidence_.shown.given),
        asked_(evidence_.shown.asked) {
    // What is not shown of the request is taken from the allocation, and the other way round.
    const bool only_given = asked_.cpus == 0 && asked_.mib == 0 && asked_.gres.empty();
    if (only_given) asked_ = without_types(given_);
    if (asked_.cpus == 0) asked_.cpus = given_.cpus;
    if (asked_.nodes == 0) asked_.nodes = given_.nodes;
    if (given_.nodes == 0) given_.nodes = asked_.nodes;
  }

  Ask infer() && {
    add_partition();
    if (!evidence_.complete) {
      add_memory();
      add_gres();
      add_names();
      if (asked_.cpus > 0) add_size();
    }
    auto processors = given_.cpus > 0 ? given_.cpus : asked_.cpus;
    if (processors == 0) processors = std::clamp<Count>(stated_.cpus, 1, most_processors);
    return {arguments_of(options_), processors};
  }

 private:
  static Resources without_types(Resources resources) {
    for (auto& each : resources.gres) each.name = take_until(each.name, ':');
    return resources;
  }

  [[nodiscard]] bool has(std::initializer_list<std::string_view> names) const {
    return std::ranges::any_of(names, [&](std::string_view name) {
      return slurm::find_option(options_, name) != nullptr;
    });
  }

  void add(std::string name, std::optional<std::string> value) {
    options_.push_back({.name = std::move(name), .value = std::move(value)});
  }

  [[nodiscard]] bool ran_on_least_nodes() const {
    return asked_.nodes > 0 && given_.nodes == asked_.nodes;
  }

  /// A submit filter or an operator may have moved the job.
  void add_partition() {
    const auto ran_in = evidence_.shown.partition;
    if (ran_in.empty() || std::ranges::count(stated_.partitions, ran_in) > 0) return;
    if (ran_in.ends_with('+') && !stated_.partitions.empty()) return;
    std::erase_if(options_, [](const slurm::Option& each) { return each.name == "partition"; });
    add("partition", std::string(ran_in));
  }

  void add_names() {
    if (!evidence_.shown.constraint.empty() && !has({"constraint", "prefer"}))
      add("constraint", std::string(evidence_.shown.constraint));
    std::vector<std::string> licenses;
    licenses.reserve(asked_.licenses.size());
    for (const auto& [name, count] : asked_.licenses)
      licenses.push_back(fmt::format("{}:{}", name, count));
    if (!licenses.empty() && !has({"licenses"})) add("licenses", text::join(licenses, ","));
  }

  /// A total was asked for each CPU or for each node. The allocation shows which, if it has more
  /// of either than the request.
  [[nodiscard]] bool memory_is_by_node() const {
    if (asked_.nodes == 0 || asked_.mib % asked_.nodes != 0) return false;
    if (given_.mib == 0) return ran_on_least_nodes() && asked_.mib % asked_.cpus != 0;
    if (asked_.mib % asked_.cpus == 0 &&
        in_proportion(asked_.mib, asked_.cpus, given_.mib, given_.cpus))
      return false;
    return ran_on_least_nodes() ||
           in_proportion(asked_.mib, asked_.nodes, given_.mib, given_.nodes);
  }

  void add_memory() {
    if (has({"mem", "mem-per-cpu", "mem-per-gpu"})) return;
    auto per_cpu = evidence_.shown.mib_per_cpu;
    auto per_node = evidence_.shown.mib_per_node;
    if (per_cpu == 0 && per_node == 0 && asked_.mib > 0 && asked_.cpus > 0) {
      if (memory_is_by_node()) {
        per_node = asked_.mib / asked_.nodes;
      } else {
        per_cpu =
            given_.mib > 0 && given_.cpus > 0 ? given_.mib / given_.cpus : asked_.mib / asked_.cpus;
      }
    }
    if (per_cpu > 0) add("mem-per-cpu", slurm::mib_value(per_cpu));
    if (per_node > 0) add("mem", slurm::mib_value(per_node));
    by_node_ |= per_node > 0;
  }

  [[nodiscard]] bool is_by_node(const Counted& gres) const {
    if (asked_.nodes == 0 || gres.count % asked_.nodes != 0) return false;
    return ran_on_least_nodes() || std::ranges::any_of(given_.gres, [&](const Counted& got) {
             return got.name.starts_with(gres.name) &&
                    in_proportion(gres.count, asked_.nodes, got.count, given_.nodes);
           });
  }

  void add_gres() {
    if (has({"gres"})) return;
    std::vector<std::string> per_node;
    for (const auto& gres : asked_.gres) {
      const bool is_gpu = gres.name == "gpu" || gres.name.starts_with("gpu:");
      if (is_gpu && (stated_.wants_gpus() || has({"gpus"}))) continue;
      if (is_gpu && !is_by_node(gres)) {
        const auto type = gres.name.substr(std::min<std::size_t>(4, gres.name.size()));
        add("gpus", fmt::format("{}{}{}", type, type.empty() ? "" : ":", gres.count));
      } else {
        const auto each = std::max<Count>(gres.count / std::max<Count>(asked_.nodes, 1), 1);
        per_node.push_back(fmt::format("{}:{}", gres.name, each));
      }
    }
    if (const auto old = evidence_.shown.gres_per_node;
        asked_.gres.empty() && !old.empty() && !stated_.wants_gpus())
      per_node = {text::replace_all(text::replace_all(old, "PER_NODE:", ""), "gres:", "")};
    if (per_node.empty()) return;
    add("gres", text::join(per_node, ","));
    by_node_ = true;
  }

  /// The columns give only the least number of nodes, and show 1 for a job that named none. It was
  /// also the most if jobs like this one kept to it: otherwise a busy cluster would have split
  /// them.
  [[nodiscard]] bool nodes_were_fixed() const {
    constexpr Count enough_jobs = 5;
    if (given_.nodes > asked_.cpus) return true;
    if (!ran_on_least_nodes() || asked_.cpus == 1) return false;
    if (by_node_ || has({"ntasks-per-node", "mem", "gres", "gpus-per-node"})) return true;
    return evidence_.alike_in_nodes * 10 >= evidence_.alike * 9 &&
           (asked_.nodes > 1 || evidence_.alike >= enough_jobs);
  }

  /// How many CPUs the job held for each that it asked; or 0 if it had its nodes to itself.
  [[nodiscard]] Count widening() const {
    const auto nodes = std::max<Count>(given_.nodes, 1);
    if (given_.cpus <= asked_.cpus + nodes || given_.nodes > asked_.cpus) return 1;
    if (given_.cpus == 2 * asked_.cpus) return 2;
    if (given_.cpus > most_threads * nodes) return 0;
    return given_.cpus / asked_.cpus;
  }

  void add_size() {
    auto nodes = stated_.min_nodes;
    if (!has({"nodes", "nodelist"}) && nodes_were_fixed()) {
      nodes = given_.nodes;
      add("nodes", std::to_string(nodes));
    }
    if (has({"cpus-per-gpu", "ntasks-per-gpu", "overcommit"})) return;
    auto factor =
        has({"exclusive", "hint", "threads-per-core", "ntasks-per-core"}) ? 1 : widening();
    if (factor == 0) add("exclusive", std::nullopt);
    factor = std::max<Count>(factor, 1);

    const auto cpus =
        given_.nodes > asked_.cpus ? std::max(given_.cpus, given_.nodes) : asked_.cpus;
    auto tasks = stated_.tasks > 0 ? stated_.tasks : slurm::times(stated_.tasks_per_node, nodes);
    if (tasks == 0) {
      tasks = tasks_for(cpus * (stated_.cpus_per_task > 0 ? factor : 1));
      add("ntasks", std::to_string(tasks));
    }
    if (const auto each = cpus * factor / tasks; each > 1 && stated_.cpus_per_task == 0)
      add("cpus-per-task", std::to_string(each));
  }

  [[nodiscard]] Count tasks_for(Count cpus) const {
    for (const auto& gres : stated_.gres) {
      if (gres.per_task > 0 && !asked_.gres.empty())
        return std::max<Count>(asked_.gres.front().count / gres.per_task, 1);
    }
    return std::max<Count>(cpus / std::max<Count>(stated_.cpus_per_task, 1), 1);
  }

  Evidence evidence_;
  slurm::Options options_;
  slurm::Request stated_;
  Resources given_;
  Resources asked_;
  bool by_node_ = false;  ///< Whether something was inferred for each node, and so grows with them.
};

}  // namespace

Ask infer_ask(Evidence evidence) { return Inference(std::move(evidence)).infer(); }

}  // namespace cw::sched::trace
