#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "lab/inside.h"
#include "node/health.h"
#include "node/inspect.h"
#include "spec/limits.h"
#include "spec/spec.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

using node::Action;
using text::Colour;

struct HealthOptions : Arguments {
  std::string node;
  std::string root;
  std::vector<std::string> digested_files;
  bool survey = false;
  bool dry_run = false;
  bool real_hardware = false;

  [[nodiscard]] node::InspectOptions inspection() const {
    return {.root = root.empty() ? "/" : root,
            .in_lab = root.empty() && !real_hardware && lab::is_inside(),
            .digested_files = digested_files};
  }
};

bool is_slurmds_call() { return os::variable("SLURMD_NODENAME") && !os::variable("SLURM_JOB_ID"); }

/// slurmd tells its health check the node's name, which need not be the host's.
Result<std::string> node_name(const HealthOptions& options) {
  if (!options.node.empty()) return options.node;
  if (const auto name = os::variable("SLURMD_NODENAME"); name && options.root.empty()) return *name;
  return os::read_file(options.inspection().root / "proc/sys/kernel/hostname")
      .map([](const std::string& host) { return host.substr(0, host.find_first_of(".\n")); });
}

Result<node::Expectation> rendered_expectation(const os::Path& root) {
  const auto path = root / os::Path(node::expectation_path).relative_path();
  const auto content = os::read_file(path, spec::limits::file_bytes);
  if (!content) {
    return failure("{}; install the node's rendered files, or name the cluster file",
                   content.error().message);
  }
  return node::read_expectation(*content).map_error([&](const Error& error) {
    return Error{fmt::format("{}: {}", path.string(), error.message)};
  });
}

/// The file is only read: a mistake elsewhere in the design says nothing of this node.
Result<node::Expectation> stated_expectation(const std::string& file, const std::string& name) {
  const auto source = os::read_file(file, spec::limits::file_bytes);
  CW_TRY(source);
  const spec::Spec spec(*source);
  if (!spec.cluster || spec.diagnostics.has_errors())
    return failure("{} has errors; see 'clusterwright check'", text::printable(file));
  for (const auto& nodes : spec.cluster->nodes) {
    if (contains(nodes.hosts, name)) return node::expectation_of(*spec.cluster, nodes);
  }
  return failure("{} has no node {}; say which this is with --node", text::printable(file),
                 text::quote(name));
}

struct Checkup {
  std::string node;
  std::string node_class;
  bool in_lab = false;
  std::vector<node::Mismatch> mismatches;
  std::string reason;
};

void print_checkup(const Checkup& checkup) {
  const auto paint = result_painter();
  for (const auto& mismatch : checkup.mismatches) {
    print(fmt::format(
        "{} {}\n", mismatch.drains ? paint(Colour::red, "fault:") : paint(Colour::yellow, "note:"),
        text::printable(mismatch.message)));
  }
  print(fmt::format("{} {} the class {}{}\n", text::printable(checkup.node),
                    checkup.reason.empty() ? "is fit for" : "does not match", checkup.node_class,
                    checkup.in_lab ? " (in a lab, only mounts are compared)" : ""));
}

void print_action(Action action) {
  if (action == Action::drain) print("drained it\n");
  if (action == Action::resume) print("resumed it\n");
  if (action == Action::leave) print("left it out of service, which is not this check's doing\n");
}

Json json_of(const Checkup& checkup, Action action) {
  auto mismatches = Json::array();
  for (const auto& [aspect, message, drains] : checkup.mismatches)
    mismatches.push_back({{"aspect", name_of(aspect)}, {"message", message}, {"drains", drains}});
  return {{"node", checkup.node},     {"class", checkup.node_class},
          {"in_lab", checkup.in_lab}, {"healthy", checkup.reason.empty()},
          {"mismatches", mismatches}, {"reason", checkup.reason},
          {"action", name_of(action)}};
}

Result<Checkup> examine(const HealthOptions& options) {
  const auto name = node_name(options);
  CW_TRY(name);
  const auto expected = options.spec.empty() ? rendered_expectation(options.inspection().root)
                                             : stated_expectation(options.spec, *name);
  CW_TRY(expected);
  auto inspection = options.inspection();
  inspection.asks_gpu_tool = !expected->gpus.empty() && !inspection.in_lab;
  std::ranges::transform(expected->mounts, std::back_inserter(inspection.tried_mounts.emplace()),
                         &node::Expectation::Mount::path);
  const auto found = node::inspect(inspection);
  CW_TRY(found);
  const auto mismatches = node::compare(*found, *expected);
  return Checkup{*name, expected->node_class, found->in_lab, mismatches,
                 node::reason_for(mismatches)};
}

Result<Exit> run_health(const HealthOptions& options) {
  if (options.survey) {
    return node::inspect(options.inspection()).map([](const node::Survey& survey) {
      print(node::write_survey(survey));
      return Exit::well;
    });
  }
  const auto checkup = examine(options);
  CW_TRY(checkup);
  if (!options.json) print_checkup(*checkup);

  const bool only_looks = options.dry_run || !options.root.empty();
  const auto tell = is_slurmds_call() ? node::tell_slurm_sparingly : node::tell_slurm;
  const auto action = only_looks ? Action::none : tell(checkup->node, checkup->reason);
  if (!action) {
    decline(action.error().message + "; --dry-run leaves Slurm alone", options,
            json_of(*checkup, Action::none));
    return Exit::could_not;
  }
  if (options.json) {
    print_json(json_of(*checkup, *action));
  } else {
    print_action(*action);
  }
  return checkup->reason.empty() ? Exit::well : Exit::wrong;
}

}  // namespace

void declare_node_health(Command parent) {
  auto [command, options] = parent.add(
      "health", run_health, "Drain this node if it does not match the file, or resume it",
      "node health --dry-run");
  const auto spec =
      command.option("SPEC", options.spec, "The cluster file [the node's rendered node.json]");
  command.option("--node", options.node, "This node's name in Slurm [its host name]").type("NAME");
  command.flag("--dry-run,--plan", options.dry_run, "Only compare; ask and tell Slurm nothing");
  const auto survey =
      command.flag("--survey", options.survey, "Only print what the node has, as JSON")
          .excludes(spec);
  command.option("--digest", options.digested_files, "Add this file's digest to the survey")
      .type("FILE")
      .repeated()
      .needs(survey);
  command.option("--root", options.root, "Examine a copy of a node's /proc and /sys; a dry run")
      .type("DIR");
  command.flag("--real-hardware", options.real_hardware,
               "In a lab, compare the hardware of the machine under it");
}

}  // namespace cw::cli
