#include <nlohmann/json.hpp>

#include "accept/lab_checks.h"
#include "cli/lab_vm.h"
#include "lab/launch.h"
#include "lab/registry.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {
namespace {

struct LabArguments : Arguments {
  std::string name;
  std::string from;
  int max_nodes = 0;
  std::string node;
  std::string user;
  std::vector<std::string> words;
  bool require_lab = false;
  bool vm = false;
  bool bare = false;
};

std::optional<lab::vm::VmLab> open_vm_lab(const LabArguments& arguments) {
  return lab::vm::VmLab::open(lab::choose_lab(arguments.name).value_or(""));
}

Result<lab::Lab> open_lab(const LabArguments& arguments) {
  if (open_vm_lab(arguments))
    return failure("that is a lab of virtual machines; 'status SPEC' examines one");
  return lab::choose_lab(arguments.name).and_then(lab::Lab::open);
}

/// The nodes in each state, as sinfo names it.
Result<std::map<std::string, std::string>> node_states(const lab::Lab& running) {
  const auto outcome =
      running.run({}, {"sinfo", "--all", "--noheader", "--format=%T %N"}, Duration{30});
  CW_TRY(outcome);
  if (!outcome->ok())
    return failure("the lab's controller does not answer: {}", outcome->complaint());
  std::map<std::string, std::string> states;
  for (const auto& line : text::words(outcome->out, "\n")) {
    if (const auto fields = text::words(line); fields.size() == 2) states[fields[0]] = fields[1];
  }
  return states;
}

Exit print_status(const lab::Lab& running, const LabArguments& arguments, bool with_differences) {
  const auto& status = running.status();
  const auto states = node_states(running);
  if (arguments.json) {
    print_json({{"name", status.name},
                {"cluster", status.cluster},
                {"slurm_version", status.slurm_release},
                {"single_user", status.single_user},
                {"login", status.login},
                {"controllers", status.controllers},
                {"nodes", status.nodes},
                {"users", status.users},
                {"node_states", states ? Json(*states) : Json()},
                {"differences", json_of(status.differences)}});
  } else {
    print(fmt::format(
        "Lab {} runs {} on Slurm {}.\n  login       {}\n  controller  {}\n  users       {}\n",
        status.name, status.cluster, status.slurm_release, status.login,
        text::join(status.controllers, ", "), text::series(status.users)));
    for (const auto& [state, nodes] : states.value_or(std::map<std::string, std::string>{}))
      print(fmt::format("  {:<10}  {}\n", state, nodes));
    if (with_differences) print("\nIt differs from the real cluster in these ways:\n");
    for (const auto& [why, changes] :
         with_differences ? status.differences : std::vector<lab::Difference>{}) {
      print(fmt::format("  {}:\n", why));
      for (const auto& line : text::wrap(text::join(changes, "; "), 90))
        print(fmt::format("      {}\n", line));
    }
  }
  if (!states) say_error(states.error().message);
  return states ? Exit::well : Exit::wrong;
}

Result<lab::Plan> plan_lab(const Cluster& cluster, const LabArguments& arguments) {
  const auto installation = lab::find_installation();
  if (!installation) return failure("no lab can run here: {}", installation.error().message);
  lab::PlanOptions options{arguments.name, arguments.max_nodes};
  if (!arguments.from.empty()) {
    auto rendered = os::read_tree(arguments.from);
    CW_TRY(rendered);
    options.rendered = std::move(*rendered);
  }
  return lab::make_plan(cluster, *installation, options);
}

Result<Exit> run_lab_up(const LabArguments& arguments) {
  const auto design = load(arguments);
  CW_TRY(design);
  if (design->sound() == nullptr) return refuse(*design, arguments);
  if (arguments.name.size() > 64 || !text::made_of(arguments.name, "_-."))
    return failure("--name takes up to 64 letters, digits, '_', '-' and '.'");
  if (arguments.vm) {
    constexpr int usual_guests = 2;
    constexpr int most_guests = 32;
    const int nodes =
        arguments.max_nodes == lab::PlanOptions{}.max_nodes ? usual_guests : arguments.max_nodes;
    if (nodes > most_guests) return failure("with --vm, --max-nodes takes up to {}", most_guests);
    return start_vm_lab(*design, arguments, arguments.name, nodes, arguments.bare);
  }
  const auto plan = plan_lab(*design->sound(), arguments);
  CW_TRY(plan);

  auto launch = lab::Launch::begin(*plan);
  CW_TRY(launch);
  const auto progress = timed_progress();
  progress("starting " + plan->summary());
  CW_TRY(launch->await_ready(progress));
  progress(
      "ready; try 'lab exec -- sinfo', and 'lab status' for how it differs from the real cluster");
  const auto running = lab::Lab::open(plan->name);
  CW_TRY(running);
  CW_TRY(launch->detach());
  return print_status(*running, arguments, false);
}

void declare_up(Command lab) {
  auto [command, options] =
      lab.add("up", run_lab_up, "Start a lab, and leave it running", "lab up cluster.yaml");
  command.spec();
  command.option("--name,--lab", options.name, "The lab's name [the cluster's]");
  const auto from =
      command.option("--from", options.from, "Boot this rendered tree, with any edits made to it")
          .type("DIR");
  const auto vm =
      command
          .flag("--vm", options.vm, "Boot a controller and two nodes in QEMU, and deploy to them")
          .excludes(from);
  command.flag("--bare", options.bare, "Leave those guests bare, for a 'deploy' of your own")
      .needs(vm);
  max_nodes_option(command, options.max_nodes);
}

void name_option(std::pair<Command, LabArguments&> added, const char* names = "--name,--lab") {
  added.first.option(names, added.second.name, "Which lab, if several are running").type("NAME");
}

Result<os::Command> command_in_lab(const LabArguments& arguments) {
  const lab::Seat seat{arguments.node, arguments.user};
  if (const auto guests = open_vm_lab(arguments)) {
    return guests->enter().and_then([&](const deploy::Reach& reach) {
      return guests->interactive(reach, seat, arguments.words);
    });
  }
  return open_lab(arguments).and_then([&](const lab::Lab& running) {
    return running.interactive(seat, arguments.words.empty() ? os::Words{"bash"} : arguments.words);
  });
}

Result<Exit> run_lab_exec(const LabArguments& arguments) {
  const auto command = command_in_lab(arguments);
  CW_TRY(command);
  return tl::unexpected(os::become(*command));
}

void declare_exec(Command lab) {
  auto [command, options] =
      lab.add_plain("exec", run_lab_exec, "Run a command in a lab; its exit status is passed on",
                    "lab exec --user researcher -- srun -N2 hostname");
  command.option("--node", options.node, "The host to run it on [the first login host]")
      .type("HOST");
  command.option("--user", options.user, "The user to run it as [root]");
  command.option("COMMAND", options.words, "The command, after -- [a shell]").type("COMMAND");
  command.ends_with_a_command();
  name_option({command, options});
}

Result<Exit> run_lab_check(const LabArguments& arguments) {
  const auto design = load(arguments);
  CW_TRY(design);
  const auto* cluster = design->sound();
  if (cluster == nullptr) return refuse(*design, arguments);
  auto named = arguments;
  if (named.name.empty() && contains(lab::registry::names(), cluster->name))
    named.name = cluster->name;
  const auto running = open_lab(named);
  CW_TRY(running);
  const auto& status = running->status();
  const lab::HostSet started(status.nodes.begin(), status.nodes.end());
  if (status.cluster != cluster->name ||
      started != lab::sample_nodes(Inventory(*cluster), status.max_nodes)) {
    return failure(
        "the lab {} was started for another cluster or other nodes; start it again from this file",
        status.name);
  }
  if (const auto queue = running->run({}, {"squeue", "--all", "--noheader"}, Duration{30});
      queue && !queue->out.empty()) {
    warn("the lab has jobs in it; checks that need their nodes will fail");
  }

  const auto progress = timed_progress();
  const auto checks = accept::run_lab_checks(
      *cluster, *running, arguments.words, [&](const accept::Verdict& verdict) {
        progress(fmt::format("{}: {}", name_of(verdict.status), verdict.name));
      });
  if (checks.empty()) warn("the cluster file gives rise to no such check");
  if (arguments.json) print_json({{"checks", json_of(checks)}});
  return conclude(checks, arguments, arguments.require_lab);
}

void declare_lab_check(Command lab) {
  auto [command, options] =
      lab.add("check", run_lab_check, "Test that a running lab behaves as the file says",
              "lab check cluster.yaml --only limits,access");
  command.spec();
  command.option("--only", options.words, "The kinds of check to run")
      .with_commas()
      .one_of(accept::lab_check_kinds());
  require_lab_option(command, options.require_lab);
  name_option({command, options});
}

Result<Exit> run_lab_status(const LabArguments& arguments) {
  if (const auto guests = open_vm_lab(arguments)) {
    print_vm_lab(*guests, arguments, Json::object());
    return Exit::well;
  }
  return open_lab(arguments).map(
      [&](const lab::Lab& running) { return print_status(running, arguments, true); });
}

Result<Exit> run_lab_down(const LabArguments& arguments) {
  // Stopping what is not running is no failure, so that a script can always clean up.
  const auto running = lab::registry::names();
  const bool present =
      arguments.name.empty() ? !running.empty() : lab::registry::find(arguments.name).has_value();
  const auto name = present ? lab::choose_lab(arguments.name) : "";
  CW_TRY(name);
  if (present) CW_TRY(lab::stop_lab(*name));
  if (arguments.json) {
    print_json({{"stopped", present ? Json(*name) : Json()}});
  } else {
    print(present ? fmt::format("Lab {} is down.\n", *name) : "No such lab is running.\n");
  }
  return Exit::well;
}

}  // namespace

void declare_lab(Command parent) {
  declare_up(parent);
  declare_exec(parent);
  declare_lab_check(parent);
  name_option(
      parent.add("status", run_lab_status,
                 "Show a lab's nodes, and how it differs from the real cluster", "lab status"),
      "NAME,--name,--lab");
  name_option(
      parent.add("down", run_lab_down, "Stop a lab, leaving nothing behind", "lab down mycluster"),
      "NAME,--name,--lab");
}

}  // namespace cw::cli
