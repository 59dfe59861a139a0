#pragma once

#include <optional>
#include <string>
#include <vector>

#include "deliver/deliver.h"
#include "diag/result.h"

/// A function for each command. main.cpp declares their options.
namespace cw::cli {

enum class Exit : std::uint8_t { well = 0, wrong = 1, could_not = 2 };

/// The options of the `fabric` commands.
struct FabricArguments {
  std::string topology;
  std::string tables;
  std::string path_sls;
  int lanes = 1;
  int threads = 0;  ///< 0 for one on each core.
  bool all_lids = false;

  std::string design;  ///< A file, or a design in one word.
  std::string shape;   ///< More options for such a word: ",radix=8".
  std::string network;
  std::string speed;
  bool shuffle = false;
  int cut = 0;
  int lose = 0;
  std::uint64_t seed = 1;
};

/// The options of `fabric compare`.
struct CompareArguments {
  std::vector<std::string> sides;
  std::vector<std::string> patterns;  ///< Empty for all.
  int ranks = 0;                      ///< 0 for as many as the smallest side has hosts.
  int rounds = 200;
  std::uint64_t seed = 1;
  bool scatter = false;
};

/// Where `simulate` and `tune` get their jobs.
struct WorkloadArguments {
  std::string trace;  ///< Empty for the cluster file's mix.
  std::string dates;
  int hours = 72;
  std::uint64_t seed = 1;
};

/// The options of `simulate`.
struct SimulateArguments {
  std::string other_spec;
  std::string policy;
  std::int64_t processors = 0;  ///< 0 for what the trace says.
  std::string jobs_file;
  std::string why;
  int repeats = 0;
};

/// The options of `tune`.
struct TuneArguments {
  std::vector<std::string> goals;
  std::vector<std::string> kept;
  int budget = 0;  ///< 0 for one that suits the workload.
  int array = 0;
  std::string shard;
  std::string results;
  bool merge = false;
};

/// What the command line said. Each command reads the fields that it has options for.
struct Arguments {
  std::string spec;
  std::string output;
  std::string slurm_version;
  bool json = false;

  bool require_lab = false;
  bool no_lab = false;
  std::string name;
  int max_nodes = lab::PlanOptions{}.max_nodes;
  std::string from;
  std::string node;
  std::string user;
  std::vector<std::string> words;

  std::string topic;

  std::vector<std::string> inputs;
  std::vector<std::string> accounts;
  std::string script;
  bool has_separator = false;  ///< Whether `--` stood before `words`.

  FabricArguments fabric;
  CompareArguments compare;
  WorkloadArguments workload;
  SimulateArguments simulate;
  TuneArguments tune;
};

Result<Exit> run_init(const Arguments& arguments);
Result<Exit> run_check(const Arguments& arguments);
Result<Exit> run_render(const Arguments& arguments);
Result<Exit> run_deliver(const Arguments& arguments);
Result<Exit> run_import(const Arguments& arguments);
Result<Exit> run_explain(const Arguments& arguments);
Result<Exit> run_guide(const Arguments& arguments);
Result<Exit> run_reference(const Arguments& arguments);
Result<Exit> run_simulate(const Arguments& arguments);
Result<Exit> run_tune(const Arguments& arguments);

Result<Exit> run_fabric_build(const Arguments& arguments);
Result<Exit> run_fabric_diff(const Arguments& arguments);
Result<Exit> run_fabric_route(const Arguments& arguments);
Result<Exit> run_fabric_verify(const Arguments& arguments);
Result<Exit> run_fabric_compare(const Arguments& arguments);

Result<Exit> run_lab_up(const Arguments& arguments);
Result<Exit> run_lab_exec(const Arguments& arguments);
Result<Exit> run_lab_check(const Arguments& arguments);
Result<Exit> run_lab_status(const Arguments& arguments);
Result<Exit> run_lab_down(const Arguments& arguments);

}  // namespace cw::cli
