#pragma once

#include "slurm/request/controller.h"

namespace cw::explain {

/// The options with this one set or added.
slurm::Options with(slurm::Options options, const std::string& name,
                    std::optional<std::string> value);

bool is_memory(std::string_view option);

/// An amount in an option, which can be turned up or down.
struct Knob {
  std::string name;
  slurm::Count asked = 0;
  std::string before;  ///< What stands around the amount.
  std::string after;
  std::optional<std::string> typed;  ///< Nothing if the job left it to a default.
  std::optional<std::size_t> item;   ///< Its place, if the value is a list.
  slurm::Count base = 0;             ///< The amount counts from here, as the end of a range does.

  [[nodiscard]] slurm::Options set(slurm::Options options, slurm::Count amount) const;

  /// Back to what was asked.
  [[nodiscard]] slurm::Options restore(slurm::Options options) const;
};

std::vector<Knob> knobs_of(const slurm::Option& option, const slurm::Request& request);

/// For a time or memory that the job left to a default; nothing for any other option.
std::optional<Knob> default_knob(const std::string& option, const slurm::Controller& controller);

/// The knob that gives the job more of a resource, named as limits name it.
std::optional<Knob> knob_for(const std::string& resource, const slurm::Options& options,
                             const slurm::Request& request);

}  // namespace cw::explain
