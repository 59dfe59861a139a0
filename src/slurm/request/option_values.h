#pragma once

#include "slurm/request/request.h"

namespace cw::slurm {

/// Reads the values of options, and collects what the command would refuse. Each reader gives zero
/// or nothing for an option that is absent or malformed.
class OptionValues {
 public:
  OptionValues(const Options& options, SlurmVersion version)
      : options_(&options), version_(version) {}

  [[nodiscard]] SlurmVersion version() const { return version_; }
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name) const;

  Count count(std::string_view name);
  std::optional<Count> mib(std::string_view name);
  Count minutes(std::string_view name);
  std::vector<std::string> hosts(std::string_view name);

  /// For an option whose value we have no use for.
  void check(std::string_view name, std::string_view wanted, bool (*is_valid)(const Option&));

  void refuse(std::string_view name, std::string message, std::string fix);
  void refuse_value(std::string_view name, std::string_view wanted);

  /// Refuses if both are given, and says whether they are.
  bool exclude(std::string_view one, std::string_view other);

  void report(std::string_view name, Mistake mistake);

  std::vector<PlacedMistake> mistakes;

 private:
  /// The command reads every instance of an option, and keeps the last.
  template <class Read>
  std::optional<Count> last_of(std::string_view name, std::string_view wanted, Read read);

  void refuse_value(const Option& option, std::string_view wanted);

  const Options* options_;
  SlurmVersion version_;
};

/// Fills in `request.gres`, and the task and node counts that follow from it.
void read_gres(OptionValues& values, Request& request);

}  // namespace cw::slurm
