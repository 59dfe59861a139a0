// The OSU Micro-Benchmarks, and our probe, which prints the same table. OSU marks no end, and its
// range of sizes is the user's choice, so a table that is cut between two rows looks whole.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "benchmark/formats.h"
#include "text/text.h"

namespace cw::benchmark {
namespace {

constexpr std::int64_t headline_bytes = 8;
constexpr Bytes absurd_message = Bytes::from_gib(1024);

struct Program {
  std::string_view title;  ///< In lower case.
  std::string_view name;
};

constexpr auto programs = std::to_array<Program>({
    {"*mpi_put*bi-directional*", "put_bibw"},
    {"*mpi_put*bandwidth*", "put_bw"},
    {"*mpi_get*bandwidth*", "get_bw"},
    {"*mpi_put*", "put_latency"},
    {"*mpi_get_accumulate*", "get_acc_latency"},
    {"*mpi_get*", "get_latency"},
    {"*mpi_accumulate*", "acc_latency"},
    {"*mpi_compare_and_swap*", "cas_latency"},
    {"*mpi_fetch_and_op*", "fop_latency"},
    {"*multiple bandwidth*", "mbw_mr"},
    {"*multi latency*", "multi_lat"},
    {"*multi-threaded latency*", "latency_mt"},
    {"*multi-process latency*", "latency_mp"},
    {"*bi*directional bandwidth*", "bibw"},
    {"*all-to-allv*", "alltoallv"},
    {"*all-to-allw*", "alltoallw"},
    {"*all-to-all*", "alltoall"},
    {"*broadcast*", "bcast"},
});

/// "OSU MPI-CUDA Non-blocking Allreduce Latency Test v7.4" is osu_iallreduce.
std::string program_of(std::string_view banner) {
  const auto title = text::lower(banner.substr(banner.find("OSU")));
  auto words = words_of(title);
  const auto library = words.size() > 1 && !words[1].starts_with("mpi") ? words[1] : "";
  std::erase_if(words, [](auto word) { return matches(word, {"non-blocking", "neighborhood"}); });
  std::string_view name = words.size() > 2 ? words[2] : "test";
  if (name == "bandwidth") name = "bw";
  const auto* known = std::ranges::find_if(
      programs, [&](const Program& program) { return matches(title, program.title); });
  if (known != programs.end()) name = known->name;
  return fmt::format("osu_{}{}{}{}{}{}", library, library.empty() ? "" : "_",
                     matches(title, "*non-blocking*") ? "i" : "",
                     matches(title, "*neighborhood*") ? "neighbor_" : "", name,
                     matches(title, "*persistent*") ? "_persistent" : "");
}

bool is_header(std::string_view line) {
  return matches(line, {"# Size *", "Size *(*", "# Avg Latency*", "# Overall(us)*"});
}

std::size_t decimals_of(std::string_view figure) {
  return figure.size() - std::min(figure.find('.'), figure.size());
}

/// One table. From 7.0 a run may print one for each data type.
class Table {
 public:
  Table(std::string_view header, std::string_view data_type)
      : columns_(columns_of(header)), data_type_(data_type) {
    for (auto& column : columns_)
      column.name = text::replace_all(text::lower(column.name), "avg ", "");
  }

  [[nodiscard]] const Column& main_column() const { return columns_.at(has_sizes() ? 1 : 0); }

  void read_row(Run& run, const Line& line) {
    const auto words = words_of(line.text);
    const auto size = has_sizes() ? text::whole_number(words[0]) : 0;
    // A script may print numbers of its own after the table, but they do not go on from it.
    if (!size || (!has_sizes() && !number(words[0])) || *size <= last_size_ ||
        *size > absurd_message.count || words.size() > columns_.size())
      return;
    if (words.size() == 1 && has_sizes() && *size != 2 * last_size_) return;
    const auto figure = words.size() > 1 && has_sizes() ? words[1] : words[0];
    if (matches(figure, {"nan", "-nan", "inf"}) || std::ranges::count(words, "Fail") > 0)
      return fail_on(run, &line);
    if (!number(figure)) return;
    const bool is_whole = words.size() == columns_.size() && decimals_of(figure) >= decimals_;
    if (!is_whole) return expect_end(run, false, fmt::format("the end of line {}", line.number));
    decimals_ = decimals_of(figure);
    last_size_ = *size;
    run.largest_message = std::max(run.largest_message, *size);
    for (std::size_t i = has_sizes() ? 1 : 0; i < words.size(); ++i)
      measure(run, name_of(columns_[i], *size), words[i], columns_[i].unit);
  }

