#include "doctor/doctor.h"

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/files.h"
#include "hostlist/hostlist.h"
#include "lab/target.h"
#include "report/table.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {
namespace {

using Status = doctor::Examination::Status;
using text::Colour;

struct DoctorArguments : Arguments {
  doctor::Options options;
  std::string lab;
  std::string nodes;
  std::vector<std::string> scripts;
  std::string remote_shell;
  std::string wait = "10s";
  bool has_srun_options = false;
};

os::Outcome outcome_of(const Result<os::Outcome>& run) {
  constexpr int not_found = 127;
  return run ? *run : os::Outcome{.status = not_found, .err = run.error().message};
}

Result<std::pair<std::string, doctor::Shell>> find_shell(const Cluster& cluster,
                                                         const std::string& lab) {
  const auto target = lab::Target::find(cluster.name, lab);
  if (target) {
    const auto run = [target = *target](const os::Words& words, Duration timeout) {
      return outcome_of(target.run(words, timeout));
    };
    return std::pair(target->name(), doctor::Shell{run, target->lab() != nullptr});
  }
  // A controller that is configured here and does not answer is a patient, and no reason to stop.
  const auto& why = target.error().message;
  if (!doctor::is_refusal(why) && !doctor::mentions(why, {"Unable to contact slurm controller"}))
    return tl::unexpected(target.error());
  const auto run = [](const os::Words& words, Duration timeout) {
    return outcome_of(os::run({words, os::current_environment()}, timeout));
  };
  return std::pair(std::string("this machine's Slurm"), doctor::Shell{run});
}

/// A bare number is of seconds.
Result<Duration> read_wait(const std::string& text) {
  auto wait = value_of("--wait", parse_duration(text::whole_number(text) ? text + "s" : text));
  if (wait && (wait->seconds <= 0 || *wait > Duration::from_minutes(60)))
    return failure("--wait: {} is not between a second and an hour", text::quote(text));
  return wait;
}

Result<std::string> found_program(const std::string& name) {
  const auto path = os::exists(name) ? os::Path(name) : os::find_program(name);
  if (!path) return failure("there is no program {}", text::quote(name));
  return std::filesystem::absolute(*path).string();
}

Result<doctor::Options> options_of(const DoctorArguments& arguments, bool in_lab) {
  auto options = arguments.options;
  const auto nodes = value_of("--nodes", hostlist::expand(arguments.nodes));
  CW_TRY(nodes);
  options.nodes = *nodes;
  const auto wait = read_wait(arguments.wait);
  CW_TRY(wait);
  options.wait = *wait;
  for (const auto& file : arguments.scripts) {
    auto content = read_job_script(file);
    CW_TRY(content);
    options.scripts.push_back({file, std::move(*content), std::filesystem::current_path()});
  }
  for (auto& program : options.programs)
    CW_TRY(found_program(program).map([&](std::string path) { program = std::move(path); }));
  options.variables = os::current_environment();
  options.remote_shell = text::words(arguments.remote_shell);
  options.own_program = lab::own_path();
  if (const auto ours = lab::find_beside_us("clusterwright-mpi-probe"); options.probe.empty())
    options.probe = in_lab ? lab::mpi_probe_path : ours.value_or("");
  return options;
}

Json json_of(const doctor::Report& report, const std::string& target, bool in_lab) {
  Json json{{"target", target},
            {"origin", in_lab ? "lab" : "hardware"},
            {"findings", Json::array()},
            {"examinations", Json::array()},
            {"unvisited", Json::array()}};
  for (const auto& [cause, nodes, summary, evidence, fix] : report.findings) {
    json["findings"].push_back({{"cause", name_of(cause)},
                                {"nodes", nodes},
                                {"summary", summary},
                                {"evidence", evidence},
                                {"fix", fix}});
  }
  for (const auto& [name, status, detail] : report.examinations)
    json["examinations"].push_back(
        {{"name", name}, {"status", name_of(status)}, {"detail", detail}});
  for (const auto& [why, nodes] : report.unvisited)
    json["unvisited"].push_back({{"nodes", nodes}, {"why", why}});
  return json;
}

void print_finding(const doctor::Finding& finding, int number) {
  const auto paint = result_painter();
  const auto where = finding.nodes.empty() ? "" : " on " + hostlist::fold(finding.nodes);
  print(fmt::format("{}. {}{}: {}\n", number, paint(Colour::red, name_of(finding.cause)),
                    text::printable(where), text::printable(finding.summary)));
  for (const auto& line : finding.evidence) print(fmt::format("     {}\n", text::printable(line)));
  print(fmt::format("   {} {}\n\n", paint(Colour::bold, "fix:"), text::printable(finding.fix)));
}

Colour colour_of(Status status) {
  if (status == Status::not_run) return Colour::yellow;
  return status == Status::pass ? Colour::green : Colour::red;
}

void print_report(const doctor::Report& report, const std::string& target) {
  int number = 0;
  for (const auto& finding : report.findings) print_finding(finding, ++number);
  std::vector<report::Row> rows;
  rows.reserve(report.examinations.size());
  for (const auto& [name, status, detail] : report.examinations)
    rows.push_back({{std::string(name_of(status)), colour_of(status)}, {name}, {detail}});
  print(report::table({"STATUS", "EXAMINATION", "OF"}, rows, result_painter()));
  const auto unmade =
      std::ranges::count(report.examinations, Status::not_run, &doctor::Examination::status);
  print(fmt::format("{} found in {}{}\n", number == 0 ? "No fault" : text::count(number, "fault"),
                    target,
                    unmade == 0 ? "" : "; " + text::count(unmade, "examination") + " not run"));
}

Result<Exit> run_doctor(const DoctorArguments& arguments) {
  const auto design = load_without_warnings(arguments);
  CW_TRY(design);
  if (design->sound() == nullptr) return refuse(*design, arguments);
  const auto found = find_shell(*design->cluster, arguments.lab);
  CW_TRY(found);
  const auto& [target, shell] = *found;
  const auto options = options_of(arguments, shell.in_lab);
  CW_TRY(options);
  const auto report = doctor::examine(*design->inventory, shell, *options, timed_progress());
  CW_TRY(report);

  for (const auto& [why, nodes] : report->unvisited)
    warn(fmt::format("no survey of {}: {}", hostlist::fold(nodes), why));
  if (arguments.json) {
    print_json(json_of(*report, target, shell.in_lab));
  } else {
    print_report(*report, target);
  }
  return report->findings.empty() ? Exit::well : Exit::wrong;
}

}  // namespace

