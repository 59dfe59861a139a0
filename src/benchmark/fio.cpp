// fio's three outputs: JSON, text and terse. Jobs of one group run together, so their rates add
// up; "read.bw" and "write.bw" are those of the best group.
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "benchmark/formats.h"
#include "diag/limits/excess.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::benchmark {
namespace {

using Json = nlohmann::json;

constexpr std::array directions{"read", "write"};

Run blank() { return {.tool = Tool::fio, .benchmark = "fio", .unit = "KiB/s"}; }

void conclude(Run& run) {
  lead_with(run, {"write.bw", "read.bw"});
  if (run.status == Status::ok && !run.headline)
    spoil(run, Status::failed, "it read and wrote nothing");
}

void check_error(Run& run, std::string_view job, double error) {
  if (error != 0)
    spoil(run, Status::failed, fmt::format("job {} ended with error {}", text::quote(job), error));
}

class Totals {
 public:
  void add(Run& run, double group, std::string_view job, const std::string& direction,
           double kib_per_second, double iops) {
    if (kib_per_second <= 0 && iops <= 0) return;
    if (constexpr double absurd = 1e30; std::max(kib_per_second, iops) > absurd)
      return spoil(run, Status::failed, fmt::format("job {} has an absurd rate", text::quote(job)));
    run.metrics.push_back({fmt::format("{} {}.bw", job, direction), kib_per_second, "KiB/s"});
    run.metrics.push_back({fmt::format("{} {}.iops", job, direction), iops, "IOPS"});
    sums_[direction + ".bw"][group] += kib_per_second;
    sums_[direction + ".iops"][group] += iops;
  }

  void report(Run& run) const {
    for (const auto& [name, groups] : sums_) {
      double best = 0;
      for (const auto& group : groups) best = std::max(best, group.second);
      run.metrics.push_back({name, best, name.ends_with(".bw") ? "KiB/s" : "IOPS"});
    }
    conclude(run);
  }

