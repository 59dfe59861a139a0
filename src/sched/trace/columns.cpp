#include "sched/trace/columns.h"

#include <algorithm>
#include <array>
#include <map>

#include "sched/trace/lines.h"
#include "text/text.h"

namespace cw::sched::trace {
namespace {

struct Known {
  std::string_view name;
  Column column;
  Form form;
};

// clang-format off
constexpr auto known = std::to_array<Known>({
    {"JobID", Column::job_id, Form::id},
    {"JobIDRaw", Column::job_id_raw, Form::id},
    {"Cluster", Column::cluster, Form::name},
    {"User", Column::user, Form::name},
    {"UID", Column::uid, Form::number},
    {"Account", Column::account, Form::name},
    {"QOS", Column::qos, Form::name},
    {"Submit", Column::submit, Form::date},
    {"SubmitTime", Column::submit, Form::date},
    {"Eligible", Column::eligible, Form::date},
    {"EligibleTime", Column::eligible, Form::date},
    {"Start", Column::start, Form::date},
    {"StartTime", Column::start, Form::date},
    {"End", Column::end, Form::date},
    {"EndTime", Column::end, Form::date},
    {"Elapsed", Column::elapsed, Form::number},
    {"ElapsedRaw", Column::elapsed_raw, Form::number},
    {"Timelimit", Column::limit, Form::number},
    {"TimelimitRaw", Column::limit_raw, Form::number},
    {"TimelimitR", Column::limit_raw, Form::number},  // As the aligned table cuts it.
    {"State", Column::state, Form::state},
    {"NodeList", Column::node_list, Form::hosts},
    {"SubmitLine", Column::submit_line, Form::command},
    {"Partition", Column::partition, Form::name},
    {"Constraints", Column::constraints, Form::constraint},
    {"ReqTRES", Column::req_tres, Form::tres},
    {"ReqCPUS", Column::req_cpus, Form::number},
    {"ReqNodes", Column::req_nodes, Form::number},
    {"ReqMem", Column::req_mem, Form::number},
    {"ReqGRES", Column::req_gres, Form::anything},
    {"AllocTRES", Column::alloc_tres, Form::tres},
    {"NCPUS", Column::alloc_cpus, Form::number},
    {"AllocCPUS", Column::alloc_cpus, Form::number},
    {"NNodes", Column::alloc_nodes, Form::number},
    {"AllocNodes", Column::alloc_nodes, Form::number},
    {"AdminComment", Column::other, Form::prose},
    {"Comment", Column::other, Form::prose},
    {"CPUTime", Column::other, Form::number},
    {"ExitCode", Column::other, Form::number},
    {"Extra", Column::other, Form::prose},
    {"JobName", Column::other, Form::prose},
    {"NTasks", Column::other, Form::number},
    {"Priority", Column::other, Form::number},
    {"StdErr", Column::other, Form::prose},
    {"StdOut", Column::other, Form::prose},
    {"SystemComment", Column::other, Form::prose},
    {"WorkDir", Column::other, Form::path},
});
// clang-format on

bool in_name(char c) { return text::is_alphanumeric(c) || c == '_'; }

/// What most often stands between two names, without the spaces and quotes around it.
std::string separator_in(std::string_view line) {
  std::map<std::string, int> counts;
  const auto* gap = std::find_if_not(std::ranges::find_if(line, in_name), line.end(), in_name);
  while (gap != line.end()) {
    const auto* name = std::find_if(gap, line.end(), in_name);
    std::string between(gap, name);
    std::erase_if(between, [](char c) { return c == ' ' || c == '"'; });
    if (!between.empty() && name != line.end()) ++counts[between];
    gap = std::find_if_not(name, line.end(), in_name);
  }
  const auto most =
      std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
  return most == counts.end() ? " " : most->first;
}

std::vector<std::string> names_in(std::string_view line, const std::string& separator) {
  if (separator == " ") return text::words(line);
  return text::split(text::replace_all(line, separator, "\n"), '\n');
}

}  // namespace

Heading heading_named(std::string_view name) {
  std::string letters(name);
  std::erase_if(letters, [](char c) { return !text::is_alphanumeric(c); });
  for (const auto& each : known) {
    if (text::equal_ignoring_case(each.name, letters)) return {each.column, each.form};
  }
  return {};
}

std::string_view name_of(Column column) {
  return std::ranges::find(known, column, &Known::column)->name;
}

std::optional<Header> read_header(std::string_view line) {
  // The command that made the table names the same columns, and is often pasted above it.
  constexpr std::size_t longest = 16384;
  if (line.size() > longest || line.find("sacct ") != std::string_view::npos ||
      line.find("format=") != std::string_view::npos)
    return std::nullopt;
  Header header{.separator = separator_in(line)};
  if (line.starts_with(';') && header.separator != ";") return std::nullopt;
  auto names = names_in(line, header.separator);
  for (; !names.empty() && trimmed(names.back()).empty(); names.pop_back()) ++header.trailing;

  std::size_t recognised = 0;
  bool has_id = false;
  for (const auto& name : names) {
    const auto heading = header.headings.emplace_back(heading_named(name));
    recognised += heading.form == Form::anything ? 0 : 1;
    has_id |= heading.form == Form::id;
  }
  // A title may well speak of a user, a start and an end.
  const bool plain = has_id ? recognised >= 2 : recognised >= 3 && recognised * 2 > names.size();
  return plain ? std::optional(std::move(header)) : std::nullopt;
}

}  // namespace cw::sched::trace
