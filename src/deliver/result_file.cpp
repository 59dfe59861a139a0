#include "deliver/result_file.h"

#include <nlohmann/json.hpp>

namespace cw::deliver {

Json json_of(const std::vector<accept::Verdict>& checks) {
  auto list = Json::array();
  for (const auto& check : checks) {
    list.push_back({{"name", check.name},
                    {"kind", check.kind},
                    {"status", name_of(check.status)},
                    {"origin", name_of(check.origin)},
                    {"detail", check.detail}});
  }
  return list;
}

Json json_of(const std::vector<lab::Difference>& differences) {
  auto list = Json::array();
  for (const auto& [why, changes] : differences)
    list.push_back({{"why", why}, {"changes", changes}});
  return list;
}

Json json_of(const Diagnostics& diagnostics, const std::string& file) {
  auto list = Json::array();
  for (const auto& each : diagnostics.sorted()) {
    list.push_back({{"code", each.code.name()},
                    {"severity", name_of(each.code.severity())},
                    {"file", file},
                    {"line", each.span.line},
                    {"column", each.span.column},
                    {"message", each.message},
                    {"fix", each.fix}});
  }
  return list;
}

std::string text_of(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string checks_file(const std::string& cluster, const Delivery& delivery) {
  return text_of({{"format", 1},
                  {"cluster", cluster},
                  {"checks", json_of(delivery.checks)},
                  {"lab_differences", json_of(delivery.lab_differences)}});
}

}  // namespace cw::deliver
