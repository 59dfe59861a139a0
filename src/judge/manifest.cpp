#include "judge/manifest.h"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "diag/limits/excess.h"
#include "hostlist/hostlist.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::judge {
namespace {

using Json = nlohmann::ordered_json;

constexpr int current_format = 1;

constexpr auto test_names = std::to_array<std::string_view>(
    {"inventory", "hpl", "stream", "latency", "bandwidth", "nccl", "storage", "hpcc", "graph500",
     "netgauge", "gpcnet", "burn-in"});
constexpr auto state_names = std::to_array<std::string_view>(
    {"planned", "submitted", "finished", "failed", "timed-out", "skipped"});
constexpr auto origin_names = std::to_array<std::string_view>({"hardware", "lab", "model"});

template <class Enum, std::size_t size>
std::optional<Enum> named(const std::array<std::string_view, size>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_of(const Job& job) {
  Json json{{"name", job.name},
            {"test", name_of(job.test)},
            {"nodes", job.nodes},
            {"state", name_of(job.state)},
            {"output", job.output}};
  if (!job.cables.empty()) json["cables"] = job.cables;
  if (!job.subject.empty()) json["subject"] = job.subject;
  if (!job.note.empty()) json["note"] = job.note;
  if (job.slurm_id != 0) json["slurm_id"] = job.slurm_id;
  if (job.round != 0) json["round"] = job.round;
  if (job.attempts != 0) json["attempts"] = job.attempts;
  return json;
}

Result<Job> read_job(const Json& json) {
  using Names = std::vector<std::string>;
  const auto name = json.at("name").get<std::string>();
  const auto test = test_named(json.at("test").get<std::string>());
  const auto state = named<JobState>(state_names, json.at("state").get<std::string>());
  if (!test || !state) return failure("job {} has an unknown test or state", text::quote(name));
  const auto output = json.value("output", "");
  if (output.starts_with('/') || ("/" + output + "/").find("/../") != std::string::npos)
    return failure("the output of job {} lies outside the run's folder", text::quote(name));
  return Job{.name = name,
             .test = *test,
             .nodes = json.value("nodes", Names{}),
             .cables = json.value("cables", Names{}),
             .subject = json.value("subject", ""),
             .state = *state,
             .output = output,
             .note = json.value("note", ""),
             .slurm_id = json.value("slurm_id", std::int64_t{0}),
             .round = json.value("round", 0),
             .attempts = json.value("attempts", 0)};
}

Result<Manifest> read_manifest(const Json& json) {
  if (const int format = json.at("format").get<int>(); format != current_format)
    return failure("it has format {}, and this version reads format {}", format, current_format);
  const auto origin = named<Origin>(origin_names, json.at("origin").get<std::string>());
  if (!origin) return failure("its origin is not hardware, lab or model");
  Manifest manifest{.cluster = json.value("cluster", ""),
                    .id = json.value("id", ""),
                    .label = json.value("label", ""),
                    .origin = *origin,
                    .started = json.value("started", std::int64_t{0}),
                    .ended = json.value("ended", std::int64_t{0})};
  for (const auto& each : json.at("jobs")) {
    auto job = read_job(each);
    CW_TRY(job);
    manifest.jobs.push_back(std::move(*job));
  }
  return manifest;
}

}  // namespace

std::string_view name_of(Test test) { return test_names.at(static_cast<std::size_t>(test)); }
std::string_view name_of(JobState state) { return state_names.at(static_cast<std::size_t>(state)); }
std::optional<Test> test_named(std::string_view name) { return named<Test>(test_names, name); }

std::string to_json(const Job& job) { return dump(json_of(job)); }

std::string to_json(const Manifest& manifest) {
  auto text = dump({{"format", current_format},
                    {"cluster", manifest.cluster},
                    {"id", manifest.id},
                    {"label", manifest.label},
                    {"origin", name_of(manifest.origin)},
                    {"started", manifest.started},
                    {"ended", manifest.ended}});
  // A line for each job, so that grep can answer questions of a large run.
  text.back() = ',';
  text += "\"jobs\":[";
  for (const char* separator = "\n"; const auto& job : manifest.jobs)
    text.append(std::exchange(separator, ",\n")).append(to_json(job));
  return text + "\n]}\n";
}

Result<Manifest> parse_manifest(std::string_view json) {
  if (const auto excess = limits::excess_of_json(json)) return failure("it {}", *excess);
  try {
    return read_manifest(Json::parse(json));
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    return failure("it is not the record of a run: {}",
                   text::printable(what.substr(what.find(' ') + 1)));
  }
}

std::string stamp(Origin origin, const Job& job) {
  return fmt::format("# clusterwright: origin={} nodes={}{}", name_of(origin),
                     hostlist::fold(job.nodes),
                     job.subject.empty() ? "" : " subject=" + job.subject);
}

}  // namespace cw::judge
