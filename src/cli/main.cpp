// The command line. CLI11 is slow to compile, so this is the only file that includes it.
#include <csignal>
#include <cstdio>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "accept/lab_checks.h"
#include "cli/console.h"
#include "cli/tune_array.h"
#include "fabric/tables.h"
#include "sched/trace/trace.h"

namespace cw::cli {
namespace {

using Handler = Result<Exit> (*)(const Arguments&);

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "clusterwright " CW_VERSION);
    app_.require_subcommand(1);
    app_.footer(
        "Exit status: 0 if all is well, 1 if the cluster is wrong, 2 if the command could not do "
        "its work.");
    design_commands();
    adoption_commands();
    simulate_command();
    tune_command();
    fabric_commands();
    lab_commands();
    command(app_, "reference", run_reference,
            "Print the cluster file's keys or JSON Schema, the diagnostics, or the parts",
            "reference schema > cluster.schema.json")
        .add_option("TOPIC", arguments_.topic)
        ->required()
        ->check(CLI::IsMember({"keys", "schema", "diagnostics", "parts"}));
  }

  Exit run(int argc, char** argv) {
    // What follows "--" in `explain` is another program's command line, and CLI11 must not see it.
    const std::vector<std::string> words(argv, argv + argc);
    if (const auto separator = std::ranges::find(words, "--");
        separator != words.end() && words[1] == "explain") {
      arguments_.has_separator = true;
      arguments_.words.assign(separator + 1, words.end());
      argc = static_cast<int>(separator - words.begin());
    }
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(argc == 1 ? CLI::CallForHelp() : error) == 0 && argc > 1 ? Exit::well
                                                                                : Exit::could_not;
    }
    const auto result = handler_(arguments_);
    if (result) return *result;
    if (arguments_.json) print_json({{"error", result.error().message}});
    say(fmt::format("{} {}", message_painter()(text::Colour::red, "error:"),
                    result.error().message));
    return Exit::could_not;
  }

 private:
  void design_commands() {
    auto& deliver = reporting(app_, "deliver", run_deliver,
                              "Check a design, write its configuration, and prove it on real Slurm",
                              "deliver examples/ncshare.yaml -o out");
    spec(deliver);
    output(deliver);
    auto* required = require_lab(deliver);
    deliver.add_flag("--no-lab", arguments_.no_lab, "Start no daemon")->excludes(required);
    max_nodes(deliver);

    auto& init = reporting(app_, "init", run_init, "Write a small cluster file to start from",
                           "init mycluster.yaml --name mycluster");
    init.add_option("FILE,-o,--output", arguments_.output,
                    "A file that does not exist yet, or - to print it [cluster.yaml]");
    init.add_option("--name", arguments_.name, "The cluster's name [mycluster]");

    auto& check = reporting(app_, "check", run_check, "Report every mistake in a design",
                            "check cluster.yaml --slurm-version 25.11");
    spec(check);
    slurm_version(check);

    auto& render = reporting(app_, "render", run_render, "Write the configuration of every machine",
                             "render cluster.yaml -o config");
    spec(render);
    output(render);
    slurm_version(render);
  }

  void adoption_commands() {
    auto& sources = *app_.add_subcommand("import", "Make a cluster file from an existing site")
                         ->require_subcommand(1);
    auto& site =
        reporting(sources, "slurm", run_import,
                  "Make a cluster file from Slurm's files, or from scontrol's output",
                  "import slurm /etc/slurm/slurm.conf --accounts dump.cfg -o cluster.yaml");
    site.add_option("CONF", arguments_.inputs,
                    "slurm.conf, or the output of 'scontrol show config', 'node' and 'partition'")
        ->type_name("FILE")
        ->required();
    site.add_option("--accounts", arguments_.accounts,
                    "sacctmgr commands, a dump, or 'sacctmgr show' output; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false);
    site.add_option("-o,--output", arguments_.output, "The cluster file to write, or - to print it")
        ->type_name("FILE")
        ->required();
    slurm_version(site);

    auto& explain =
        reporting(app_, "explain", run_explain, "Say what Slurm will do with a job, and why",
                  "explain cluster.yaml -- -p gpu --gpus=2 --mem=200G");
    spec(explain);
    explain
        .add_option("SCRIPT", arguments_.script,
                    "A job script; or, after --, the arguments of sbatch, salloc or srun")
        ->type_name("FILE");
    explain.add_option("--user", arguments_.user, "Who submits it [someone with access]");
    slurm_version(explain);

    auto& guide = reporting(app_, "guide", run_guide, "Write the site's user guide",
                            "guide cluster.yaml -o guide");
    spec(guide);
    output(guide);
  }

  void simulate_command() {
    auto& options = arguments_.simulate;
    auto& simulate = reporting(
        app_, "simulate", run_simulate, "Predict the queue: waits, utilisation, and who starves",
        fmt::format("simulate cluster.yaml --trace jobs.txt -o queue\n\nTo export a history:\n  {} "
                    "--starttime=now-30days --endtime=now > jobs.txt",
                    sched::sacct_command));
    auto* cluster =
        simulate.add_option("SPEC", arguments_.spec, "The cluster file")->type_name("FILE");
    simulate.add_option("SPEC2", options.other_spec, "Another, to play the same jobs on")
        ->type_name("FILE");
    auto* policy =
        simulate.add_option("--policy", options.policy, "Textbook backfill, in place of a cluster")
            ->check(CLI::IsMember({"easy"}))
            ->excludes(cluster);
    simulate.add_option("--processors", options.processors, "For --policy [the trace's header]")
        ->check(CLI::Range(1, 1'000'000'000))
        ->needs(policy);
    workload(simulate);
    simulate
        .add_option("--jobs", options.jobs_file,
                    "Write a TSV with a row for each run, or - to print it alone")
        ->type_name("FILE");
    simulate.add_option("--why", options.why, "Say why this job waited")->type_name("JOB");
    simulate
        .add_option("--repeats", options.repeats,
                    "Also play this many slightly perturbed runs, and give ranges")
        ->check(CLI::Range(0, 1000));
    simulate
        .add_option("-o,--output", arguments_.output, "Write a page with charts in this directory")
        ->type_name("DIR");
    slurm_version(simulate);
    policy->excludes("--slurm-version");
  }

  void tune_command() {
    auto& options = arguments_.tune;
    auto& tune = reporting(app_, "tune", run_tune,
                           "Search for a queue policy that meets goals, and print it as a patch",
                           "tune cluster.yaml --trace jobs.txt -o tuned.yaml --goal '95% of small "
                           "jobs start within an hour, large jobs within two days'");
    spec(tune);
    workload(tune);
    tune.get_option("--seed")->description("Of the search; without a trace, of the jobs too");
    tune.add_option("--goal", options.goals, "A goal in words; may be repeated [workload.goals]")
        ->allow_extra_args(false);
    tune.add_option("--keep", options.kept, "Leave these alone, such as limits,priority.qos")
        ->type_name("SETTINGS")
        ->delimiter(',')
        ->allow_extra_args(false);
    tune.add_option("--budget", options.budget,
                    "The most policies to try, in each shard [80 to 600, by the workload's size]")
        ->check(CLI::Range(1, 100'000));
    auto* patched = tune.add_option("-o,--output", arguments_.output, "Write the patched file")
                        ->type_name("FILE");
    threads(tune);
    slurm_version(tune);
    tune_array_options(tune, patched);
  }

  void tune_array_options(CLI::App& tune, CLI::Option* patched) {
    auto& options = arguments_.tune;
    auto* results = tune.add_option("--results", options.results, "Where shards leave their trials")
                        ->type_name("DIR");
    auto* array =
        tune.add_option("--array", options.array, "Print an sbatch script for this many shards")
            ->check(CLI::Range(1, Shard::most))
            ->needs(results)
            ->excludes(patched);
    auto* shard = tune.add_option("--shard", options.shard, "Be one shard of a search")
                      ->type_name("I/N")
                      ->needs(results)
                      ->excludes(array, patched);
    tune.add_flag("--merge", options.merge, "Take the shards' trials, and do not search")
        ->needs(results)
        ->excludes(array, shard);
  }

  void fabric_commands() {
    auto& fabric =
        *app_.add_subcommand("fabric", "Design, route, prove and inspect the interconnect")
             ->require_subcommand(1);
    fabric_build(fabric);
    fabric_diff(fabric);
    fabric_route(fabric);
    fabric_verify(fabric);
    fabric_compare(fabric);
  }

  void fabric_build(CLI::App& fabric) {
    auto& options = arguments_.fabric;
    auto& build = reporting(fabric, "build", run_fabric_build,
                            "Design a KNS or a fat-tree: its figures, cable list and drawing",
                            "fabric build --kns 16x2 --hosts-per-router 4 -o fabric");
    auto* design =
        build.add_option("DESIGN", options.design,
                         "A cluster file, or a word such as kns:16x2,hosts=4 or fat-tree:648");
    build
        .add_option("-o,--output", arguments_.output,
                    "Write cables.csv, fabric.net and fabric.svg here")
        ->type_name("DIR");
    network(build);
    shape_options(build, design);
    build.add_option("--speed", options.speed, "Of every link, such as HDR100")->type_name("RATE");
    build.add_flag("--shuffle", options.shuffle,
                   "For a trial, move each switch's cables to random ports");
    build.add_option("--cut", options.cut, "For a trial, cut this many cables between switches")
        ->check(CLI::Range(0, 1'000'000));
    build
        .add_option("--lose", options.lose,
                    "For a trial, lose this many switches that have no hosts")
        ->check(CLI::Range(0, 1'000'000));
    build.add_option("--seed", options.seed, "Chooses those faults")->capture_default_str();
  }

  /// Each adds its part to the design's word.
  void shape_options(CLI::App& app, CLI::Option* design) {
    const auto part = [&](const char* flag, const char* type, std::string& word, const char* prefix,
                          const char* help) {
      const auto append = [&word, prefix](const std::string& value) { word += prefix + value; };
      return app.add_option_function<std::string>(flag, append, help)->type_name(type);
    };
    auto& word = arguments_.fabric.design;
    auto& shape = arguments_.fabric.shape;
    auto* kns =
        part("--kns", "KxN", word, "kns:", "A KNS of N dimensions, with K routers in a line");
    part("--stages", "S", shape, ",stages=", "KNS: the stages that join a line [1, a crossbar]");
    part("--hosts-per-router", "P", shape, ",hosts=", "KNS: the hosts on each router [1]");
    part("--fat-tree", "HOSTS", word, "fat-tree:", "A fat-tree for this many hosts")
        ->excludes(kns->excludes(design), design);
    part("--levels", "L", shape, ",levels=", "Fat-tree: 1 to 3 [the fewest that will do]");
    part("--oversubscription", "RATIO", shape,
         ",oversubscription=", "Fat-tree: such as 2 or 3:2 [1]");
    part("--parallel", "CABLES", shape,
         ",parallel=", "Fat-tree: from a switch to each top switch [the most that fit]");
    part("--radix", "PORTS", shape, ",radix=", "Of each switch [36; in a KNS, those that it uses]");
  }

  void fabric_diff(CLI::App& fabric) {
    auto& diff = reporting(fabric, "diff", run_fabric_diff,
                           "Name the cables, switches and hosts that are not as designed",
                           "fabric diff cluster.yaml discovered.topo");
    diff.add_option("DESIGN", arguments_.fabric.design,
                    "A cluster file, a design in one word, an ibsim file, or an earlier capture")
        ->required();
    diff.add_option("DISCOVERED", arguments_.fabric.topology,
                    "The output of ibnetdiscover or iblinkinfo, or - for standard input")
        ->type_name("FILE")
        ->required();
    network(diff);
  }

  void fabric_route(CLI::App& fabric) {
    auto& options = arguments_.fabric;
    auto& route = reporting(fabric, "route", run_fabric_route,
                            "Recognise a topology, route it, and prove the routes",
                            "fabric route fabric.topo --lft fabric.lfts");
    topology(route);
    lanes(route);
    route.add_option("--lft", options.tables, "Write the tables, for opensm -R file -U FILE")
        ->type_name("FILE");
    route
        .add_option("--sl", options.path_sls,
                    "Write each path's SL [with several lanes, the tables' name and .sl]")
        ->type_name("FILE");
    threads(route);
  }

  void fabric_verify(CLI::App& fabric) {
    auto& options = arguments_.fabric;
    auto& verify = reporting(fabric, "verify", run_fabric_verify,
                             "Find lost routes, credit loops and busy links in forwarding tables",
                             "fabric verify fabric.topo opensm-lfts.dump");
    topology(verify);
    verify
        .add_option(
            "TABLES", options.tables,
            "The output of dump_fts or ibroute, opensm-lfts.dump, opensm.fdbs, or a table file")
        ->type_name("FILE")
        ->required();
    verify.add_option("--sl", options.path_sls, "The SL of each path, as for ibdmchk -c [all 0]")
        ->type_name("FILE");
    verify.add_flag("--all-lids", options.all_lids, "Judge the traffic of switches too");
    threads(verify);
  }

  void fabric_compare(CLI::App& fabric) {
    auto& options = arguments_.compare;
    auto& compare = reporting(fabric, "compare", run_fabric_compare,
                              "Model traffic on several designs or routings, beside their costs",
                              "fabric compare kns:6x2 fat-tree:36,radix=12 -o comparison");
    compare
        .add_option("SIDE", options.sides,
                    "A design in one word, a cluster file, a capture, or CAPTURE,tables=FILE")
        ->required()
        ->expected(1, 26);
    compare
        .add_option("--pattern", options.patterns, "Only these patterns, with commas between [all]")
        ->delimiter(',')
        ->allow_extra_args(false);
    compare.add_option("--ranks", options.ranks, "The size of the job [the smallest side's hosts]")
        ->check(CLI::Range(2, fabric::most_lids));
    compare.add_flag("--scatter", options.scatter, "Place the ranks at random, and not in order");
    compare.add_option("--rounds", options.rounds, "How often to draw a random pattern")
        ->check(CLI::Range(1, 100'000))
        ->capture_default_str();
    compare.add_option("--seed", options.seed, "The seed of all that is random")
        ->capture_default_str();
    compare
        .add_option("-o,--output", arguments_.output, "Write a page with charts in this directory")
        ->type_name("DIR");
    network(compare);
    lanes(compare);
    threads(compare);
  }

  void lab_commands() {
    auto& lab =
        *app_.add_subcommand("lab", "Run the cluster on this machine")->require_subcommand(1);

    auto& up = reporting(lab, "up", run_lab_up, "Start a lab, and leave it running",
                         "lab up cluster.yaml");
    spec(up);
    up.add_option("--name", arguments_.name, "The lab's name [the cluster's]");
    up.add_option("--from", arguments_.from, "Boot this rendered tree, with any edits made to it")
        ->type_name("DIR");
    max_nodes(up);

    auto& exec =
        command(lab, "exec", run_lab_exec, "Run a command in a lab; its exit status is passed on",
                "lab exec --user researcher -- srun -N2 hostname");
    exec.add_option("--node", arguments_.node, "The host to run it on [the first login host]");
    exec.add_option("--user", arguments_.user, "The user to run it as [root]");
    exec.add_option("COMMAND", arguments_.words, "The command, after -- [a shell]");
    exec.positionals_at_end();

    auto& check =
        reporting(lab, "check", run_lab_check, "Test that a running lab behaves as the file says",
                  "lab check cluster.yaml --only limits,access");
    spec(check);
    check.add_option("--only", arguments_.words, "The kinds of check to run")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(accept::lab_check_kinds()));
    require_lab(check);

    auto& status =
        reporting(lab, "status", run_lab_status,
                  "Show a lab's nodes, and how it differs from the real cluster", "lab status");
    auto& down = reporting(lab, "down", run_lab_down, "Stop a lab, leaving nothing behind",
                           "lab down --name ncshare");
    for (auto* each : {&exec, &check, &status, &down})
      each->add_option("--name", arguments_.name, "Which lab, if several are running");
  }

  CLI::App& command(CLI::App& parent, const char* name, Handler handler, const char* summary,
                    std::string_view example) {
    return *parent.add_subcommand(name, summary)
                ->footer(fmt::format("Example: clusterwright {}", example))
                ->callback([this, handler] { handler_ = handler; });
  }

  CLI::App& reporting(CLI::App& parent, const char* name, Handler handler, const char* summary,
                      std::string_view example) {
    auto& added = command(parent, name, handler, summary, example);
    added.add_flag("--json", arguments_.json, "Print one JSON object");
    return added;
  }

  void spec(CLI::App& app) {
    app.add_option("SPEC", arguments_.spec, "The cluster file")->type_name("FILE")->required();
  }
  void workload(CLI::App& app) {
    auto& options = arguments_.workload;
    auto* trace = app.add_option("--trace", options.trace,
                                 "sacct's output, SWF or an event file, plain or gzipped; - for "
                                 "standard input [the cluster file's mix]")
                      ->type_name("FILE");
    app.add_option("--dates", options.dates, "How to read 01/02/2024, if the trace does not show")
        ->check(CLI::IsMember({"day-first", "month-first"}))
        ->needs(trace);
    app.add_option("--hours", options.hours, "Without a trace, how long jobs go on arriving")
        ->check(CLI::Range(1, 87'600))
        ->capture_default_str()
        ->excludes(trace);
    app.add_option("--seed", options.seed, "Without a trace, chooses the jobs")
        ->capture_default_str();
  }
  void topology(CLI::App& app) {
    app.add_option("TOPOLOGY", arguments_.fabric.topology,
                   "The output of ibnetdiscover or iblinkinfo, an ibsim file, or opensm-subnet.lst")
        ->type_name("FILE")
        ->required();
  }
  void network(CLI::App& app) {
    app.add_option("--network", arguments_.fabric.network,
                   "Which fabric, if the cluster file has several")
        ->type_name("NAME");
  }
  void lanes(CLI::App& app) {
    app.add_option("--vls", arguments_.fabric.lanes, "The most virtual lanes to use")
        ->check(CLI::Range(1, fabric::most_lanes))
        ->capture_default_str();
  }
  void threads(CLI::App& app) {
    app.add_option("--threads", arguments_.fabric.threads,
                   "How many threads may work [one for each core]")
        ->check(CLI::Range(1, 1024));
  }
  void output(CLI::App& app) {
    app.add_option("-o,--output", arguments_.output, "The directory to write in")
        ->type_name("DIR")
        ->required();
  }
  void slurm_version(CLI::App& app) {
    app.add_option("--slurm-version", arguments_.slurm_version,
                   "Use this release in place of the file's")
        ->type_name("X.Y");
  }
  void max_nodes(CLI::App& app) {
    app.add_option("--max-nodes", arguments_.max_nodes,
                   "Start a sample of this many nodes, if there are more")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
  }
  CLI::Option* require_lab(CLI::App& app) {
    return app.add_flag("--require-lab", arguments_.require_lab, "Fail if a lab check is not run");
  }

  CLI::App app_{
      "One file describes an HPC cluster. Clusterwright checks it, builds it and proves it.",
      "clusterwright"};
  Arguments arguments_;
  Handler handler_ = nullptr;
};

}  // namespace
}  // namespace cw::cli

int main(int argc, char** argv) {
  using cw::cli::Exit;
  try {
    const auto exit = cw::cli::CommandLine().run(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(exit);
    cw::cli::say("error: cannot write to standard output");
  } catch (const std::exception& error) {
    std::ignore = std::fprintf(stderr, "internal error: %s\n", error.what());
  }
  return static_cast<int>(Exit::could_not);
}