 private:
  std::map<std::string, std::map<double, double>> sums_;
};

/// Its brace stands on the line before the landmark, and its warnings may fall among its lines.
std::string document_in(Lines lines) {
  std::string text = lines.front().text.starts_with('{') ? "" : "{";
  for (const auto& line : lines) {
    if (line.text.find_first_of("{}[]\"-0123456789") == 0) text.append(line.text).push_back('\n');
  }
  return text;
}

void read_path(Run& run, const Json& owner, const char* key) {
  if (!owner.contains(key)) return;
  for (const auto* option : {"filename", "directory"})
    run.path = owner[key].value(option, run.path);
}

void read_jobs(Run& run, const Json& document) {
  Totals totals;
  read_path(run, document, "global options");
  for (const auto& job : document.at(document.contains("client_stats") ? "client_stats" : "jobs")) {
    const auto name = job.value("jobname", "");
    check_error(run, name, job.value("error", 0.0));
    if (name == "All clients") continue;
    read_path(run, job, "job options");
    add_host(run, job.value("hostname", ""));
    for (const auto* direction : directions) {
      if (!job.contains(direction)) continue;
      totals.add(run, job.value("groupid", 0.0), name, direction, job[direction].value("bw", 0.0),
                 job[direction].value("iops", 0.0));
    }
  }
  totals.report(run);
}

std::vector<Run> read_json(Lines lines) {
  auto run = blank();
  const auto text = document_in(lines);
  if (const auto excess = limits::excess_of_json(text)) {
    spoil(run, Status::incomplete, "its JSON " + *excess);
    return {run};
  }
  try {
    Json document;
    std::istringstream(text) >> document;  // Unlike parse(), this lets anything follow.
    read_jobs(run, document);
  } catch (const Json::exception&) {
    spoil(run, Status::incomplete, "its JSON is cut off or damaged");
  }
  return {run};
}

/// Versions 3 to 5 of the format, a line for each job.
std::vector<Run> read_terse(Lines lines) {
  auto run = blank();
  Totals totals;
  for (const auto& line : lines) {
    if (!matches(line.text, "*;fio-*")) continue;
    const auto fields = text::split(line.text, ';');
    const std::size_t stride = fields[0] == "5" ? 47 : 41;
    const bool is_whole = fields.size() >= 39 + (2 * stride);
    expect_end(run, is_whole, fmt::format("the end of line {}", line.number));
    if (!is_whole) continue;
    const auto at = [&](std::size_t field) { return number(fields[field]).value_or(0); };
    check_error(run, fields[2], at(4));
    totals.add(run, at(3), fields[2], "read", at(6), at(7));
    totals.add(run, at(3), fields[2], "write", at(6 + stride), at(7 + stride));
  }
  totals.report(run);
  return {run};
}

/// "469MiB/s". Before 3.0 it would have been "469MB/s", and meant the same.
void measure_rate(Run& run, std::string name, std::string_view word, bool is_old) {
  const auto unit = std::min(word.find_first_not_of("0123456789."), word.size());
  if (const auto value = number(word.substr(0, unit)); value && word.ends_with("/s"))
    run.metrics.push_back({std::move(name), *value, std::string(word.substr(unit)), is_old});
}

/// "  read: IOPS=85.1k, BW=333MiB/s (349MB/s)", or "read : io=1MB, bw=129836KB/s, iops=253".
void read_job_line(Run& run, const std::string& name, std::string_view line) {
  const bool is_old = matches(line, "* iops=*");
  measure_rate(run, name + ".bw", word_after(line, is_old ? "bw=" : "BW="), is_old);
  const auto iops = word_after(line, is_old ? "iops=" : "IOPS=");
  measure(run, name + ".iops", text::replace_all(text::replace_all(iops, "k", "e3"), "M", "e6"),
          "IOPS");
}

void keep_best_group(Run& run, Lines lines, std::string_view pattern, const std::string& name) {
  Run groups;
  for (const auto& line : lines) {
    if (!matches(line.text, pattern)) continue;
    const bool is_old = matches(line.text, "*aggrb=*");
    measure_rate(groups, name, word_after(line.text, is_old ? "aggrb=" : "bw="), is_old);
  }
  const auto best = std::ranges::max_element(groups.metrics, {}, &Metric::rate);
  if (best != groups.metrics.end()) run.metrics.push_back(*best);
}

std::vector<Run> read_text(Lines lines) {
  if (find(lines, {"*: (g=*", "*: (groupid=*"}) == nullptr) return {};
  if (lines.back().text == "{" && find(lines, "*: (groupid=*") == nullptr)
    return {};  // JSON follows.
  auto run = blank();
  std::string_view job;
  std::string_view group = "0";
  std::set<std::string> totals_due;  // Each direction of each group has a closing line.
  int totals = 0;
  for (const auto& line : lines) {
    if (matches(line.text, "*: (groupid=*err=*")) {
      job = line.text.substr(0, line.text.find(": (groupid"));
      group = word_after(line.text, "groupid=");
      if (!word_after(line.text, "err=").starts_with("0:")) fail_on(run, &line);
    } else if (matches(line.text,
                       {"read: IOPS=*", "write: IOPS=*", "read : io=*", "write: io=*"})) {
      const auto* direction = directions.at(line.text.starts_with("read") ? 0 : 1);
      read_job_line(run, fmt::format("{} {}", job, direction), line.text);
      totals_due.insert(fmt::format("{} {}", group, direction));
    } else if (matches(line.text,
                       {"READ: *run=*", "WRITE: *run=*", "READ: *maxt=*", "WRITE: *maxt=*"})) {
      ++totals;
    }
  }
  keep_best_group(run, lines, "READ: *", "read.bw");
  keep_best_group(run, lines, "WRITE: *", "write.bw");
  fail_on(run, find(lines, {"fio: *error*", "verify: bad *", "*: verify failed at *"}));
  if (find(lines, "fio: terminating on signal*") != nullptr)
    spoil(run, Status::incomplete, "a signal ended it early");
  const bool has_status = find(lines, "Run status group *") != nullptr;
  expect_end(run, has_status && totals >= std::ssize(totals_due), "its 'Run status'");
  conclude(run);
  return {run};
}

}  // namespace

Format fio_json_format() {
  return {.landmarks = {{"\"fio version\"*"}, {"{*\"fio version\"*"}}, .read = read_json};
}

Format fio_terse_format() {
  return {.landmarks = {{"3;fio-*", 1, true}, {"4;fio-*", 1, true}, {"5;fio-*", 1, true}},
          .read = read_terse};
}

Format fio_text_format() {
  return {.landmarks = {{"*: (g=*): rw=*", 1, true},
                        {"Starting 1 process", 2, true},
                        {"Starting * processes", 2, true},
                        {"*: (groupid=*err=*", 2, true}},
          .end = "Run status group *",
          .read = read_text};
}

}  // namespace cw::benchmark