  [[nodiscard]] std::string name_of(const Column& column, std::int64_t size) const {
    auto name = column.name;
    if (has_sizes()) name.append(" at ").append(std::to_string(size)).append(" B");
    if (!data_type_.empty()) name.append(" of ").append(data_type_);
    return name;
  }

  [[nodiscard]] bool has_sizes() const { return columns_.size() > 1 && columns_[0].name == "size"; }
  [[nodiscard]] bool empty() const { return last_size_ < 0; }

 private:
  std::vector<Column> columns_;
  std::string_view data_type_;
  std::int64_t last_size_ = -1;
  std::size_t decimals_ = 2;  ///< With the point.
};

void lead(Run& run, const Table& table) {
  run.unit = table.main_column().unit;
  if (!run.unit.ends_with("/s")) {
    lead_with(run, {table.name_of(table.main_column(), headline_bytes)});
    if (table.has_sizes()) expect_end(run, run.largest_message >= headline_bytes, "8 bytes");
    return;
  }
  const auto rows = table.main_column().name + " at ";
  std::optional<double> peak;
  for (const auto& metric : run.metrics) {
    if (metric.name.starts_with(rows)) peak = std::max(peak.value_or(0), metric.value);
  }
  if (peak) run.metrics.push_back({"peak bandwidth", *peak, run.unit});
  lead_with(run, {"peak bandwidth"});
}

void read_tables(Run& run, Lines lines) {
  std::vector<Table> tables;
  std::string_view data_type;
  for (const auto& line : lines) {
    if (line.text.starts_with("# Datatype: ")) {
      data_type = word_after(line.text.substr(0, line.text.find('.')), ":");
    } else if (is_header(line.text)) {
      tables.emplace_back(line.text, tables.empty() ? "" : data_type);
    } else if (!tables.empty()) {
      tables.back().read_row(run, line);
    }
  }
  expect_end(run, !tables.empty() && !tables.back().empty(), "any figure");
  if (!tables.empty()) lead(run, tables.front());
}

/// osu_init and osu_hello have no table.
void read_start_up(Run& run, Lines lines) {
  const auto* line = find(lines, {"nprocs: *avg: * ms", "This is a test with * processes"});
  expect_end(run, line != nullptr, "its result");
  if (line == nullptr) return;
  measure(run, "start-up time", word_after(line->text, "avg:"), "ms");
  measure(run, "processes", word_after(line->text, "with "));
  lead_with(run, {"start-up time"});
}

bool uses_gpus(Lines lines) {
  if (const auto* buffers = find(lines, {"# Send Buffer on *", "# Rank 0 Memory on *"}))
    return matches(buffers->text, {"*DEVICE*", "*MANAGED*"});
  return matches(lines.front().text, {"*-CUDA*", "*-ROCM*", "*-OPENACC*", "*-SYCL*", "*NCCL*"});
}

/// A list in braces would copy the run, and OSU's outputs are most of a large folder.
std::vector<Run> only(Run run) {
  std::vector<Run> runs;
  runs.push_back(std::move(run));
  return runs;
}

std::vector<Run> read_osu(Lines lines) {
  Run run{.tool = Tool::osu, .benchmark = program_of(lines.front().text)};
  run.unit = matches(lines.front().text, "*Bandwidth*") ? "MB/s" : "us";
  run.on_gpus = uses_gpus(lines);
  if (run.benchmark == "osu_init" || run.benchmark == "osu_hello") {
    read_start_up(run, lines);
    return only(std::move(run));
  }
  read_tables(run, lines);
  fail_on(run, find(lines, "DATA VALIDATION ERROR*"));
  const bool is_between_two = matches(run.benchmark, {"*latency*", "*bw*"});
  run.may_be_cut = run.largest_message < Bytes::from_mib(is_between_two ? 4 : 1).count;
  return only(std::move(run));
}

std::vector<Run> read_probe(Lines lines) {
  const auto kind = text::lower(word_after(lines.front().text, "MPI"));
  Run run{.tool = Tool::probe, .benchmark = "probe_" + kind};
  run.unit = kind == "latency" ? "us" : "MB/s";
  read_tables(run, lines);
  if (const auto* pair = find(lines, "# From * to *")) {
    run.hosts = {std::string(word_after(pair->text, "From ")),
                 std::string(word_after(pair->text, " to "))};
  }
  expect_end(run, find(lines, "# End of probe") != nullptr, "'End of probe'");
  return only(std::move(run));
}

}  // namespace

Format osu_format() {
  return {.landmarks = {{"# OSU * Test*"}, {"OSU MPI* Test v*"}}, .read = read_osu};
}

Format probe_format() {
  return {.landmarks = {{"# Clusterwright MPI * Probe"}}, .read = read_probe};
}

}  // namespace cw::benchmark
