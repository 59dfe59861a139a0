#include "slurm/request/controller.h"

#include <cmath>
#include <set>

#include "hostlist/hostlist.h"
#include "slurm/conf/derive.h"
#include "slurm/mechanism.h"
#include "slurm/request/switches.h"
#include "text/text.h"
#include "units/quantity.h"

namespace cw::slurm {
namespace {

/// The settings of one line or file, read by type.
class Line {
 public:
  explicit Line(const Settings& settings) : settings_(&settings) {}

  [[nodiscard]] std::string text(std::string_view key) const {
    return value_of(*settings_, key).value_or("");
  }
  [[nodiscard]] std::string word(std::string_view key) const { return text::lower(text(key)); }
  [[nodiscard]] bool yes(std::string_view key) const {
    return contains({"yes", "true", "1"}, word(key));
  }

  [[nodiscard]] Count count(std::string_view key, Count otherwise) const {
    return read_scaled(text(key)).value_or(otherwise);
  }

  /// "ALL" is no restriction, and so an empty list.
  [[nodiscard]] std::vector<std::string> names(std::string_view key) const {
    return word(key) == "all" ? std::vector<std::string>() : text::words(word(key), ",");
  }

  [[nodiscard]] std::optional<Memory> memory(const std::string& prefix) const {
    if (const auto mib = count(prefix + "MemPerNode", 0); mib > 0) return Memory{mib};
    if (const auto mib = count(prefix + "MemPerCPU", 0); mib > 0) return Memory{mib, true};
    return std::nullopt;
  }