void declare_doctor(Command parent) {
  auto [command, arguments] = parent.add(
      "doctor", run_doctor, "Find what is wrong with the running cluster, and how to mend it",
      "doctor cluster.yaml --module openmpi");
  auto& options = arguments.options;
  command.spec();
  command
      .option("--lab", arguments.lab,
              "The lab to examine [the cluster's, or else this machine's Slurm]")
      .type("NAME");
  command.option("--only", options.only, "Make only these examinations")
      .with_commas()
      .one_of(doctor::examination_names());
  command.option("--nodes,--hosts", arguments.nodes, "Examine only these nodes").type("HOSTS");
  command.option("--module", options.modules, "Load this module for the jobs")
      .type("NAME")
      .repeated();
  command.option("--program", options.programs, "See whether mpirun is of this program's MPI")
      .type("FILE")
      .repeated();
  command.option("--script", arguments.scripts, "The same, of what this job script starts")
      .type("FILE")
      .repeated();
  command.option("--job", options.jobs, "The same, of this job's script [the 50 newest]")
      .type("ID")
      .with_commas();
  command
      .option("--probe", options.probe,
              "The MPI probe, as the nodes reach it [beside this program]")
      .type("FILE");
  command
      .option("--remote-shell", arguments.remote_shell,
              "A command, such as ssh, by which to read a silent host's log")
      .type("COMMAND");
  command.option("--wait", arguments.wait, "How long to wait for a node that is busy or silent")
      .type("DURATION")
      .shows_default();
  command.takes_rest(options.srun_options, arguments.has_srun_options);
}

}  // namespace cw::cli
