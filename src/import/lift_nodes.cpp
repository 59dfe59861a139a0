// NodeName lines and gres.conf to node classes.
#include <deque>
#include <map>
#include <set>
#include <span>
#include <unordered_map>

#include "hostlist/hostlist.h"
#include "import/lift.h"
#include "import/node_shape.h"
#include "slurm/conf/derive.h"
#include "slurm/mechanism.h"
#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::import {
namespace {

using Names = std::vector<std::string>;
using slurm::per_host_keys;

/// The places of the keys in `per_host_keys`.
enum PerHost : std::uint8_t { host_name, address, broadcast_address, port };

struct Host {
  std::string name;
  std::size_t shape = 0;
  int weight = 1;
  std::array<std::string, per_host_keys.size()> own;  ///< Empty where none is given.
  std::vector<std::size_t> records;
};

/// Keeps one of each value, so that hosts can be compared by index.
template <class T>
class Pool {
 public:
  std::size_t add(const std::string& signature, T value) {
    const auto [entry, is_new] = indexes_.emplace(signature, values_.size());
    if (is_new) values_.push_back(std::move(value));
    return entry->second;
  }

  const T& operator[](std::size_t index) const { return values_[index]; }

 private:
  std::unordered_map<std::string, std::size_t> indexes_;
  std::deque<T> values_;
};

bool has_resource(const NodeClass& nodes, const std::string& name) {
  if (name == "gpu" && nodes.gpus.count > 0) return true;
  const auto items = text::words(value_of(nodes.settings, "Gres").value_or(""), ",");
  return std::ranges::any_of(
      items, [&](const std::string& item) { return item.substr(0, item.find(':')) == name; });
}

class Census {
 public:
  explicit Census(Notes& notes) : notes_(&notes) {}

