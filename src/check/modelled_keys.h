#pragma once

#include <optional>
#include <string>

#include "slurm/keys.h"

namespace cw::check {

/// What an adopted site may pass through in place of a key: nothing, a quantity, or any text.
enum class Form : std::uint8_t { reserved, quantity, text };

/// A Slurm setting that the cluster file has a key for.
struct ModelledKey {
  std::string setting;  ///< "MaxTime", or "SchedulerParameters=bf_window".
  std::string field;    ///< "max_time".
  Form form;
};

/// If `setting` were passed through, the rules would reason about one value and Slurm use another.
std::optional<ModelledKey> find_modelled(slurm::Scope scope, const Setting& setting);

}  // namespace cw::check
