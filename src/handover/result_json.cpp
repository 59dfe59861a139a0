#include "handover/result_json.h"

#include <limits>

#include <nlohmann/json.hpp>

#include "diag/limits/excess.h"
#include "handover/fields.h"
#include "handover/standing.h"
#include "text/prose.h"

namespace cw::handover {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format = 1;

template <class T>
concept Record = requires { fields(Of<T>{}); };

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept List = std::same_as<T, std::vector<typename T::value_type>>;

template <Record T, class Visit>
void each_field(Visit visit) {
  std::apply([&](const auto&... field) { (visit(field), ...); }, fields(Of<T>{}));
}

template <class T>
constexpr double largest = std::min(largest_figure, double{1} * std::numeric_limits<T>::max());

template <class T>
Json write(const T& value) {
  if constexpr (Record<T>) {
    auto object = Json::object();
    // An ordered object copies all its members whenever it grows.
    object.get_ref<Json::object_t&>().reserve(std::tuple_size_v<decltype(fields(Of<T>{}))>);
    each_field<T>([&](const auto& field) { object[field.name] = write(value.*field.member); });
    return object;
  } else if constexpr (List<T>) {
    auto list = Json::array();
    for (const auto& item : value) list.push_back(write(item));
    return list;
  } else if constexpr (Optional<T>) {
    return value ? write(*value) : Json();
  } else if constexpr (std::is_enum_v<T>) {
    return words(Of<T>{}).at(static_cast<std::size_t>(value));
  } else {
    return value;
  }
}

/// A failure's message begins with the path from `json` to the value at fault.
template <class T>
Result<> read(const nlohmann::json& json, T& value);

template <Record T>
Result<> read_record(const nlohmann::json& json, T& record) {
  if (!json.is_object()) return failure(" should be an object");
  const nlohmann::json absent;
  Result<> result;
  each_field<T>([&](const auto& field) {
    if (!result) return;
    const auto found = json.find(field.name);
    result = read(found == json.end() ? absent : *found, record.*field.member);
    if (!result)
      result = failure(".{}{}", field.name,
                       found == json.end() ? " is missing" : result.error().message);
  });
  return result;
}

template <class T>
Result<> read_list(const nlohmann::json& json, std::vector<T>& list) {
  if (!json.is_array()) return failure(" should be a list");
  for (const auto& item : json) {
    if (const auto done = read(item, list.emplace_back()); !done)
      return failure("[{}]{}", list.size() - 1, done.error().message);
  }
  return {};
}

template <class T>
Result<> read_word(const nlohmann::json& json, T& value) {
  const auto all = words(Of<T>{});
  const auto found = std::ranges::find_if(all, [&](const char* word) { return json == word; });
  if (found == all.end())
    return failure(" should be {}", text::series({all.begin(), all.end()}, "or"));
  value = static_cast<T>(found - all.begin());
  return {};
}

template <class T>
Result<> read_plain(const nlohmann::json& json, T& value) {
  if constexpr (std::same_as<T, std::string>) {
    if (!json.is_string()) return failure(" should be text");
  } else if constexpr (std::same_as<T, bool>) {
    if (!json.is_boolean()) return failure(" should be true or false");
  } else if (!(std::integral<T> ? json.is_number_integer() : json.is_number()) ||
             json.get<double>() < 0 || json.get<double>() > largest<T>) {
    return failure(" should be a {}number from 0 to {:g}", std::integral<T> ? "whole " : "",
                   largest<T>);
  }
  value = json.get<T>();
  return {};
}

template <class T>
Result<> read(const nlohmann::json& json, T& value) {
  if constexpr (Record<T>) {
    return read_record(json, value);
  } else if constexpr (List<T>) {
    return read_list(json, value);
  } else if constexpr (Optional<T>) {
    return json.is_null() ? Result<>() : read(json, value.emplace());
  } else if constexpr (std::is_enum_v<T>) {
    return read_word(json, value);
  } else {
    return read_plain(json, value);
  }
}

template <class T>
Json schema();

template <Record T>
Json record_schema() {
  auto properties = Json::object();
  auto required = Json::array();
  each_field<T>([&](const auto& field) {
    using Member = std::remove_cvref_t<decltype(std::declval<T>().*field.member)>;
    properties[field.name] = {{"description", field.help}};
    properties[field.name].update(schema<Member>());
    if (!Optional<Member>) required.push_back(field.name);
  });
  return {{"type", "object"}, {"required", required}, {"properties", properties}};
}

template <class T>
Json schema() {
  if constexpr (Record<T>) {
    return record_schema<T>();
  } else if constexpr (List<T>) {
    return {{"type", "array"}, {"items", schema<typename T::value_type>()}};
  } else if constexpr (Optional<T>) {
    auto inner = schema<typename T::value_type>();
    inner["type"] = Json::array({inner["type"], "null"});
    return inner;
  } else if constexpr (std::is_enum_v<T>) {
    return {{"enum", words(Of<T>{})}};
  } else if constexpr (std::same_as<T, std::string> || std::same_as<T, bool>) {
    return {{"type", std::same_as<T, bool> ? "boolean" : "string"}};
  } else {
    return {
        {"type", std::integral<T> ? "integer" : "number"}, {"minimum", 0}, {"maximum", largest<T>}};
  }
}

/// What the schema cannot say. The page gives an origin to a whole run, and draws lists in pairs.
Result<> check_coherence(const Dossier& dossier) {
  if (dossier.queue && dossier.queue->waiting.size() != dossier.queue->cpus.size())
    return failure("queue.waiting and queue.cpus differ in length");
  if (std::ranges::count(dossier.checks, Origin::hardware, &Check::origin) > 0)
    return failure("one of its checks claims the hardware, as only a run's criteria can");
  for (const auto& criterion : dossier.contract.criteria) {
    if (criterion.status != Status::not_run || !criterion.figures.empty())
      return failure("the contract holds a result of {}", text::quote(criterion.criterion));
  }
  for (const auto& run : dossier.runs) {
    for (const auto& criterion : run.criteria) {
      if (std::ranges::any_of(criterion.figures, [](const Figures& figures) {
            return figures.nodes.size() != figures.values.size();
          }))
        return failure("the nodes and values of {} differ in length",
                       text::quote(criterion.criterion));
    }
  }
  return {};
}

std::string text_of(const Json& json) {
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string result_json(const Dossier& dossier) {
  auto json = write(dossier);
  Json whole{{"format", format}, {"verdict", write(decision_on(dossier))}};
  whole.get_ref<Json::object_t&>().reserve(whole.size() + json.size());
  for (auto& [name, value] : json.get_ref<Json::object_t&>()) whole[name] = std::move(value);
  return text_of(whole);
}

Result<Dossier> read_result(std::string_view text) {
  if (const auto excess = limits::excess_of_json(text)) return failure("it {}", *excess);
  const auto json = nlohmann::json::parse(text, nullptr, false);
  if (json.is_discarded()) return failure("it is not JSON, or is cut short");
  if (!json.contains("format") || !json["format"].is_number_integer() || !json.contains("contract"))
    return failure("it is not the result.json that 'deliver' writes");
  if (json["format"] != format)
    return failure("it has format {}, and this release reads {}", json["format"].dump(), format);
  Dossier dossier;
  if (const auto done = read(json, dossier); !done)
    return failure("{}", done.error().message.substr(1));
  CW_TRY(check_coherence(dossier));
  return dossier;
}

std::string result_schema() {
  const auto body = schema<Dossier>();
  Json whole{{"$schema", "http://json-schema.org/draft-07/schema#"},
             {"title", "The result of a Clusterwright delivery"},
             {"type", "object"},
             {"required", body["required"]}};
  whole["required"].insert(whole["required"].begin(), "format");
  auto& properties = whole["properties"];
  properties["format"] = {{"description", "Fields may be added within a format."},
                          {"const", format}};
  properties["verdict"] = {{"description", "It follows from the rest, and is never read."}};
  properties["verdict"].update(schema<Decision>());
  properties.update(body["properties"]);
  return text_of(whole);
}

}  // namespace cw::handover