 private:
  const Settings* settings_;
};

/// "gpu:a100:4,mps:400,bandwidth:lustre:no_consume:4G".
std::vector<NodeGres> node_gres(std::string_view list) {
  std::vector<NodeGres> all;
  for (const auto& item : text::words(list, ",")) {
    auto fields = text::split(item.substr(0, item.find('(')), ':');
    std::erase(fields, "no_consume");
    if (fields.empty()) continue;
    const auto count = fields.size() > 1 ? read_scaled(fields.back()) : std::nullopt;
    if (count) fields.pop_back();
    all.push_back({fields.front(), fields.size() > 1 ? fields[1] : "", count.value_or(1)});
  }
  return all;
}

/// A node line without a type takes the types of its records in gres.conf.
void add_types(std::vector<NodeGres>& gres, const NodeClass& nodes) {
  std::vector<NodeGres> typed;
  for (const auto& record : nodes.gres) {
    const Line line(record);
    const auto* declared = find_named(gres, line.text("Name"));
    if (declared == nullptr || !declared->type.empty() || line.text("Type").empty()) continue;
    typed.push_back({declared->name, line.text("Type"),
                     line.count("Count", std::max<Count>(std::ssize(device_files(record)), 1))});
  }
  std::erase_if(gres,
                [&](const NodeGres& each) { return find_named(typed, each.name) != nullptr; });
  gres.insert(gres.end(), typed.begin(), typed.end());
}

/// The cores that hold the CPUs of a list such as "0,2-5".
Count cores_in(const std::string& cpu_list, Count cpus_per_core) {
  std::set<Count> cores;
  for (const auto& range : text::words(cpu_list, ",")) {
    const auto ends = text::split(range, '-');
    const auto last = std::min<Count>(text::whole_number(ends.back()).value_or(-1), 65535);
    for (auto cpu = text::whole_number(ends.front()).value_or(0); cpu <= last; ++cpu)
      cores.insert(cpu / cpus_per_core);
  }
  return std::ssize(cores);
}

NodeType node_type(const NodeClass& nodes, const Settings& settings) {
  const Line line(settings);
  const auto positive = [&](std::string_view key, Count otherwise) {
    return std::clamp<Count>(line.count(key, otherwise), 1, 65535);
  };
  NodeType type{.source = &nodes};
  type.cores_per_socket = positive("CoresPerSocket", nodes.cpu.cores);
  type.threads = positive("ThreadsPerCore", nodes.threads_per_core());
  type.sockets = std::max(nodes.cpu.sockets, 1);
  type.cpus = positive("CPUs", type.sockets * type.cores_per_socket * type.threads);
  type.reserved_cores =
      line.count("CoreSpecCount", cores_in(line.text("CpuSpecList"), type.cpus_per_core()));
  type.memory = line.count("RealMemory", 1);
  type.reserved_memory = line.count("MemSpecLimit", 0);
  type.disk = line.count("TmpDisk", 0);

  type.features = text::words(line.text("Features") + "," + line.text("Feature"), ",");
  type.gres = node_gres(line.text("Gres"));
  add_types(type.gres, nodes);
  type.in_service = !contains({"down", "drain", "fail", "future"}, line.word("State"));
  return type;
}

Selection selection_of(const SlurmSetup& slurm, const Settings& general,
                       const Settings& partition) {
  using Unit = Selection::Unit;
  const bool by_node = selects_whole_nodes(slurm);
  const auto shared = Line(general).word("SelectTypeParameters");
  Selection selection{
      .books_memory = books_memory(slurm, partition),
      .one_task_per_core = contains(options_of(shared), "cr_one_task_per_core"),
      .counts_gpus_by_job = !by_node && !Line(general).word("SelectType").ends_with("cons_res")};
  for (const auto& option :
       options_of(shared + "," + Line(partition).word("SelectTypeParameters"))) {
    const auto unit = text::replace_all(option, "_memory", "");
    if (unit == "cr" || unit == "cr_cpu") selection.unit = Unit::cpu;
    if (unit == "cr_core") selection.unit = Unit::core;
    if (unit == "cr_socket") selection.unit = Unit::socket;
  }
  if (by_node) selection.unit = Unit::node;
  return selection;
}

/// "CPU=1,Mem=0.25G,GRES/gpu=8". A unit after a weight says what one memory weight is for.
std::map<std::string, double> billing_weights(const std::string& list) {
  std::map<std::string, double> weights;
  for (const auto& item : text::words(list, ",")) {
    const auto sides = text::split(item, '=');
    auto number = sides.back();
    const auto power =
        number.empty() ? std::string_view::npos : std::string_view("kmgtp").find(number.back());
    double per = 1;
    if (power != std::string_view::npos) {
      per = std::pow(1024.0, static_cast<double>(power) + (sides.front() == "mem" ? -1 : 1));
      number.pop_back();
    }
    weights[sides.front()] = parse_number("0" + number).value_or(0) / per;
  }
  return weights;
}

void read_sizes(Queue& queue, const Line& line, const Line& general) {
  queue.max_time = read_minutes(line.text("MaxTime")).value_or(unlimited);
  queue.default_time = read_minutes(line.text("DefaultTime"));
  queue.min_nodes = line.count("MinNodes", 0);
  queue.max_nodes = line.count("MaxNodes", unlimited);
  queue.max_cpus_per_node = line.count("MaxCPUsPerNode", unlimited);
  queue.default_memory = line.memory("Def").value_or(general.memory("Def").value_or(Memory{}));
  queue.max_memory = line.memory("Max") ? line.memory("Max") : general.memory("Max");
  queue.cpus_per_gpu = line.count("DefCpuPerGPU", general.count("DefCpuPerGPU", 0));
  queue.memory_per_gpu = line.count("DefMemPerGPU", general.count("DefMemPerGPU", 0));
  queue.exclusive = line.word("OverSubscribe") == "exclusive" ||
                    line.word("Shared") == "exclusive" || line.word("Exclusive") == "node";
}

void read_policy(Queue& queue, const Line& line, const Line& general) {
  queue.access = {line.names("AllowAccounts"), text::words(line.word("DenyAccounts"), ","),
                  line.names("AllowGroups"), line.names("AllowQos"), line.names("DenyQos")};
  queue.qos = line.word("QOS");
  queue.restricted = line.yes("RootOnly") || line.yes("ReqResv");
  queue.hidden = line.yes("Hidden");
  const auto state = line.word("State");
  queue.accepts = state != "drain" && state != "inactive";
  queue.schedules = state != "down" && state != "inactive";
  queue.alternate = line.text("Alternate");
  queue.tier = line.count("PriorityTier", line.count("Priority", 1));
  queue.priority = line.count("PriorityJobFactor", line.count("Priority", 1));
  const auto mode =
      line.word("PreemptMode").empty() ? general.word("PreemptMode") : line.word("PreemptMode");
  queue.preemptible =
      general.word("PreemptType").ends_with("partition_prio") && !mode.empty() && mode != "off";
  queue.billing = billing_weights(line.word("TRESBillingWeights"));
}

/// "n9" before "n10".
bool naturally_before(const Host& left, const Host& right) {
  auto a = left.name;
  auto b = right.name;
  const auto take = [](std::string_view& name) {
    const auto* end = std::ranges::find_if_not(name, text::is_digit);
    const auto run = name.substr(0, std::max<std::size_t>(end - name.begin(), 1));
    name.remove_prefix(run.size());
    return run;
  };
  while (!a.empty() && !b.empty()) {
    const auto x = take(a);
    const auto y = take(b);
    const bool numbers = text::is_digit(x[0]) && text::is_digit(y[0]) && x[0] != '0' && y[0] != '0';
    if (x != y) return numbers && x.size() != y.size() ? x.size() < y.size() : x < y;
  }
  return a.size() < b.size();
}

/// The hosts of DownNodes lines get a twin of their type that is out of service.
void take_out_down_nodes(Controller& controller) {
  std::map<const NodeType*, const NodeType*> twins;
  for (const auto& settings : controller.cluster().slurm.lines) {
    const auto names = hostlist::expand(Line(settings).text("DownNodes"));
    if (!names || Line(settings).word("State") == "unknown") continue;
    for (const auto& name : *names) {
      const auto* host = controller.host(name);
      if (host == nullptr || !host->type->in_service) continue;
      auto& twin = twins[host->type];
      if (twin == nullptr) {
        controller.types.emplace_back(*host->type).in_service = false;
        twin = &controller.types.back();
      }
      controller.hosts[host - controller.hosts.data()].type = twin;
    }
  }
}

}  // namespace

Count NodeType::gres_count(std::string_view name, std::string_view type) const {
  Count count = 0;
  for (const auto& each : gres) {
    if (each.name == name && (type.empty() || each.type == type)) count += each.count;
  }
  return count;
}

Controller::Controller(const Inventory& source)
    : inventory(&source),
      version(inventory->cluster().slurm.version),
      directory(inventory->cluster()),
      settings(general_settings(*inventory).settings()) {
  const Line general(settings);
  const auto enforce = general.word("EnforcePartLimits");
  if (enforce == "any") partition_limits = Enforce::any;
  if (enforce == "all" || general.yes("EnforcePartLimits")) partition_limits = Enforce::all;

  const auto scratch = scratch_path(cluster());
  types.reserve(2 * cluster().nodes.size());  // Hosts point into it, and each may get a twin.
  for (const auto& nodes : cluster().nodes) {
    const auto line = node_line(nodes, scratch);
    const auto& type = types.emplace_back(node_type(nodes, line.settings()));
    const auto weight = Line(line.settings()).count("Weight", 1);
    for (std::size_t i = 0; i < nodes.hosts.size(); ++i) {
      // A file with errors can list a host twice.
      if (inventory->class_of(nodes.hosts[i]) == &nodes)
        hosts.push_back({nodes.hosts[i], &type,
                         i < nodes.host_weights.size() ? nodes.host_weights[i] : weight});
    }
  }
  std::ranges::sort(hosts, naturally_before);
  take_out_down_nodes(*this);
  wire_hosts(*this);

  const auto lines = partition_lines(*inventory);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto& partition = cluster().partitions[i];
    auto& queue = queues.emplace_back(
        Queue{.source = &partition, .settings = lines[i].settings(), .name = partition.name});
    for (std::size_t host = 0; host < hosts.size(); ++host) {
      if (!inventory->holds(partition, hosts[host].name)) continue;
      queue.hosts.push_back(host);
      queue.cpus += hosts[host].type->cpus;
    }
    queue.selection = selection_of(cluster().slurm, settings, lines[i].settings());
    read_sizes(queue, Line(lines[i].settings()), general);
    read_policy(queue, Line(lines[i].settings()), general);
  }
  for (const auto& record : qos_records(cluster()))
    qos.push_back(read_quotas(record.name, record.settings));
}

