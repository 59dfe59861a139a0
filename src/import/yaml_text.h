#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cw::import {

/// A YAML value to be written: on one line where that fits, and as a block where it does not.
class Yaml {
 public:
  /// An empty mapping.
  Yaml() = default;

  /// Someone's text, in quotes wherever a YAML reader could take it for anything else.
  static Yaml text(std::string_view text);

  /// A number, a quantity or a keyword of ours, as it stands.
  static Yaml plain(std::string text);

  static Yaml list(std::vector<Yaml> items);

  /// Adds an entry to a mapping.
  Yaml& set(std::string_view key, Yaml value);

  /// The same, unless the value is an empty mapping or list.
  Yaml& set_if_any(std::string_view key, Yaml value);

  /// Keeps each entry on a line of its own.
  Yaml& as_block();

  [[nodiscard]] std::size_t size() const { return items_.size(); }

  /// Its scalars, keys, lists and mappings.
  [[nodiscard]] std::size_t values() const;

  /// A mapping as a document, with a blank line around each block.
  [[nodiscard]] std::string document() const;

 private:
  enum class Kind : std::uint8_t { mapping, list, scalar };

  void write_inline(std::string& out) const;
  void write_entry(std::size_t index, std::size_t indent, std::string& out) const;

  Kind kind_ = Kind::mapping;
  bool is_block_ = false;
  std::string text_;
  std::string key_;  ///< Under which it stands, in a mapping.
  std::vector<Yaml> items_;
};

}  // namespace cw::import
