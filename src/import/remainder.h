#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/policy.h"

namespace cw::import {

/// Settings from which the model takes what it can hold. A value that it cannot hold, being
/// malformed or out of range, is not taken; so it passes through, and `check` judges it.
class Remainder {
 public:
  explicit Remainder(Settings settings) : settings_(std::move(settings)) {}

  [[nodiscard]] std::optional<std::string> peek(std::string_view key) const {
    return value_of(settings_, key);
  }
  std::optional<std::string> take(std::string_view key);

  /// Takes the key if `read` makes something of its value.
  template <class Read>
  auto take(std::string_view key, Read read) -> decltype(read(std::string())) {
    const auto value = peek(key);
    auto result = value ? read(*value) : std::nullopt;
    if (result) take(key);
    return result;
  }

  /// Takes the key if it has one of these values, in any letter case.
  bool take_if(std::string_view key, std::initializer_list<std::string_view> values);

  std::optional<int> take_number(std::string_view key, int least, int most);
  std::optional<Bytes> take_mib(std::string_view key);
  std::optional<bool> take_flag(std::string_view key);

  /// Rounded up to the minute, as Slurm rounds a limit.
  std::optional<Duration> take_time(std::string_view key);

  /// A comma-separated list, if `is_valid` holds for every item and none is repeated.
  std::vector<std::string> take_list(std::string_view key, bool (*is_valid)(std::string_view));

  void put(std::string key, std::string value);

  /// What is left, in the order of the alphabet.
  [[nodiscard]] Settings rest() const;

 private:
  Settings settings_;
};

/// DefMemPerCPU and its kin. Where both of a pair are set, Slurm takes the one per node.
MemoryPolicy take_memory_policy(Remainder& settings);

}  // namespace cw::import
