#include "guide/wording.h"

#include <algorithm>
#include <array>

#include "hostlist/hostlist.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::guide {
namespace {

constexpr std::int64_t mib_per_gib = 1024;

std::vector<Markdown> as_code(const std::vector<std::string>& items) {
  std::vector<Markdown> spans;
  spans.reserve(items.size());
  for (const auto& item : items) spans.push_back(code(item));
  return spans;
}

std::string with_maker(std::string_view maker, const std::string& name) {
  if (maker.empty() || text::lower(name).find(text::lower(maker)) != std::string::npos) return name;
  return fmt::format("{} {}", maker, name);
}

/// "the account `a`", "one of the accounts `a` or `b`".
Markdown one_of(std::string_view singular, std::string_view plural,
                const std::vector<std::string>& items) {
  if (items.size() == 1) return markup("the {} {}", singular, code(items.front()));
  return markup("one of the {} {}", plural, listed(items));
}

}  // namespace

std::string exact_size(std::int64_t mib) {
  return mib % mib_per_gib == 0 ? text::grouped(mib / mib_per_gib) + " GiB"
                                : text::grouped(mib) + " MiB";
}

std::string rough_size(std::int64_t mib) {
  if (mib < mib_per_gib) return mib > 0 ? exact_size(mib) : "";
  const auto gib = static_cast<double>(mib) / mib_per_gib;
  if (gib < 100) return fmt::format("{:.3g} GiB", gib);
  if (gib < 10'000) return text::grouped(mib / mib_per_gib) + " GiB";
  return fmt::format("{:.1f} TiB", gib / 1024);
}

std::string part_size(Bytes size) {
  constexpr std::int64_t terabyte = 1'000'000'000'000;
  if (size.count > terabyte && size.count % terabyte != 0 && size.count % (terabyte / 100) == 0)
    return fmt::format("{:g} TB", static_cast<double>(size.count) / terabyte);
  return size.count > 0 ? to_string(size) : "";
}

std::string byte_rate(DataRate rate) {
  const double gigabytes = rate.bits_per_second / 8e9;
  if (gigabytes <= 0) return "";
  return gigabytes < 1000 ? fmt::format("{:.4g} GB/s", gigabytes)
                          : fmt::format("{:.3g} TB/s", gigabytes / 1000);
}

std::string cabling(const Link& link) {
  if (link.speed == DataRate{}) return "";
  return (link.count > 1 ? fmt::format("{} × ", link.count) : "") + to_string(link.speed);
}

std::string spoken(Duration time) {
  if (time.is_unlimited()) return "no limit";
  constexpr auto units = std::to_array<std::pair<std::int64_t, const char*>>(
      {{86'400, "day"}, {3600, "hour"}, {60, "minute"}, {1, "second"}});
  std::vector<std::string> terms;
  for (auto left = time.seconds; const auto& [seconds, unit] : units) {
    if (left >= seconds) terms.push_back(text::count(left / seconds, unit));
    left %= seconds;
  }
  return terms.empty() ? "no time" : text::join(terms, " ");
}

std::string spoken(const Promise& promise) {
  std::vector parts{text::count(promise.cpus, "CPU")};
  if (promise.memory_mib) parts.push_back(exact_size(*promise.memory_mib) + " of memory");
  if (promise.gpus > 0) parts.push_back(text::count(promise.gpus, "GPU"));
  return fmt::format(
      "{} on {}, {}", text::series(parts), text::count(promise.nodes, "node"),
      promise.time.is_unlimited() ? "with no time limit" : "for up to " + spoken(promise.time));
}

std::string_view spoken(PreemptMode mode) {
  if (mode == PreemptMode::requeue) return "requeued";
  return mode == PreemptMode::cancel ? "cancelled" : "suspended";
}

std::string_view spoken(NetworkType type) {
  return type == NetworkType::infiniband ? "InfiniBand" : "Ethernet";
}

std::string network_name(const Network& network) {
  const std::string type(spoken(network.type));
  const bool says_no_more =
      contains({"ethernet", "eth", "infiniband", "ib"}, text::lower(network.name));
  return says_no_more ? type : fmt::format("{} ({})", type, network.name);
}

std::string cpu_name(const Processors& cpu) {
  // Arm designs the core, and others make the processor.
  const auto& vendor = cpu.microarchitecture.vendor;
  return cpu.name.empty() ? "" : with_maker(vendor == "Arm" ? "" : vendor, cpu.name);
}

std::string generation(const Processors& cpu) {
  const auto& design = cpu.microarchitecture;
  return design.generation.empty() ? design.name : design.generation;
}

std::string gpu_name(const Gpus& gpus) {
  if (gpus.name.empty()) return gpus.type.empty() ? "GPU" : gpus.type;
  // The vendor has a default, so only a compiler target shows that it is known.
  if (gpus.vendor == GpuVendor::amd) return with_maker("AMD", gpus.name);
  return with_maker(gpus.target.starts_with("sm_") ? "NVIDIA" : "", gpus.name);
}

std::string so_many(std::int64_t count, const Gpus& gpus) {
  if (gpus.name.empty() && gpus.type.empty()) return text::count(count, "GPU");
  return fmt::format("{} × {}", text::grouped(count), gpu_name(gpus));
}

std::string gpus_in(const NodeClass& nodes) {
  std::vector<std::string> kinds;
  for (const auto& gpus : slurm::gpu_kinds(nodes)) kinds.push_back(so_many(gpus.count, gpus));
  return text::join(kinds, ", ");
}

std::string host_range(const std::vector<std::string>& hosts) {
  constexpr std::size_t longest = 72;
  auto range = hostlist::fold(hosts);
  if (range.size() <= longest || hosts.size() < 3) return range;
  return fmt::format("{} … {}", hosts.front(), hosts.back());
}

Markdown names(const std::vector<std::string>& items, std::string_view conjunction) {
  return report::series(as_code(items), conjunction);
}

Markdown listed(const std::vector<std::string>& items) {
  constexpr std::ptrdiff_t most = 12;
  if (std::ssize(items) <= most + 1) return report::join(as_code(items), ", ");
  return markup("{} and {} more", listed({items.begin(), items.begin() + most}),
                std::ssize(items) - most);
}

std::vector<std::string> class_names(const std::vector<const NodeClass*>& classes) {
  std::vector<std::string> found;
  found.reserve(classes.size());
  for (const auto* nodes : classes) found.push_back(nodes->name);
  return found;
}

std::vector<const NodeClass*> classes_in(const std::vector<Share>& shares) {
  std::vector<const NodeClass*> found;
  found.reserve(shares.size());
  for (const auto& share : shares) found.push_back(share.node_class);
  return found;
}

Markdown sentence(std::string_view description) {
  if (description.empty() || description.substr(description.size() - 1).find_first_of(".!?") == 0)
    return description;
  return fmt::format("{}.", description);
}

Markdown support_contact(const Facts& facts) {
  const auto& address = facts.text.support;
  if (address.empty()) return "the cluster's administrators";
  return link(address, address.find("://") == std::string::npos ? "mailto:" + address : address);
}

std::string_view contact_verb(const Facts& facts) {
  const auto& address = facts.text.support;
  if (address.empty()) return "ask";
  return address.find("://") == std::string::npos ? "write to" : "go to";
}

Markdown portal_address(const Facts& facts) {
  const auto& address = facts.text.portal;
  return address.empty() ? names(facts.cluster.roles.portal.hosts, "or") : link(address, address);
}

Markdown preemptors(const Queue& queue) {
  return queue.preempted_by.empty() ? "other partitions" : names(queue.preempted_by);
}

Markdown entry_conditions(const Access& access) {
  std::vector<Markdown> needs;
  if (!access.groups.empty())
    needs.push_back(markup("membership of {}", one_of("Unix group", "Unix groups", access.groups)));
  if (!access.accounts.empty()) needs.push_back(one_of("account", "accounts", access.accounts));
  if (!access.deny_accounts.empty())
    needs.push_back(markup("an account other than {}", names(access.deny_accounts, "or")));
  if (!access.qos.empty()) needs.push_back(one_of("QOS", "QOS", access.qos));
  if (!access.deny_qos.empty())
    needs.push_back(markup("a QOS other than {}", names(access.deny_qos, "or")));
  return report::join(needs, ", and ");
}

void Grouped::add(const std::string& name, Cells cells) {
  if (cells.empty()) return;
  auto group = std::ranges::find(groups_, cells, &Group::cells);
  if (group == groups_.end()) group = groups_.insert(group, {std::move(cells)});
  group->names.push_back(name);
}

std::vector<Cells> Grouped::rows() const {
  std::vector<Cells> rows;
  for (const auto& group : groups_) {
    auto& row = rows.emplace_back(group.cells);
    row.insert(row.begin(), listed(group.names));
  }
  return rows;
}

std::vector<Cells> by_class(const Facts& facts,
                            const std::function<Cells(const NodeClass&)>& cells) {
  Grouped groups;
  for (const NodeClass& nodes : facts.classes) groups.add(nodes.name, cells(nodes));
  return groups.rows();
}

}  // namespace cw::guide
