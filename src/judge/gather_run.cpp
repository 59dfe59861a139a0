// The evidence in a folder that `accept run` wrote. Its manifest says what each output is.
#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "judge/burn_in.h"
#include "judge/doubts.h"
#include "judge/evidence.h"
#include "judge/placing.h"
#include "text/prose.h"

namespace cw::judge {
namespace {

using benchmark::Run;
using benchmark::Tool;

std::vector<Quantity> measured_by(const Job& job) {
  using enum Quantity;
  switch (job.test) {
    case Test::inventory:
      return {inventory};
    case Test::hpl:
      return {job.subject == "gpu" ? hpl_on_gpus : hpl};
    case Test::stream:
      return {stream};
    case Test::latency:
      return {latency};
    case Test::bandwidth:
      return {bandwidth};
    case Test::nccl:
      return {job.nodes.size() > 1 ? nccl_across_nodes : nccl_within_node};
    case Test::storage:
      return {storage_write, storage_read};
    case Test::hpcc:
      return {hpcc};
    case Test::graph500:
      return {graph500};
    case Test::netgauge:
      return {netgauge};
    case Test::gpcnet:
      return {gpcnet};
    default:
      return {};
  }
}

bool speaks_of(const Run& run, Quantity quantity) {
  using enum Quantity;
  if (quantity == hpl || quantity == hpl_on_gpus)
    return run.tool == Tool::hpcc || (run.tool == Tool::hpl && run.variant.empty());
  if (quantity == stream && run.tool == Tool::hpcc) return true;
  if (quantity == nccl_within_node || quantity == nccl_across_nodes) return run.tool == Tool::nccl;
  return std::ranges::count(quantities_of(run), quantity) > 0;
}

/// What became of a job that did not finish.
std::string fate_of(const Job& job) {
  if (job.state == JobState::planned) return "its job has not been submitted";
  if (job.state == JobState::submitted) return "its job has not finished";
  if (!job.note.empty()) return text::printable(job.note);
  if (job.state == JobState::skipped) return "its job was skipped";
  return job.state == JobState::timed_out ? "its job timed out" : "its job failed";
}

/// A pair is measured each way, and the worse counts. Of HPL's several sizes, the best does.
bool should_replace(const Reading& kept, const Reading& other) {
  if (kept.outcome != other.outcome) return other.outcome > kept.outcome;
  if (!kept.value || !other.value) return other.value.has_value();
  const bool is_better = scale_of(kept.quantity).ratio(*other.value, *kept.value) > 1;
  return is_better != (kept.quantity == Quantity::latency || kept.quantity == Quantity::bandwidth);
}

class JobReader {
 public:
  JobReader(Evidence& evidence, const Folder& folder, const Job& job, Origin origin)
      : evidence_(evidence), job_(job), origin_(origin) {
    const bool has_run = job.state >= JobState::finished && job.state != JobState::skipped;
    output_ = has_run ? folder.read(job.output) : failure("{}", fate_of(job));
    if (output_) origin_ = origin_of(*output_, origin);
  }

  void read() {
    if (job_.test == Test::burn_in) return read_burn_in();
    if (job_.test == Test::inventory && output_ && !has_failed()) return read_survey();
    const auto runs = output_ ? benchmark::parse(*output_) : std::vector<Run>{};
    bool any = false;
    for (const auto quantity : measured_by(job_)) {
      if (const auto reading = reading_among(runs, quantity)) {
        evidence_.add(*reading);
        any = true;
      }
    }
    if (any) return;
    for (const auto quantity : measured_by(job_))
      evidence_.add(placed(absence(quantity, "its output holds no result")));
  }

 private:
  [[nodiscard]] bool has_failed() const {
    return job_.state == JobState::failed || job_.state == JobState::timed_out;
  }

  [[nodiscard]] std::optional<Reading> reading_among(const std::vector<Run>& runs,
                                                     Quantity quantity) const {
    std::optional<Reading> kept;
    for (const auto& run : runs) {
      if (!speaks_of(run, quantity)) continue;
      auto reading = placed(reading_of(run, quantity));
      doubt(reading, run, evidence_.inventory());
      if (!kept || should_replace(*kept, reading)) kept = std::move(reading);
    }
    return kept;
  }

  [[nodiscard]] Reading absence(Quantity quantity, const std::string& why) const {
    if (!output_) return {quantity, origin_, Outcome::missing, output_.error().message};
    return {quantity, origin_, Outcome::failed, has_failed() ? fate_of(job_) : why};
  }

  [[nodiscard]] Reading placed(Reading reading) const {
    if (has_failed() && reading.outcome != Outcome::failed) {
      reading.outcome = Outcome::failed;
      reading.reason = fate_of(job_);
      reading.value.reset();
    }
    reading.origin = origin_;
    reading.nodes = job_.nodes;
    reading.cables = job_.cables;
    reading.subject = job_.subject;
    reading.file = output_ ? job_.output : "";
    reading.was_planned = true;
    reading.attempt = std::max(job_.attempts, 1);
    return reading;
  }

  void read_survey() {
    const auto survey = node::read_survey(*output_);
    if (survey) return evidence_.add_survey(*survey, placed({}));
    evidence_.add(placed(absence(Quantity::inventory, survey.error().message)));
  }

  void read_burn_in() {
    auto& burn_in = evidence_.burn_in;
    burn_in = {.file = job_.output, .origin = origin_};
    if (output_ && is_burn_in_record(*output_)) burn_in.record = std::move(*output_);
    burn_in.absence = absence({}, "its output holds no table from sacct").reason;
  }

  Evidence& evidence_;
  const Job& job_;
  Origin origin_;
  Result<std::string> output_;
};

}  // namespace

void gather_run(Evidence& evidence, const Folder& folder, const Manifest& manifest) {
  if (manifest.cluster != evidence.cluster().name)
    evidence.remark("it is the record of a run on " + text::quote(manifest.cluster), manifest_file);
  Folder extra{.read = folder.read, .origin = std::max(manifest.origin, folder.origin)};
  for (const auto& job : manifest.jobs) {
    const auto stranger = std::ranges::find_if(job.nodes, [&](const auto& node) {
      return evidence.inventory().class_of(node) == nullptr;
    });
    if (stranger != job.nodes.end() || (job.test == Test::inventory && job.nodes.empty())) {
      evidence.remark("not counted, since the cluster file has no such node", job.name);
    } else {
      JobReader(evidence, folder, job, extra.origin).read();
    }
  }
  std::ranges::copy_if(folder.files, std::back_inserter(extra.files),
                       [](const std::string& file) { return file.starts_with(extra_folder); });
  gather_loose(evidence, extra);
}

}  // namespace cw::judge
