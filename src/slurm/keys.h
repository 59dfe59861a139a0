#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/cluster.h"

/// Which keys each Slurm release reads, from data/slurm-keys.tsv.
namespace cw::slurm {

enum class Scope : std::uint8_t {
  slurm_conf,
  node,
  partition,
  gres_conf,
  cgroup_conf,
  slurmdbd_conf,
  topology_conf,
  qos,
  association
};

/// "slurm.conf", "node".
std::string_view name_of(Scope scope);

struct Support {
  enum class State : std::uint8_t { ok, deprecated, ignored, fatal, not_yet, unknown };

  State state = State::unknown;
  std::string subject;  ///< "FastSchedule", or "SelectType=select/cons_res".
  SlurmVersion since;   ///< For `not_yet`, the release that brings it.
  std::string advice;

  [[nodiscard]] bool stops_slurm() const { return state >= State::fatal; }
};

/// What `version` has against a setting: against its key, or against each item of its value.
/// Empty if it reads the setting as meant.
std::vector<Support> objections(Scope scope, const Setting& setting, SlurmVersion version);

/// Every key that some release has read there.
std::vector<std::string> keys_of(Scope scope);

bool is_key(Scope scope, std::string_view key);

/// The key in the letter case of Slurm's manual; as given if no release has read it.
std::string spelling_of(Scope scope, std::string_view key);

using cw::argument_of;
using cw::has_option;
using cw::options_of;

}  // namespace cw::slurm