const Host* Controller::host(std::string_view name) const {
  const auto found = std::ranges::lower_bound(hosts, Host{name, nullptr}, naturally_before);
  return found != hosts.end() && found->name == name ? &*found : nullptr;
}

const Queue* Controller::default_queue() const {
  const auto found =
      std::ranges::find_if(queues, [](const Queue& each) { return each.source->is_default; });
  return found == queues.end() ? nullptr : &*found;
}

std::vector<const Queue*> Controller::preemptors(const Queue& victim) const {
  std::vector<const Queue*> above;
  for (const auto& other : queues) {
    if (victim.preemptible && other.tier > victim.tier &&
        inventory->overlap(*victim.source, *other.source))
      above.push_back(&other);
  }
  return above;
}

bool Controller::enforces(std::string_view what) const {
  const auto levels = options_of(Line(settings).word("AccountingStorageEnforce"));
  const auto any_of = [&](const std::vector<std::string>& names) {
    return std::ranges::find_first_of(levels, names) != levels.end();
  };
  if (!uses_database(settings)) return false;
  if (what == "qos") return any_of({"qos", "all"});
  if (what == "safe") return any_of({"safe", "all"});
  if (what == "limits") return any_of({"limits", "safe", "all", "2"});
  return any_of({"associations", "limits", "qos", "safe", "wckeys", "all", "1", "2"});
}

bool Controller::admits_account(const Queue& queue, const std::string& account) const {
  const auto listed = [&](const std::vector<std::string>& names) {
    if (contains(names, account)) return true;
    return version >= SlurmVersion{23, 2} &&
           std::ranges::any_of(directory.lineage(account),
                               [&](const Account* each) { return contains(names, each->parent); });
  };
  const auto& access = queue.access;
  return access.accounts.empty() ? !listed(access.deny_accounts) : listed(access.accounts);
}

bool Controller::admits_qos(const Queue& queue, const std::string& qos) {
  const auto& access = queue.access;
  return access.qos.empty() ? !contains(access.deny_qos, qos) : contains(access.qos, qos);
}

}  // namespace cw::slurm
