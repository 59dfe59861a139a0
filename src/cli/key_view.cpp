#include "cli/key_view.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "spec/fields.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {
namespace {

using spec::Property;
using spec::Shape;

/// The keys of a record, or of the records in a list or a dictionary.
std::vector<PlacedKey> keys_in(const Shape& shape, const std::string& prefix) {
  if (shape.item)
    return keys_in(*shape.item, shape.kind == Shape::Kind::dictionary ? prefix + "NAME." : prefix);
  std::vector<PlacedKey> keys;
  keys.reserve(shape.properties.size());
  for (const auto& property : shape.properties) keys.push_back({prefix + property.key, property});
  return keys;
}

std::string value_name(const Shape& shape) {
  if (!shape.choices.empty()) return text::join(shape.choices, " | ");
  if (!shape.title.empty()) return shape.title;
  const auto item = value_name(*shape.item);
  return shape.kind == Shape::Kind::list ? "list of " + item : item + " by name";
}

std::string paragraph(const std::string& name, const Property& property, std::size_t indent) {
  const auto usual = property.default_text.empty() ? "" : " [" + property.default_text + "]";
  auto out = fmt::format("{:{}}{}: {}{}\n", "", indent, name, value_name(*property.shape),
                         property.required ? " (required)" : usual);
  for (const auto& line : text::wrap(property.help, 76 - indent))
    out += fmt::format("{:{}}{}\n", "", indent + 4, line);
  return out;
}

}  // namespace

bool PlacedKey::answers_to(const std::string& typed) const {
  const auto own = text::split(path, '.');
  const auto wanted = text::split(typed, '.');
  return wanted.size() <= own.size() &&
         std::equal(wanted.rbegin(), wanted.rend(), own.rbegin(),
                    [](const auto& a, const auto& b) { return a == b || b == "NAME"; });
}

std::vector<PlacedKey> all_keys() {
  auto keys = keys_in(*spec::cluster_fields().shape, "");
  for (std::size_t i = 0; i < keys.size(); ++i)
    std::ranges::move(keys_in(*keys[i].property.shape, keys[i].path + '.'),
                      std::back_inserter(keys));
  return keys;
}

std::string text_of(const std::vector<PlacedKey>& keys, text::Painter paint) {
  std::string out;
  for (const auto& key : keys) {
    out += paragraph(paint(text::Colour::bold, key.path), key.property, 0);
    if (&key != &keys.front()) continue;
    for (const auto& inner : keys_in(*key.property.shape, ""))
      out += paragraph(inner.property.key, inner.property, 2);
  }
  return out;
}

Json json_of(const std::vector<PlacedKey>& keys) {
  auto list = Json::array();
  for (const auto& [path, property] : keys) {
    list.push_back({{"key", path},
                    {"value", value_name(*property.shape)},
                    {"default", property.default_text},
                    {"required", property.required},
                    {"meaning", property.help}});
  }
  return list;
}

}  // namespace cw::cli
