#include "campaign/run.h"
#include "cli/accept_judge.h"
#include "cli/accept_plan.h"
#include "cli/console.h"
#include "hostlist/hostlist.h"
#include "model/acceptance.h"
#include "os/interrupt.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

using campaign::Choices;

struct Options : Arguments {
  Choices choices;
  std::string nodes;
  std::string burn_in;
  std::string timeout;
  std::string wait;
  std::string lab;
  std::string label;
  int most_jobs = 0;
  bool plan = false;
  bool no_lab = false;
  bool retry = false;
  bool cancel = false;
};

Result<> read_length(const char* option, const std::string& text, std::optional<Duration>& length) {
  if (text.empty()) return {};
  const auto read = value_of(option, parse_duration(text));
  CW_TRY(read);
  if (read->seconds <= 0 || *read > Duration::from_days(365))
    return failure("{}: {} is not between a second and a year", option, text::quote(text));
  length = *read;
  return {};
}

Result<Choices> choices_of(const Options& options) {
  auto choices = options.choices;
  const auto nodes = value_of("--nodes", hostlist::expand(options.nodes));
  CW_TRY(nodes);
  choices.nodes = *nodes;
  CW_TRY(read_length("--burn-in", options.burn_in, choices.burn_in));
  CW_TRY(read_length("--timeout", options.timeout, choices.timeout));
  return choices;
}

Result<> has_nodes(const campaign::Testbed& chosen) {
  if (!chosen.nodes().empty()) return {};
  if (chosen.scope.partition.empty()) return failure("the cluster's lab has none of those nodes");
  return failure("none of those nodes is in {}", text::quote(chosen.scope.partition));
}

/// With no lab and no Slurm to ask, it plans for the hardware that the file describes.
Result<Exit> show_plan(const Cluster& cluster, const Choices& choices, const Options& options) {
  const auto target =
      options.no_lab ? failure("--no-lab was given") : lab::Target::find(cluster.name, options.lab);
  if (!options.lab.empty()) CW_TRY(target);
  auto scope = make_scope(cluster, choices, target ? &*target : nullptr);
  CW_TRY(scope);
  const campaign::Testbed testbed(cluster, std::move(*scope));
  CW_TRY(has_nodes(testbed));
  if (testbed.is_lab())
    note(fmt::format(
        "this plan is for {}, where tests are cut down; --no-lab plans for the hardware",
        target->name()));
  print_plan(testbed, options.json);
  return Exit::well;
}

void say_where_it_stands(const campaign::Session& session, const std::vector<judge::Job*>& jobs) {
  const auto ended = std::ranges::count_if(
      jobs, [](const judge::Job* job) { return job->state >= judge::JobState::finished; });
  const auto all = text::count(std::ssize(jobs), "measurement");
  const auto folder = text::printable(session.book.folder().string());
  if (ended == std::ssize(jobs)) {
    say(fmt::format(
        "Nothing is left to run in {}; --retry repeats what failed, and -o begins another run",
        folder));
    return;
  }
  session.conduct.progress(fmt::format("run {} in {}: {} of {} to make, into {}",
                                       session.book.manifest.id, session.target.name(),
                                       std::ssize(jobs) - ended, all, folder));
  const auto& scope = session.testbed.scope;
  if (scope.user != "root" && !acceptance_of(session.testbed.cluster()).burn_in.users.empty())
    warn("only root can submit as the burn-in's users, so its jobs will all be " + scope.user +
         "'s");
}

