#include "guide/facts.h"

#include <algorithm>
#include <map>

#include "model/connections.h"
#include "slurm/mechanism.h"
#include "text/text.h"

namespace cw::guide {
namespace {

MemoryPolicy memory_of(const slurm::Queue& rules) {
  const auto size = [](const slurm::Memory& memory, bool per_cpu) {
    const bool applies = memory.mib > 0 && memory.per_cpu == per_cpu;
    return applies ? std::optional(Bytes::from_mib(memory.mib)) : std::nullopt;
  };
  const auto cap = rules.max_memory.value_or(slurm::Memory{});
  return {size(rules.default_memory, true), size(rules.default_memory, false), size(cap, true),
          size(cap, false)};
}

/// The mode of a partition or a QOS, or else the cluster's. Nothing if that is OFF.
std::optional<PreemptMode> preempt_mode_in(const Settings& own, const Settings& general) {
  const bool inherits = !value_of(own, "PreemptMode") || has_option(own, "PreemptMode", "cluster");
  for (const auto mode : {PreemptMode::requeue, PreemptMode::cancel, PreemptMode::suspend}) {
    if (has_option(inherits ? general : own, "PreemptMode", slurm::slurm_name(mode))) return mode;
  }
  return std::nullopt;
}

bool allows_gpus(const Settings& limits) {
  return std::ranges::none_of(limits, [](const Setting& limit) {
    const auto key = text::lower(limit.key);
    return (key.starts_with("maxtres") || key == "grptres") &&
           argument_of({limit}, key, "gres/gpu") == "0";
  });
}

std::vector<Share> present(std::vector<Share> shares) {
  std::erase_if(shares, [](const Share& share) {
    return has_option(share.node_class->settings, "State", "FUTURE");
  });
  return shares;
}

std::vector<std::reference_wrapper<const NodeClass>> classes_of(const std::vector<Share>& shares) {
  std::vector<std::reference_wrapper<const NodeClass>> classes;
  classes.reserve(shares.size());
  for (const auto& share : shares) classes.emplace_back(*share.node_class);
  return classes;
}

bool may_lack_records(const Cluster& cluster) {
  return cluster.slurm.is_adopted() && slurm::uses_database(cluster);
}

void add_preemption(const Facts& facts, Queue& victim) {
  const auto above = facts.adviser.controller().preemptors(*victim.rules);
  if (!above.empty()) victim.preempted = preempt_mode_in(victim.settings, facts.settings);
  for (const auto* other : above) {
    if (victim.preempted && !other->hidden) victim.preempted_by.push_back(other->name);
  }
}

Queue queue_of(const Facts& facts, const slurm::Queue& rules, const Settings& line) {
  Queue queue{&rules, rules.source, rules.name, present(facts.inventory.shares(*rules.source)),
              line};
  const auto* own_qos = find_named(facts.qos, rules.qos);
  if (own_qos != nullptr && facts.enforces("limits")) queue.limits = own_qos->settings;
  queue.is_default = &rules == facts.adviser.controller().default_queue();
  queue.is_open = rules.accepts && rules.schedules && !rules.restricted && !queue.shares.empty();
  queue.whole_nodes = rules.exclusive || rules.selection.unit == slurm::Selection::Unit::node;
  queue.gives_gpus = totals_of(queue.shares).gpus > 0 && allows_gpus(queue.limits);
  queue.max_time = std::min(slurm::duration_of(rules.max_time),
                            time_in(queue.limits, "MaxWall").value_or(Duration::unlimited()));
  if (facts.books_memory()) queue.memory = memory_of(rules);
  queue.access = rules.access;
  // The rules keep names in lower case, which a Unix group's need not be.
  if (!queue.access.groups.empty())
    queue.access.groups = text::words(value_of(line, "AllowGroups").value_or(""), ",");
  add_preemption(facts, queue);
  return queue;
}

bool is_hidden(const Queue& queue) { return queue.rules->hidden; }

std::vector<Queue> queues_of(const Facts& facts) {
  const auto lines = slurm::partition_lines(facts.inventory);
  std::vector<Queue> queues;
  queues.reserve(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i)
    queues.push_back(queue_of(facts, facts.adviser.controller().queues[i], lines[i].settings()));
  if (!std::ranges::all_of(queues, is_hidden)) std::erase_if(queues, is_hidden);
  return queues;
}

std::vector<GpuKind> gpu_kinds_of(const Facts& facts) {
  std::vector<GpuKind> kinds;
  for (const NodeClass& nodes : facts.classes) {
    for (const auto& gpus : slurm::gpu_kinds(nodes)) {
      const auto type = slurm::gres_type(gpus);
      auto kind = std::ranges::find_if(kinds, [&](const GpuKind& each) {
        return each.type == type && each.gpus.name == gpus.name && each.gpus.memory == gpus.memory;
      });
      if (kind == kinds.end()) kind = kinds.insert(kind, {gpus, type});
      kind->classes.push_back(&nodes);
      kind->devices += gpus.device_count() * std::ssize(nodes.hosts);
    }
  }
  return kinds;
}

}  // namespace

bool Queue::holds(const NodeClass& nodes) const {
  return std::ranges::count(shares, &nodes, &Share::node_class) > 0;
}

std::int64_t Queue::least(std::string_view resource) const {
  for (const auto& limit : slurm::read_quotas(name, limits).limits) {
    if (limit.kind == slurm::Limit::Kind::least && limit.resource == resource) return limit.amount;
  }
  return 0;
}

Facts::Facts(const Inventory& described)
    : inventory(described),
      cluster(described.cluster()),
      text(cluster.guide),
      adviser(described),
      title(text.title.empty() ? cluster.name : text.title),
      settings(adviser.controller().settings),
      qos(slurm::qos_records(cluster)),
      shares(present(inventory.shares())),
      classes(classes_of(shares)),
      queues(queues_of(*this)),
      gpus(gpu_kinds_of(*this)) {}

const Queue* Facts::default_queue() const {
  const auto found = std::ranges::find_if(queues, &Queue::is_default);
  return found == queues.end() ? nullptr : &*found;
}

std::vector<std::string> Facts::queues_with(const std::vector<const NodeClass*>& wanted) const {
  std::vector<std::string> names;
  for (const auto& queue : queues) {
    if (std::ranges::any_of(wanted, [&](const NodeClass* nodes) { return queue.holds(*nodes); }))
      names.push_back(queue.name);
  }
  return names;
}

std::vector<std::string> Facts::queues_with(const GpuKind& kind) const {
  auto names = queues_with(kind.classes);
  std::erase_if(names, [&](const auto& name) { return !find_named(queues, name)->gives_gpus; });
  return names;
}

bool Facts::enforces(std::string_view rule) const { return adviser.controller().enforces(rule); }

bool Facts::lacks_the_qos() const {
  const auto is_bare = [](const Qos& each) {
    return each.description.empty() && !each.priority && each.max_time.is_unlimited() &&
           !each.limits.any() && !each.usage_factor && each.preempted_by.empty() &&
           each.settings.empty();
  };
  const auto has_limits = [](const Partition& each) { return slurm::limits_of(each).any(); };
  return may_lack_records(cluster) && std::ranges::all_of(cluster.qos, is_bare) &&
         std::ranges::none_of(cluster.partitions, has_limits);
}

bool Facts::lacks_the_accounts() const {
  const auto is_bare = [&](const Account& each) {
    return each.description.empty() && slurm::association_settings(cluster, each).empty();
  };
  return may_lack_records(cluster) && cluster.users.empty() &&
         std::ranges::all_of(cluster.accounts, is_bare);
}

bool Facts::preempts_by(std::string_view plugin) const {
  return text::lower(value_of(settings, "PreemptType").value_or("")).ends_with(plugin);
}

bool Facts::books_memory() const { return slurm::books_memory(cluster.slurm); }

bool Facts::has_smt() const {
  return std::ranges::any_of(classes, [](const NodeClass& n) { return n.cpus_per_core() > 1; });
}

bool Facts::confines_cores() const {
  const auto plugins = text::lower(value_of(settings, "TaskPlugin").value_or(""));
  return plugins.find("affinity") != std::string::npos ||
         (plugins.find("cgroup") != std::string::npos &&
          has_option(cluster.slurm.cgroup_settings, "ConstrainCores", "yes"));
}

Architecture Facts::main_architecture() const {
  std::map<Architecture, std::size_t> counts{{Architecture::x86_64, 0}};
  for (const NodeClass& nodes : classes) counts[nodes.cpu.family()] += nodes.hosts.size();
  return std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
}

std::optional<PreemptMode> Facts::preempted(const Qos& victim) const {
  if (victim.preempted_by.empty() || !preempts_by("qos")) return std::nullopt;
  return preempt_mode_in(find_named(qos, victim.name)->settings, settings);
}

std::optional<Link> Facts::link(const HostGroup& hosts, const Network& network) const {
  for (const auto& each : connections_of(cluster, hosts)) {
    if (each.network == &network) return Link{network.name, each.cables, each.speed};
  }
  return std::nullopt;
}

std::vector<std::string> Facts::login_addresses() const {
  const auto& login = cluster.roles.login;
  auto addresses = login.alias.empty() ? login.hosts : std::vector{login.alias};
  for (auto& address : addresses) {
    if (!cluster.domain.empty() && address.find('.') == std::string::npos)
      address += "." + cluster.domain;
  }
  return addresses;
}

std::optional<std::int64_t> number_in(const Settings& settings, std::string_view key) {
  return text::whole_number(value_of(settings, key).value_or(""));
}

std::optional<Duration> time_in(const Settings& settings, std::string_view key) {
  const auto minutes = slurm::read_minutes(value_of(settings, key).value_or(""));
  return minutes ? std::optional(slurm::duration_of(*minutes)) : std::nullopt;
}

bool has_known_memory(const NodeClass& nodes) { return nodes.memory > unstated_memory; }

bool has_known_layout(const NodeClass& nodes) { return nodes.cpu.cores > 1 || nodes.smt; }

bool is_in_service(const NodeClass& nodes) {
  const auto state = text::lower(value_of(nodes.settings, "State").value_or("unknown"));
  return contains({"unknown", "idle", "cloud"}, state);
}

int job_cores(const NodeClass& nodes) { return nodes.job_cpus() / nodes.cpus_per_core(); }

int threads_per_rank(const NodeClass& nodes) {
  const auto& cpu = nodes.cpu;
  const int domain =
      has_known_layout(nodes) ? std::max(1, cpu.cores / nodes.numa_per_socket) : nodes.cores();
  const int near = cpu.cores_per_l3 > 0 ? std::min(cpu.cores_per_l3, domain) : domain;
  int threads = std::min(near, 8);
  while (near % threads != 0) --threads;
  return threads;
}

bool has_direct_links(const Gpus& gpus) {
  return !gpus.link.empty() && !gpus.link.ends_with("bridge");
}

std::int64_t installed_mib(const std::vector<Share>& shares) {
  std::int64_t sum = 0;
  for (const auto& [nodes, count] : shares) {
    if (nodes->installed_memory.count == 0) return 0;
    sum += nodes->installed_memory.mib() * count;
  }
  return sum;
}

}  // namespace cw::guide
