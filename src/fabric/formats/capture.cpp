#include "fabric/formats/capture.h"

#include <array>
#include <optional>

#include <fmt/core.h>

#include "diag/limits/excess.h"
#include "diag/limits/records.h"
#include "fabric/formats/readers.h"
#include "fabric/formats/report.h"
#include "fabric/formats/soundness.h"
#include "fabric/formats/stream.h"
#include "fabric/formats/terminal.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

struct Reader {
  CaptureFormat (*format_of)(std::string_view line);
  void (*read)(std::string_view text, Survey& survey);
};

constexpr auto readers = std::to_array<Reader>({
    {records_format, read_records},
    {port_report_format, read_port_report},
    {iblinkinfo_format, read_iblinkinfo},
    {subnet_list_format, read_subnet_list},
});

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// What one look at each line finds. Lines are given by number, or 0.
struct Glance {
  const Reader* reader = nullptr;
  CaptureFormat format = CaptureFormat::unknown;
  int other_format = 0;
  int unanswered = 0;
  int lines = 0;
  int descriptions = 0;  ///< How many of them describe a node or a port.
};

Glance glance_at(std::string_view text) {
  Glance glance;
  for (Lines lines(text); lines.next(); glance.lines = lines.number()) {
    const auto line = lines.text();
    if (line.starts_with('[')) ++glance.descriptions;
    if (line.empty() || line.starts_with('[')) continue;
    if (glance.unanswered == 0 &&
        (has(line, "; umad (DR path") || has(line, "\"Port not available")))
      glance.unanswered = lines.number();
    for (const auto& reader : readers) {
      const auto format = reader.format_of(line);
      if (format == CaptureFormat::unknown) continue;
      ++glance.descriptions;
      if (glance.reader == nullptr) {
        glance.reader = &reader;
        glance.format = format;
      } else if (glance.other_format == 0 && glance.reader != &reader) {
        glance.other_format = lines.number();
      }
      break;
    }
  }
  return glance;
}

/// What pdsh or clush ("head1:") or a mail (">") has put before a description of a node or a port.
std::string_view margin_of(std::string_view line) {
  auto width = line.find_first_not_of("> ");
  if (width == 0) width = line.find(' ');
  if (width == std::string_view::npos || width == 0) return {};
  const auto margin = line.substr(0, line.find_last_not_of(' ', width - 1) + 1);
  if (!margin.ends_with(':') && !margin.ends_with('>')) return {};
  return glance_at(line.substr(width)).reader != nullptr ? margin : std::string_view{};
}

/// The lines that have the first margin, without it. They keep their numbers.
struct Unquoted {
  std::string text;
  int other_margin = 0;  ///< The first line that has another, or 0.
};

std::optional<Unquoted> unquote(std::string_view text) {
  std::string_view margin;
  for (Lines lines(text); margin.empty() && lines.next();) margin = margin_of(lines.text());
  if (margin.empty()) return std::nullopt;
  Unquoted unquoted;
  for (Lines lines(text); lines.next();) {
    const auto line = lines.text();
    if (line.starts_with(margin)) {
      unquoted.text += line.substr(margin.size());
    } else if (unquoted.other_margin == 0 && !margin_of(line).empty()) {
      unquoted.other_margin = lines.number();
    }
    if (!lines.unfinished()) unquoted.text += '\n';
  }
  return unquoted;
}

Capture refusal(int line, Code code, std::string message, std::string fix) {
  Capture capture;
  report(capture.diagnostics, line, code, std::move(message), std::move(fix));
  return capture;
}

Capture too_large(const std::string& excess) {
  return refusal(1, "fabric-too-large", "the file " + excess, "give one capture of one subnet");
}

Capture unrecognised(std::string_view text, int lines) {
  if (has(text, "# Topology file: generated")) {
    return refusal(lines, "truncated-capture", "the capture ends before its first node",
                   "capture the whole fabric again: ibnetdiscover > FILE");
  }
  const auto unknown = [](const char* message, const char* fix) {
    return refusal(1, "unknown-format", message, fix);
  };
  constexpr const char* capture =
      "give the output of ibnetdiscover or iblinkinfo, an ibsim file, or opensm-subnet.lst";
  if (text.empty()) return unknown("the file is empty", capture);
  if (text.find('\0') != std::string_view::npos)
    return unknown("the file is not plain text",
                   "unpack it if it is compressed, or save it as UTF-8");
  if (has(text, "Unicast lids") || has(text, "dump_ucast_routes"))
    return unknown("the file holds forwarding tables, and no cables", capture);
  return unknown("no line of the file describes a node of a fabric", capture);
}

void interpret(Fabric& fabric) {
  fabric.mark_aggregation_nodes();
  for (auto& node : fabric.nodes) {
    // A port that no subnet manager has reached yet shows 65535.
    for (auto& port : node.ports) {
      if (port.lid > most_lids) port.lid = 0;
    }
  }
}

Capture read_described(std::string_view text, const Glance& glance) {
  if (glance.reader == nullptr) return unrecognised(text, glance.lines);
  if (glance.descriptions > limits::fabric_ports + limits::fabric_nodes)
    return too_large("describes more than " + text::count(limits::fabric_ports, "port"));
  Survey survey(glance.format);
  glance.reader->read(text, survey);
  auto capture = std::move(survey).finish();
  if (!capture.diagnostics.has_errors()) {
    interpret(capture.fabric);
    check_soundness(capture.fabric, capture.diagnostics);
  }
  if (glance.other_format > 0) {
    report(capture.diagnostics, glance.other_format, "several-captures",
           fmt::format("a capture in another format starts here; only that of {} was read",
                       name_of(glance.format)),
           "keep one capture in a file");
  }
  if (glance.unanswered > 0) {
    report(capture.diagnostics, glance.unanswered, "incomplete-discovery",
           "a node did not answer, so it and any that lie behind it are missing",
           "check that link, and capture again");
  }
  return capture;
}

Capture read_plain(std::string_view text) {
  const auto glance = glance_at(text);
  const auto unquoted = glance.reader == nullptr ? unquote(text) : std::nullopt;
  if (!unquoted) return read_described(text, glance);
  auto capture = read_described(unquoted->text, glance_at(unquoted->text));
  if (unquoted->other_margin > 0) {
    report(capture.diagnostics, unquoted->other_margin, "several-captures",
           "another host's capture starts here; only that of the first was read",
           "keep one capture in a file");
  }
  return capture;
}

}  // namespace

std::string_view name_of(CaptureFormat format) {
  constexpr auto names =
      std::to_array<std::string_view>({"unknown", "ibnetdiscover", "ibnetdiscover -p", "iblinkinfo",
                                       "iblinkinfo -l", "ibsim", "opensm-subnet.lst"});
  return names.at(static_cast<std::size_t>(format));
}

Capture read_capture(std::string_view text) {
  if (std::ssize(text) > limits::capture_bytes)
    return too_large(fmt::format("is larger than {} MiB", limits::capture_bytes >> 20));
  if (const auto excess = limits::excess_of_lines(text, limits::capture_lines))
    return too_large(*excess);
  return has_terminal_codes(text) ? read_plain(as_displayed(text)) : read_plain(text);
}

}  // namespace cw::fabric