Result<Exit> carry_out(const Cluster& cluster, const Choices& choices, const Options& options) {
  campaign::Conduct conduct{.most_jobs = options.most_jobs,
                            .progress = timed_progress(),
                            .is_interrupted = os::is_asked_to_stop};
  CW_TRY(read_length("--wait", options.wait, conduct.wait));
  const os::Path folder = options.output.empty() ? "acceptance-" + cluster.name : options.output;
  if ((options.retry || options.cancel) && !os::exists(folder / judge::manifest_file))
    return failure("{} holds no run", text::printable(folder.string()));
  const auto target = lab::Target::find(cluster.name, options.lab);
  CW_TRY(target);
  auto scope = make_scope(cluster, choices, &*target);
  CW_TRY(scope);
  const campaign::Testbed chosen(cluster, *scope);
  CW_TRY(has_nodes(chosen));
  auto book = campaign::Logbook::open(
      folder, cluster.name, chosen.is_lab() ? judge::Origin::lab : judge::Origin::hardware);
  CW_TRY(book);

  // A chosen node's pairs need their other ends.
  scope->nodes.clear();
  const campaign::Testbed whole(cluster, std::move(*scope));
  const campaign::Session session(whole, *target, *book, conduct);
  if (options.cancel) {
    CW_TRY(cancel_run(session));
    say("The run's jobs are cancelled; without --cancel, it goes on from here");
    if (options.json) print(to_json(book->manifest));
    return Exit::well;
  }
  if (options.retry) CW_TRY(repeat_failures(cluster, *book, chosen_jobs(book->manifest, choices)));
  if (!options.label.empty()) book->manifest.label = options.label;
  enrol(book->manifest, chosen, choices, note);
  const auto due = chosen_jobs(book->manifest, choices);
  say_where_it_stands(session, due);
  // Ctrl-C is a wish to stop. Any other end leaves the jobs to the next command, as does a second.
  os::note_next_interrupt();
  CW_TRY(run_jobs(session, due));
  return print_judgement(cluster, folder, options);
}

Result<Exit> run_acceptance(const Options& options) {
  const auto choices = choices_of(options);
  CW_TRY(choices);
  const auto design = load_without_warnings(options);
  CW_TRY(design);
  if (const auto* cluster = design->sound())
    return (options.plan ? show_plan : carry_out)(*cluster, *choices, options);
  return refuse(*design, options);
}

void declare_slurm_options(Command command, Options& options, Option plan) {
  auto& choices = options.choices;
  const auto lab = command
                       .option("--lab", options.lab,
                               "The lab to run in [the cluster's, or else this machine's Slurm]")
                       .type("NAME");
  command.flag("--no-lab", options.no_lab, "Plan for the hardware, even if a lab is running")
      .needs(plan)
      .excludes(lab);
  command.option("--partition", choices.partition, "Submit only to this partition").type("NAME");
  command.option("--account", choices.account, "Charge this account").type("NAME");
  command.option("--qos", choices.qos, "Submit under this QOS").type("NAME");
  command.option("--reservation", choices.reservation, "Run in this reservation").type("NAME");
  command
      .option("--max-jobs", options.most_jobs,
              "How many jobs to keep in the queue [1000; in a lab, 3]")
      .range(1, 100'000);
  command
      .option("--wait", options.wait, "How long jobs may wait while none runs [1h; in a lab, 2m]")
      .type("DURATION");
  command
      .option("--timeout", options.timeout,
              "For each measurement [three times its estimate, and 2m]")
      .type("DURATION");
}

}  // namespace

void declare_accept_run(Command parent) {
  auto [command, options] =
      parent.add("run", run_acceptance, "Run the acceptance tests through Slurm, and judge them",
                 "accept run cluster.yaml -o results");
  command.spec();
  command
      .option("-o,--output", options.output,
              "The run's folder; a run that is there goes on [acceptance-NAME]")
      .type("DIR");
  const auto plan = command.flag("--plan,--dry-run", options.plan,
                                 "Show the jobs and their cost, and submit nothing");
  const auto retry =
      command.flag("--retry", options.retry, "Repeat what failed in the folder's run")
          .excludes(plan);
  command.flag("--cancel", options.cancel, "Cancel the jobs of the folder's run")
      .excludes(plan)
      .excludes(retry);
  command.option("--only", options.choices.tests, "Run only these tests or sets")
      .with_commas()
      .one_of(test_names());
  command.option("--nodes,--hosts", options.nodes, "Test only these nodes").type("HOSTS");
  command.option("--burn-in", options.burn_in, "Its length [the file's; in a lab, 3m]")
      .type("DURATION");
  command.option("--label", options.label, "What 'accept compare' calls this run").type("TEXT");
  declare_slurm_options(command, options, plan);
}

}  // namespace cw::cli
