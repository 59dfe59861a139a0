#include "import/yaml_text.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "text/prose.h"
#include "text/text.h"

namespace cw::import {
namespace {

constexpr std::size_t line_width = 120;

bool can_stand_bare(std::string_view text) {
  constexpr auto words = std::to_array<std::string_view>(
      {"y", "n", "yes", "no", "on", "off", "true", "false", "null"});
  return !text.empty() && (text::is_letter(text.front()) || text.front() == '/') &&
         text::made_of(text, "_-./=+@%") && std::ranges::none_of(words, [&](std::string_view word) {
           return word.size() == text.size() && text::equal_ignoring_case(word, text);
         });
}

/// Nothing for bytes that only look like UTF-8: a surrogate, or more bytes than the value needs.
std::optional<std::uint32_t> code_point(std::string_view character) {
  constexpr auto least = std::to_array<std::uint32_t>({0, 0, 0x80, 0x800, 0x10000});
  std::uint32_t point = static_cast<unsigned char>(character.front());
  if (character.size() == 1) return point < 0x80 ? std::optional(point) : std::nullopt;
  point &= 0x7fU >> character.size();
  for (const unsigned char byte : character.substr(1)) point = (point << 6) | (byte & 0x3fU);
  const bool is_surrogate = point >= 0xd800 && point < 0xe000;
  if (point < least.at(character.size()) || point > 0x10ffff || is_surrogate) return std::nullopt;
  return point;
}

/// YAML forbids these, or takes them for the end of a line.
bool needs_escape(std::uint32_t point) {
  return point < ' ' || (point >= 0x7f && point < 0xa0) || point == 0x2028 || point == 0x2029 ||
         point == 0xfffe || point == 0xffff;
}

/// A byte that is not UTF-8 is taken for Latin-1, which is what YAML's "\xNN" means.
std::string quoted(std::string_view text) {
  if (text::made_of(text, " _-./=+@%:,[]")) return fmt::format("\"{}\"", text);
  std::string out = "\"";
  for (const auto character : text::characters(text)) {
    if (character == "\"" || character == "\\") out += '\\';
    if (const auto point = code_point(character); !point) {
      for (const unsigned char byte : character) out += fmt::format("\\x{:02x}", byte);
    } else if (needs_escape(*point)) {
      out += fmt::format("\\u{:04x}", *point);
    } else {
      out += character;
    }
  }
  return out + '"';
}

std::string scalar(std::string_view text) {
  return can_stand_bare(text) ? std::string(text) : quoted(text);
}

/// No name is "<<", or longer than a YAML key may be. Such a one is written so that it is read as a
/// bad name, and does not make the whole file unreadable.
std::string key_text(std::string_view key) {
  constexpr std::size_t longest = 128;
  return scalar(key == "<<" ? "<< " : key.substr(0, longest));
}

}  // namespace

Yaml Yaml::text(std::string_view text) { return plain(scalar(text)); }

Yaml Yaml::plain(std::string text) {
  Yaml value;
  value.kind_ = Kind::scalar;
  value.text_ = std::move(text);
  return value;
}

Yaml Yaml::list(std::vector<Yaml> items) {
  Yaml value;
  value.kind_ = Kind::list;
  value.items_ = std::move(items);
  return value;
}

Yaml& Yaml::set(std::string_view key, Yaml value) {
  constexpr std::size_t usual_size = 4;
  if (items_.empty()) items_.reserve(usual_size);
  value.key_ = key_text(key);
  items_.push_back(std::move(value));
  return *this;
}

Yaml& Yaml::set_if_any(std::string_view key, Yaml value) {
  return value.kind_ != Kind::scalar && value.items_.empty() ? *this : set(key, std::move(value));
}

Yaml& Yaml::as_block() {
  is_block_ = !items_.empty();
  return *this;
}

std::size_t Yaml::values() const {
  auto count = 1 + (kind_ == Kind::mapping ? items_.size() : 0);
  for (const auto& item : items_) count += item.values();
  return count;
}

void Yaml::write_inline(std::string& out) const {
  if (kind_ == Kind::scalar) {
    out += text_;
    return;
  }
  out += kind_ == Kind::list ? '[' : '{';
  for (std::size_t i = 0; i < items_.size(); ++i) {
    if (i > 0) out += ", ";
    if (kind_ == Kind::mapping) out.append(items_[i].key_).append(": ");
    items_[i].write_inline(out);
  }
  out += kind_ == Kind::list ? ']' : '}';
}

void Yaml::write_entry(std::size_t index, std::size_t indent, std::string& out) const {
  const auto& value = items_[index];
  const auto lead = std::string(indent, ' ') + (kind_ == Kind::list ? "-" : value.key_ + ":");
  auto line = lead + ' ';
  const auto is_scalar = [](const Yaml& item) { return item.kind_ == Kind::scalar; };
  const bool has_block = value.is_block_ || std::ranges::any_of(value.items_, &Yaml::is_block_);
  if (!has_block) value.write_inline(line);
  if (value.items_.empty() || (line.size() <= line_width && !has_block)) {
    out += line + '\n';
  } else if (value.kind_ == Kind::list && std::ranges::all_of(value.items_, is_scalar)) {
    // Plain lists fill their lines; one item a line would take pages.
    line = lead + " [";
    for (const auto& item : value.items_) {
      if (line.size() + item.text_.size() >= line_width && !line.ends_with('[')) {
        line.back() = '\n';
        out += std::exchange(line, std::string(indent + 2, ' '));
      }
      line.append(item.text_).append(", ");
    }
    out += line.substr(0, line.size() - 2) + "]\n";
  } else {
    out += lead + '\n';
    for (std::size_t i = 0; i < value.items_.size(); ++i) value.write_entry(i, indent + 2, out);
  }
}

std::string Yaml::document() const {
  std::string out;
  for (std::size_t i = 0; i < items_.size(); ++i) {
    if (items_[i].kind_ != Kind::scalar) out += '\n';
    write_entry(i, 0, out);
  }
  return out;
}

}  // namespace cw::import
