// sacctmgr's limits in plain words.
#include <algorithm>
#include <array>

#include "guide/wording.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::guide {
namespace {

enum class Counts : std::uint8_t { resources, resource_minutes, jobs, time };

struct Limit {
  std::string_view spellings;
  Counts counts;
  std::string_view before;
  std::string_view after;
};

constexpr auto limits = std::to_array<Limit>({
    {"maxwall maxwalldurationperjob", Counts::time, "at most", "per job"},
    {"mintres mintresperjob", Counts::resources, "at least", "per job"},
    {"maxtres maxtresperjob", Counts::resources, "at most", "per job"},
    {"maxtrespernode", Counts::resources, "at most", "on each node of a job"},
    {"maxtresperuser maxtrespu", Counts::resources, "at most", "per user at a time"},
    {"maxtresperaccount maxtrespa", Counts::resources, "at most", "per account at a time"},
    {"grptres", Counts::resources, "at most", "for all its jobs together"},
    {"maxjobs maxjobsperuser maxjobspu", Counts::jobs, "at most", "running per user"},
    {"maxjobsperaccount maxjobspa", Counts::jobs, "at most", "running per account"},
    {"grpjobs", Counts::jobs, "at most", "running in all"},
    {"maxsubmit maxsubmitjobs maxsubmitjobsperuser maxsubmitjobspu maxsubmitpu", Counts::jobs,
     "at most", "running or waiting per user"},
    {"maxsubmitjobsperaccount maxsubmitjobspa maxsubmitpa", Counts::jobs, "at most",
     "running or waiting per account"},
    {"grpsubmit grpsubmitjobs", Counts::jobs, "at most", "running or waiting in all"},
    {"maxtresmins maxtresminsperjob", Counts::resource_minutes, "at most", "per job"},
    {"grptresmins", Counts::resource_minutes, "a budget of", "in all"},
    {"grptresrunmins", Counts::resource_minutes, "at most", "still to run in its running jobs"},
    {"grpwall", Counts::time, "a budget of", "of run time in all"},
});

/// "CPU" for "cpu", "a100 GPU" for "gres/gpu:a100"; empty for what has no plain name.
std::string noun_for(const std::string& resource) {
  const auto name = text::lower(resource);
  if (name == "cpu") return "CPU";
  if (name == "node") return "node";
  if (name == "billing") return "billing unit";
  if (name == "gres/gpu") return "GPU";
  return name.starts_with("gres/gpu:") ? resource.substr(resource.find(':') + 1) + " GPU" : "";
}

/// One item of a list such as "cpu=512,mem=4G".
Markdown resource_amount(const std::string& item, Counts counts) {
  const auto equals = item.find('=');
  const auto resource = item.substr(0, equals);
  const auto amount = item.substr(equals + 1);
  const auto noun = noun_for(resource);
  const auto number = text::whole_number(amount);
  const auto minute = resource == "billing" ? "billed minute" : noun + "-minute";
  if (number && !noun.empty())
    return text::count(*number, counts == Counts::resources ? noun : minute);
  const auto mib = slurm::read_mib(amount);
  if (mib && counts == Counts::resources && text::equal_ignoring_case(resource, "mem"))
    return exact_size(*mib) + " of memory";
  return code(item);
}

Markdown amount_of(const Setting& setting, Counts counts) {
  if (counts == Counts::time) {
    const auto time = time_in({setting}, setting.key);
    return time && !time->is_unlimited() ? spoken(*time) : "";
  }
  if (counts == Counts::jobs) {
    const auto number = text::whole_number(setting.value);
    return number ? text::count(*number, "job") : "";
  }
  std::vector<Markdown> amounts;
  for (const auto& item : text::words(setting.value, ",")) {
    if (!item.ends_with("-1")) amounts.push_back(resource_amount(item, counts));
  }
  return report::series(amounts);
}

Markdown phrase_for(const Setting& setting) {
  const auto key = text::lower(setting.key);
  const auto* limit = std::ranges::find_if(
      limits, [&](const Limit& each) { return contains(text::words(each.spellings), key); });
  if (limit == limits.end()) {
    const bool bounds = key.starts_with("max") || key.starts_with("grp") || key.starts_with("min");
    return bounds && setting.value != "-1" ? code(setting.key + "=" + setting.value) : "";
  }
  const auto amount = amount_of(setting, limit->counts);
  return amount.empty() ? "" : markup("{} {} {}", limit->before, amount, limit->after);
}

}  // namespace

std::vector<Markdown> limit_phrases(const Settings& settings) {
  std::vector<Markdown> phrases;
  for (const auto& setting : settings) {
    if (auto phrase = phrase_for(setting); !phrase.empty()) phrases.push_back(std::move(phrase));
  }
  return phrases;
}

}  // namespace cw::guide
