#include <nlohmann/json.hpp>

#include "forecast/measures.h"
#include "forecast/views.h"

namespace cw::forecast {
namespace {

using Json = nlohmann::ordered_json;
using sched::Cause;

constexpr std::array cause_keys{"held", "first", "behind", "cycle"};

template <class Enum>
const char* key_of(Enum value, std::span<const char* const> keys) {
  return keys[static_cast<std::size_t>(value)];
}

template <class Items, class Convert>
Json list_of(const Items& items, Convert convert) {
  auto list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

/// An ordered object copies all its members whenever it grows, and a site may have many accounts.
Json object_for(std::size_t members) {
  auto json = Json::object();
  json.get_ref<Json::object_t&>().reserve(members);
  return json;
}

Json json_of(const sched::Accuracy& accuracy) {
  if (accuracy.jobs == 0) return {};
  auto json = object_for(9);
  json["jobs"] = accuracy.jobs;
  json["mean_wait_s"] = accuracy.recorded_mean;
  json["modelled_mean_wait_s"] = accuracy.modelled_mean;
  json["error"] = accuracy.error() ? Json(*accuracy.error()) : Json();
  json["mean_absolute_error_s"] = accuracy.mean_absolute_error;
  json["exact"] = accuracy.exact;
  return json;
}

void add_figures(Json& json, const Versions& versions) {
  const auto& group = *versions.front();
  json["jobs"] = group.jobs;
  for (const auto& measure : measure::all) json[measure.key] = measure.of(group);
  json["recorded"] = json_of(group.accuracy);
  auto& ranges = json["ranges"];
  if (versions.size() == 1) return;
  for (const auto& measure : measure::all) {
    const auto [least, most] = extent_of(measure, versions);
    ranges[measure.key] = {least, most};
  }
}

Json group_json(const Versions& versions) {
  auto json = object_for(measure::all.size() + 4);
  json["name"] = versions.front()->name;
  add_figures(json, versions);
  return json;
}

class SideWriter {
 public:
  SideWriter(const sched::Workload& workload, const Side& side)
      : workload_(workload), side_(side), schedule_(side.schedule), summary_(side.summary()) {}

  void add_to(Json& json) const {
    json["name"] = side_.name;
    json["policy"] = side_.cluster == nullptr ? "easy" : "slurm";
    json["slurm_version"] =
        side_.cluster == nullptr ? Json() : Json(to_string(side_.cluster->slurm.version));
    json["cluster_errors"] = side_.errors;
    json["cpus"] = schedule_.cluster.cpus;
    json["gpus"] = schedule_.cluster.gpus;
    add_figures(json, versions_of(side_));
    add_totals(json);
    json["losses"] = list_of(summary_.losses, [&](const sched::LostJobs& loss) {
      return Json{{"reason", loss.reason},
                  {"jobs", loss.jobs},
                  {"examples", list_of(loss.first, [&](int job) { return id(job); })}};
    });
    json["limits"] = list_of(summary_.limits, [](const sched::LimitCost& limit) {
      return Json{{"reason", limit.reason}, {"jobs", limit.jobs}, {"held_s", limit.held}};
    });
    json["goals"] = goals();
    json["starved"] = list_of(side_.starved, [&](const sched::Starved& starved) {
      auto each = story(starved.story, 3);
      each["alike"] = starved.alike;
      return each;
    });
    json["why"] = side_.why ? why(*side_.why) : Json();
    json["notes"] = schedule_.notes;
    constexpr std::array axis_keys{"by_partition", "by_qos", "by_account", "by_size"};
    for (const auto axis : sched::all_axes)
      json[key_of(axis, axis_keys)] = list_of(versions_of(side_, axis), group_json);
  }

 private:
  [[nodiscard]] const std::string& id(int job) const { return workload_.jobs[job].id; }

  void add_totals(Json& json) const {
    if (auto& recorded = json["recorded"]; !recorded.is_null()) {
      recorded["median_wait_s"] = summary_.recorded_wait.median;
      recorded["p95_wait_s"] = summary_.recorded_wait.p95;
      recorded["max_wait_s"] = summary_.recorded_wait.most;
    }
    const auto& early = summary_.while_arriving;
    json["until_last_submission"] =
        early ? Json{{measure::cpus.key, early->cpus}, {measure::gpus.key, early->gpus}} : Json();
    json["span_s"] = summary_.period.length();
    json["runs"] = schedule_.runs.size();
    json["backfilled"] = summary_.backfilled;
    json["timed_out"] = summary_.timed_out;
    json["preempted"] = summary_.preempted;
    json["preempted_cpu_hours"] = summary_.preempted_cpu_hours;
    json["lost"] = summary_.lost;
  }

  [[nodiscard]] Json goals() const {
    constexpr std::array statuses{"met", "missed", "selects-nothing"};
    auto list = Json::array();
    for (std::size_t i = 0; i < side_.goals.size(); ++i) {
      const auto& judgement = side_.trials.front().judgements[i];
      list.push_back({{"goal", side_.goals[i].text},
                      {"status", key_of(judgement.status, statuses)},
                      {"evidence", evidence(side_.goals[i], judgement)},
                      {"runs_met", times_met(side_, i)}});
    }
    return list;
  }

  [[nodiscard]] Json delay(Cause cause, int subject, sched::Seconds length) const {
    Json json{{"cause", key_of(cause, cause_keys)}, {"length_s", length}};
    if (cause == Cause::held) json["limit"] = schedule_.reasons[subject];
    if (cause == Cause::behind) json["job_id"] = id(subject);
    return json;
  }

  [[nodiscard]] Json rivals(const sched::Rivals& all) const {
    const auto user = [](const auto& each) {
      return Json{{"user", each.name}, {"share", each.share}};
    };
    const auto job_of = [&](int run) { return id(schedule_.runs[run].job); };
    const auto holder = [&](const auto& each) {
      return Json{{"job_id", job_of(each.run)}, {"share", each.share}};
    };
    return {{"resource", all.by_gpus ? "gpus" : "cpus"},
            {"users", list_of(all.users, user)},
            {"jobs", list_of(all.holders, holder)},
            {"overtakers", all.overtakers},
            {"backfilled", all.backfilled},
            {"largest_overtakers", list_of(all.largest, job_of)}};
  }

  [[nodiscard]] Json story(const sched::WaitStory& told, std::size_t most_delays) const {
    auto json = object_for(16);
    json["job_id"] = id(told.job);
    json["user"] = schedule_.owners[schedule_.owner_of[told.job]].user;
    const auto* run = told.runs.empty() ? nullptr : &schedule_.runs[told.runs.front()];
    json["partition"] = run == nullptr ? Json() : Json(schedule_.partitions[run->partition].name);
    json["cpus"] = run == nullptr ? Json() : Json(run->cpus);
    json["gpus"] = run == nullptr ? Json() : Json(run->gpus);
    json["wait_s"] = run == nullptr ? Json() : Json(run->start - run->queued);
    for (const auto cause : {Cause::held, Cause::first, Cause::behind, Cause::cycle})
      json["totals_s"][key_of(cause, cause_keys)] = told.total(cause);
    json["delays"] =
        list_of(std::span(told.delays).first(std::min(most_delays, told.delays.size())),
                [&](const auto& each) { return delay(each.cause, each.subject, each.length); });
    json["rivals"] = rivals(told.rivals);
    return json;
  }

  [[nodiscard]] Json why(const sched::WaitStory& told) const {
    const auto eligible = workload_.jobs[told.job].eligible;
    auto json = story(told, told.delays.size());
    json["loss"] = told.loss == sched::Schedule::none ? Json() : Json(schedule_.reasons[told.loss]);
    json["timeline"] = list_of(told.spells, [&](const sched::Spell& spell) {
      auto each = delay(spell.cause, spell.subject, spell.period.length());
      each["after_s"] = spell.period.from - eligible;
      return each;
    });
    json["runs"] = list_of(told.runs, [&](int index) {
      const auto& run = schedule_.runs[index];
      return Json{{"after_s", run.start - eligible},
                  {"length_s", run.end - run.start},
                  {"outcome", name_of(run.how)},
                  {"backfilled", run.backfilled}};
    });
    return json;
  }

  const sched::Workload& workload_;
  const Side& side_;
  const sched::Schedule& schedule_;
  const sched::Summary& summary_;
};

Json json_of(const sched::Trace& trace) {
  return {{"format", trace.format},
          {"rows", trace.rows},
          {"jobs", trace.workload.jobs.size()},
          {"remarks", list_of(trace.remarks, [](const sched::Remark& remark) {
             return Json{{"kind", name_of(remark.kind)},
                         {"rows", remark.count},
                         {"why", remark.why},
                         {"first_line", remark.count == 0 ? Json() : Json(remark.first_line)}};
           })}};
}

}  // namespace

std::string json_text_of(const Forecast& forecast) {
  const auto& workload = forecast.trace.workload;
  auto json = object_for(64);
  json["format"] = 1;
  json["origin"] = "model";
  json["trace"] = json_of(forecast.trace);
  json["repeats"] = forecast.repeats();
  SideWriter(workload, forecast.sides.front()).add_to(json);
  auto& other = json["other"];
  if (forecast.sides.size() > 1) SideWriter(workload, forecast.sides.back()).add_to(other);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace cw::forecast
