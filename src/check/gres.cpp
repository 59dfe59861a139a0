// Passed-through gres.conf records that would stop slurmd or drain the node.
#include <set>

#include <fmt/core.h>

#include "check/rules.h"
#include "hostlist/hostlist.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

KeyPath record_path(const NodeClass& nodes, const Settings& record) {
  return at(nodes) / "gres" / std::to_string(&record - nodes.gres.data());
}

void check_cores(Review& review, const NodeClass& nodes, const Settings& record) {
  const auto list = value_of(record, "Cores");
  if (!list || nodes.cores() == 0) return;
  const auto where = record_path(nodes, record) / "Cores";
  const auto numbers =
      hostlist::expand(list->starts_with('[') ? *list : "[" + *list + "]", 1 << 16);
  std::set<std::int64_t> cores;
  for (const auto& number : numbers.value_or(std::vector<std::string>{}))
    cores.insert(text::whole_number(number).value_or(-1));

  const auto whole_socket = [&](std::int64_t core) {
    const auto first = core - (core % nodes.cpu.cores);
    return cores.contains(core == first + nodes.cpu.cores - 1 ? first : core + 1);
  };
  const auto example = fmt::format("the first socket is Cores=0-{}; or leave Cores to AutoDetect",
                                   nodes.cpu.cores - 1);
  if (cores.empty() || *cores.begin() < 0) {
    review.report("bad-gres", where, text::quote(*list) + " is not a list of cores", example);
  } else if (*cores.rbegin() >= nodes.cores()) {
    review.report("bad-gres", where,
                  fmt::format("Cores names {}, and Slurm numbers this node's cores 0 to {}",
                              *cores.rbegin(), nodes.cores() - 1),
                  "use core indexes, not the thread numbers that nvidia-smi prints: " + example);
  } else if (review.cluster.slurm.version >= SlurmVersion{24, 11} &&
             !std::ranges::all_of(cores, whole_socket)) {
    review.report("bad-gres", where,
                  "since 24.11, a node does not register if Cores covers part of a socket",
                  example);
  }
}

/// Slurm gives a node only the resources that its Gres names.
void check_declared(Review& review, const NodeClass& nodes, const Settings& record) {
  const auto name = value_of(record, "Name").value_or("gpu");
  if (name == "gpu" ||
      contains(text::words(value_of(nodes.settings, "Gres").value_or(""), ",:"), name))
    return;
  review.tolerate("bad-gres", record_path(nodes, record) / "Name",
                  fmt::format("the class's Gres does not name {}, so its nodes would have none",
                              text::quote(name)),
                  fmt::format("add 'settings: {{Gres: \"{}:COUNT\"}}' to the class", name));
}

/// Of the records for all the class's hosts, with those whose NodeName is `hosts`.
void check_gpu_records(Review& review, const NodeClass& nodes, const std::string& hosts) {
  const bool detected = std::ranges::any_of(nodes.gres, slurm::autodetects);
  std::vector<const Settings*> bare;
  std::set<std::string> files;
  for (const auto& record : nodes.gres) {
    if (value_of(record, "Name") != "gpu" || value_of(record, "NodeName").value_or(hosts) != hosts)
      continue;
    const auto where = record_path(nodes, record);
    const auto devices = slurm::device_files(record);
    if (devices.empty() && !value_of(record, "MultipleFiles")) bare.push_back(&record);
    if (!devices.empty() && !std::ranges::all_of(devices, [&](const std::string& file) {
          return files.insert(file).second;
        })) {
      review.report("bad-gres", where / "File", "a device file is in two records",
                    "name each file once");
      return;
    }
    const auto type = value_of(record, "Type");
    const auto is_typed_so = [&](const Gpus& gpus) { return type == slurm::gres_type(gpus); };
    // Slurm lets gres.conf give a type to GPUs that slurm.conf only counts.
    const bool only_counted =
        review.cluster.slurm.is_adopted() && slurm::gres_type(nodes.gpus).empty();
    if (nodes.gpus.count > 0 && type && !only_counted &&
        std::ranges::none_of(slurm::gpu_kinds(nodes), is_typed_so)) {
      review.tolerate("bad-gres", where / "Type",
                      fmt::format("the type {} is not the class's {}", text::quote(*type),
                                  text::quote(slurm::gres_type(nodes.gpus))),
                      "make it the same as 'gpus.type', letter case included");
    }
  }

  constexpr auto name_files = "keep AutoDetect alone, or give each record its own File";
  if (bare.size() > 1 + nodes.more_gpus.size()) {
    review.report("bad-gres", record_path(nodes, *bare.back()),
                  fmt::format("{} gpu records have no File, and slurmd stops on such duplicates",
                              bare.size()),
                  name_files);
  } else if (!bare.empty() && !detected) {
    review.tolerate("bad-gres", record_path(nodes, *bare.back()),
                    "a gpu record with no File counts as no GPUs, so the node would drain",
                    name_files);
  } else if (!detected && !files.empty() && std::ssize(files) != nodes.gpu_devices() &&
             (!value_of(nodes.settings, "Gres") || review.cluster.slurm.is_adopted())) {
    review.tolerate("bad-gres", at(nodes) / "gres",
                    fmt::format("the records name {}, and the class has {}",
                                text::count(std::ssize(files), "device file"),
                                text::count(nodes.gpu_devices(), "GPU")),
                    "make the two agree");
  }
}

void check_own_hosts(Review& review, const NodeClass& nodes, const Settings& record) {
  const auto range = value_of(record, "NodeName");
  if (!range || nodes.hosts.empty()) return;
  const auto hosts = hostlist::expand(*range, nodes.hosts.size());
  const auto is_own = [&](const std::string& host) {
    return review.inventory.class_of(host) == &nodes;
  };
  if (hosts && std::ranges::all_of(*hosts, is_own)) return;
  review.report("bad-gres", record_path(nodes, record) / "NodeName",
                text::quote(*range) + " is not among the class's hosts",
                "correct it, or remove it for a record that is for them all");
}

void check_strays(Review& review) {
  const auto& records = review.cluster.slurm.gres;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const auto hosts = hostlist::expand(value_of(records[i], "NodeName").value_or(""));
    const auto known = [&](const std::string& host) {
      return review.inventory.class_of(host) != nullptr;
    };
    if (!hosts || hosts->empty() || std::ranges::any_of(*hosts, known) ||
        value_of(review.cluster.slurm.settings, "MaxNodeCount"))
      continue;
    review.report("no-effect", {"slurm", "gres", std::to_string(i), "NodeName"},
                  "no node class has " + text::quote(hostlist::fold(*hosts)),
                  "remove the record, or correct the name");
  }
}

}  // namespace

void check_gres(Review& review) {
  check_strays(review);
  for (const auto& nodes : review.cluster.nodes) {
    std::set<std::string> subsets;
    for (const auto& record : nodes.gres) subsets.insert(value_of(record, "NodeName").value_or(""));
    if (subsets.size() > 1) subsets.erase("");
    for (const auto& hosts : subsets) {
      if (!review.findings.full("bad-gres")) check_gpu_records(review, nodes, hosts);
    }
    for (const auto& record : nodes.gres) {
      check_own_hosts(review, nodes, record);
      check_cores(review, nodes, record);
      check_declared(review, nodes, record);
      if (!value_of(record, "Name") && !value_of(record, "AutoDetect")) {
        review.report("bad-gres", record_path(nodes, record),
                      "the record has neither Name nor AutoDetect",
                      "add 'Name: gpu', for instance");
      }
    }
  }
}

}  // namespace cw::check