  void add_nodes(const Settings& settings) {
    Remainder line(settings);
    const auto names = expanded(line.take("NodeName").value_or(""));
    const auto first = hosts_.size();
    const int weight = line.take_number("Weight", 1, 1'000'000'000).value_or(1);
    for (const auto& name : names) hosts_.push_back({.name = name, .weight = weight});
    const auto added = std::span(hosts_).subspan(first);
    for (std::size_t key = 0; key < per_host_keys.size(); ++key) deal_out(line, key, added);

    auto shape = shape_of(std::move(line));
    const auto signature = slurm::write_line(slurm::node_line(shape, "").settings()) +
                           std::to_string(shape.stated_cpus.value_or(0));
    const auto index = shapes_.add(signature, std::move(shape));
    for (auto& host : added) host.shape = index;
  }

  /// Gives each record to its hosts, and returns those that have none.
  std::vector<Settings> add_gres(const std::vector<Settings>& lines) {
    std::unordered_map<std::string_view, Host*> by_name;
    for (auto& host : hosts_) by_name.emplace(host.name, &host);
    const bool detects = std::ranges::any_of(lines, slurm::autodetects);
    std::vector<Settings> strays;
    for (auto record : lines) {
      if (notes_->has_error()) break;
      const auto range = value_of(record, "NodeName");
      std::erase_if(record, [](const Setting& setting) { return setting.key == "NodeName"; });
      if (record.size() == 1 && has_option(record, "AutoDetect", "off") && (!detects || !range))
        continue;
      const auto index = records_.add(slurm::write_line(record), record);
      if (!range) {
        if (!give_to_owners(index)) strays.push_back(record);
      } else if (const auto unknown = give_to(*range, index, by_name); !unknown.empty()) {
        record.insert(record.begin(), {"NodeName", hostlist::fold(unknown)});
        strays.push_back(std::move(record));
      }
    }
    return strays;
  }

  /// In the order of their first hosts.
  [[nodiscard]] std::vector<NodeClass> classes() {
    if (!std::ranges::is_sorted(hosts_, hostlist::precedes, &Host::name))
      std::ranges::stable_sort(hosts_, hostlist::precedes, &Host::name);
    std::map<std::tuple<std::size_t, bool, bool>, Members> alike;
    for (const auto& host : hosts_) {
      alike[{host.shape, host.own[broadcast_address].empty(), host.own[port].empty()}].push_back(
          &host);
    }
    std::vector<Members> groups;
    for (const auto& [kind, members] : alike)
      std::ranges::move(by_weight(members), std::back_inserter(groups));
    std::ranges::sort(groups);
    std::vector<NodeClass> result;
    result.reserve(groups.size());
    for (const auto& members : groups) result.push_back(class_of(members));
    return result;
  }

 private:
  using Members = std::vector<const Host*>;

  /// A malformed range stays as it is written, for `check` to explain.
  Names expanded(const std::string& range) {
    auto names = hostlist::expand(range);
    if (names) return std::move(*names);
    const auto& [code, message, fix] = names.error();
    if (code.name() == "over-limit") {
      notes_->add("unreadable-input", {}, message, fix);
      return {};
    }
    notes_->add("not-imported", {}, message + ", so that NodeName is copied as it stands", fix);
    return {range};
  }

  /// A list that is too short is left on the line, for `check` to explain.
  static void deal_out(Remainder& line, std::size_t index, std::span<Host> hosts) {
    const std::string key = per_host_keys.at(index);
    const auto list = line.peek(key);
    if (!list) return;
    auto values = slurm::per_host_values({key, *list});
    if (values.size() == 1) values.resize(hosts.size(), std::string(values.front()));
    if (values.size() < hosts.size()) return;
    for (std::size_t i = 0; i < hosts.size(); ++i) hosts[i].own.at(index) = values[i];
    line.take(key);
  }

  /// A record with no NodeName is each node's own, and is meant for those that have its resource.
  bool give_to_owners(std::size_t record) {
    const auto name = value_of(records_[record], "Name").value_or("gpu");
    bool given = false;
    for (auto& host : hosts_) {
      if (!has_resource(shapes_[host.shape], name)) continue;
      host.records.push_back(record);
      given = true;
    }
    return given;
  }

  /// Returns the names in `range` that are no node's.
  Names give_to(const std::string& range, std::size_t record,
                const std::unordered_map<std::string_view, Host*>& by_name) {
    auto names = expanded(range);
    std::erase_if(names, [&](const std::string& name) {
      const auto found = by_name.find(name);
      if (found != by_name.end()) found->second->records.push_back(record);
      return found != by_name.end();
    });
    return names;
  }

  /// Nodes of different weights are different classes, unless the weights only put them in order.
  static std::vector<Members> by_weight(const Members& members) {
    std::map<int, Members> weights;
    for (const auto* host : members) weights[host->weight].push_back(host);
    if (members.size() > 2 && weights.size() == members.size()) return {members};
    std::vector<Members> groups;
    groups.reserve(weights.size());
    for (auto& [weight, group] : weights) groups.push_back(std::move(group));
    return groups;
  }

  [[nodiscard]] NodeClass class_of(const Members& members) const {
    const auto& first = *members.front();
    auto nodes = shapes_[first.shape];
    for (const auto* host : members) nodes.hosts.push_back(host->name);
    if (first.weight != members.back()->weight) {
      for (const auto* host : members) nodes.host_weights.push_back(host->weight);
    } else if (first.weight != 1) {
      nodes.weight = first.weight;
    }
    gather_lists(members, nodes);
    give_gres_records(nodes, records_of(members));
    return nodes;
  }

  /// Where the hosts' records differ, each says which hosts it is for.
  [[nodiscard]] std::vector<Settings> records_of(const Members& members) const {
    std::map<std::vector<std::size_t>, std::size_t> group_of;
    std::vector<std::pair<const Host*, Names>> groups;
    for (const auto* host : members) {
      const auto [entry, is_new] = group_of.emplace(host->records, groups.size());
      if (is_new) groups.emplace_back(host, Names{});
      groups[entry->second].second.push_back(host->name);
    }
    std::vector<Settings> records;
    for (const auto& [first, hosts] : groups) {
      for (const auto index : first->records) {
        auto& record = records.emplace_back(records_[index]);
        if (groups.size() > 1) record.insert(record.begin(), {"NodeName", hostlist::fold(hosts)});
      }
    }
    return records;
  }

  /// A host name defaults to the node's name, and an address to the host name.
  static void gather_lists(const Members& members, NodeClass& nodes) {
    auto defaults = nodes.hosts;
    for (std::size_t key = 0; key < per_host_keys.size(); ++key) {
      Names values;
      for (std::size_t i = 0; i < members.size(); ++i) {
        const auto& own = members[i]->own.at(key);
        values.push_back(own.empty() ? defaults[i] : own);
      }
      if (values == defaults) continue;
      const bool shared = std::ranges::count(values, values.front()) == std::ssize(values);
      nodes.settings.push_back(
          {per_host_keys.at(key), shared ? values.front() : hostlist::fold(values)});
      if (key == host_name) defaults = std::move(values);
    }
  }

  Notes* notes_;
  std::vector<Host> hosts_;
  Pool<NodeClass> shapes_;
  Pool<Settings> records_;
};

void mention_assumed_devices(const Site& site, const Cluster& cluster, Notes& notes) {
  if (!site.gres.empty() || !slurm::has_gpus(cluster)) return;
  notes.add("import-assumption", {},
            "there is no gres.conf, so the GPUs are taken to be /dev/nvidia0 and up",
            "put gres.conf beside slurm.conf or give it as an argument, and import again");
}

}  // namespace

void lift_nodes(const Site& site, Cluster& cluster, Notes& notes) {
  Census census(notes);
  for (const auto& line : site.nodes) census.add_nodes(line);
  cluster.slurm.gres = census.add_gres(site.gres);
  cluster.nodes = census.classes();
  mention_assumed_devices(site, cluster, notes);
}

}  // namespace cw::import
