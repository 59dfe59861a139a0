#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/judge.h"
#include "lab/overlay.h"

/// All that is handed over with a cluster, as plain values. `fields.h` says what each means.
namespace cw::handover {

using accept::Origin;
using accept::Status;
using Check = accept::Verdict;
using judge::Decision;

/// No figure is negative, or larger than this.
inline constexpr double largest_figure = 1e15;

struct NodeGroup {
  std::string name;
  std::string hosts;
  std::int64_t nodes = 0;
  std::string cpu;
  std::int64_t cores = 0;
  std::string memory;
  std::string gpus;
};

struct Description {
  std::string name;
  std::string title;
  std::string description;
  std::string slurm_version;
  std::int64_t nodes = 0;
  std::int64_t cores = 0;
  std::int64_t gpus = 0;
  std::int64_t partitions = 0;
  std::vector<NodeGroup> classes;
  std::string picture;
  std::string file;
  std::string sha256;
};

struct Warning {
  std::string code;
  std::string severity;
  std::int64_t line = 0;
  std::string message;
  std::string fix;
};

struct LinkLoad {
  std::int64_t routes = 0;
  std::int64_t links = 0;
};

struct Fabric {
  std::string network;
  std::string topology;
  std::string shape;
  std::string engine;
  std::int64_t hosts = 0;
  std::int64_t switches = 0;
  std::int64_t lanes = 0;
  std::vector<LinkLoad> loads;
  std::vector<std::int64_t> pairs_by_hops;
  std::string picture;
  std::optional<double> oversubscription;
};

struct Waits {
  std::string name;
  std::int64_t jobs = 0;
  double mean_s = 0;
  double median_s = 0;
  double p95_s = 0;
  double max_s = 0;
};

struct Queue {
  double arrivals_s = 0;
  double span_s = 0;
  std::int64_t lost = 0;
  double cpu_utilisation = 0;
  std::optional<double> gpu_utilisation;
  Waits all;
  std::vector<Waits> by_partition;
  std::vector<Waits> by_size;
  std::vector<double> waiting;
  std::vector<double> cpus;
  std::vector<std::string> notes;
  std::optional<bool> is_site_mix;
};

/// From best to worst.
enum class Grade : std::uint8_t { sound, outlying, failing };

struct Figures {
  Grade grade = Grade::sound;
  std::vector<std::string> nodes;
  std::vector<double> values;
};

struct Criterion : judge::Ruling {
  std::vector<Figures> figures;

  [[nodiscard]] bool is_of_outliers() const { return criterion.ends_with("-outliers"); }
};

struct Run {
  std::string folder;
  Origin origin = Origin::hardware;
  bool is_rehearsal = false;
  std::string id;
  std::string ended;
  Decision verdict = Decision::incomplete;
  std::vector<Criterion> criteria;
  std::vector<judge::ChecklistLine> checklist;
  std::vector<std::string> remarks;
};

struct Enclosure {
  std::string title;
  std::string path;
  std::int64_t count = 0;
  std::vector<std::string> files;
};

struct Dossier {
  std::string date;
  std::string generator;
  Description cluster;
  std::vector<Warning> diagnostics;
  std::vector<Check> checks;
  std::vector<lab::Difference> lab_differences;
  std::vector<Fabric> fabrics;
  std::optional<Queue> queue;
  Run contract;
  std::vector<Run> runs;
  std::vector<Enclosure> enclosures;

  /// The last run on the hardware, or else the contract.
  [[nodiscard]] const Run& deciding_run() const;

  /// Null if there is none.
  [[nodiscard]] const Run* last_lab_run() const;

  [[nodiscard]] bool has_hardware_results() const { return &deciding_run() != &contract; }

  /// An earlier run of the same origin keeps its rulings, and loses the figures that only the
  /// charts need.
  void add(Run run);
};

}  // namespace cw::handover
