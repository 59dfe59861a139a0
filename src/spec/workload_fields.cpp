#include <fmt/core.h>

#include "spec/fields.h"
#include "spec/values.h"
#include "text/prose.h"

namespace cw::spec {
namespace {

Parsed<double> parse_load(std::string_view text) {
  constexpr double most = 5;
  auto load = parse_number(text);
  if (load && *load > 0 && *load <= most) return load;
  return mistake("bad-value", text::quote(text) + " is not a load above 0 and at most 5",
                 "write a fraction of the cluster, such as 0.85 for 85%");
}

Codec<Duration> runtime() {
  return scalar<Duration>({.title = "time"}, [](std::string_view text) -> Parsed<Duration> {
    auto time = parse_duration(text);
    if (!time || (time->seconds > 0 && *time <= Duration::from_days(365))) return time;
    return mistake("bad-value", text::quote(text) + " is not a runtime",
                   "write a length from 1s to 365d");
  });
}

void finish_class(const yaml::Node& node, JobClass& each, Reader& reader) {
  if (each.shortest.seconds == 0) each.shortest.seconds = (each.longest.seconds + 9) / 10;
  if (each.shortest <= each.longest || each.longest.seconds == 0) return;
  reader.report(node, {"bad-value",
                       fmt::format("'shortest' is {}, and 'longest' only {}",
                                   to_string(each.shortest), to_string(each.longest)),
                       "swap them"});
}

Codec<JobClass> job_class_fields() {
  using J = JobClass;
  return Record<J>("job class")
      .field("request", &J::request, prose(),
             "Options of `sbatch`, such as `-p gpu --gres=gpu:2 -c 16`. Without `--time`, each job "
             "overestimates its runtime, as people do.")
      .required()
      .field("shortest", &J::shortest, runtime(),
             "The least that a job runs for; a tenth of `longest` if it is left out.")
      .field("longest", &J::longest, runtime(), "The most that a job runs for.")
      .required()
      .field("share", &J::share, number(),
             "Its part of the CPU time that is offered, against the other classes' shares.")
      .by_default("1")
      .field("users", &J::users, names(login_name()),
             "Who submits these jobs; if it is left out, whoever may.")
      .finally(finish_class)
      .codec();
}

}  // namespace

Codec<ExpectedWork> workload_fields() {
  using W = ExpectedWork;
  return Record<W>("workload")
      .field("load", &W::load,
             scalar<double>({.kind = Shape::Kind::number, .title = "number"}, parse_load),
             "The CPU time that jobs ask for, as a fraction of the cluster's.")
      .by_default("0.7")
      .field("classes", &W::classes, named(name(), job_class_fields(), limits::job_classes),
             "The kinds of job. Without any, a mix is derived from the partitions.")
      .field("goals", &W::goals, list_of(prose()),
             "What the queue should do, such as `95% of small jobs start within an hour`.")
      .codec();
}

}  // namespace cw::spec
