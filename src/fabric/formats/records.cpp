// A record for each node, with a line for each of its cables:
//
//   switchguid=0x2c90300a1(2c90300a1)
//   Switch 36 "S-00000002c90300a1"  # "leaf1" base port 0 lid 2 lmc 0
//   [1] "H-00000002c90300b0"[1](2c90300b1)  # "node1 HCA-1" lid 7 4xHDR
//
// ibsim needs only `Switch 36 "leaf1"` and `[1] "node1"[1]`, and counts out the GUIDs itself.
#include <array>
#include <bit>

#include <fmt/core.h>

#include "fabric/formats/rate.h"
#include "fabric/formats/readers.h"
#include "fabric/formats/report.h"
#include "fabric/formats/scanner.h"
#include "fabric/formats/stream.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

enum Type : std::uint8_t { switch_type, adapter_type, router_type };

/// Takes the start of a record's first line: "Switch 36".
bool take_heading(Scanner& line, Type& type, int& ports) {
  if (line.take("Switch")) {
    type = switch_type;
  } else if (line.take("Ca") || line.take("Hca")) {
    type = adapter_type;
  } else if (line.take("Rt")) {
    type = router_type;
  } else {
    return false;
  }
  return line.decimal(ports) && (line.done() || line.rest().starts_with('"'));
}

bool take_id(Scanner& line, std::string_view& id) {
  return line.take("\"") && line.until("\"", id);
}

/// ibnetdiscover's names for nodes are "S-", "H-" or "R-" and the GUID.
std::optional<Guid> guid_in(std::string_view id) {
  Scanner name(id);
  Guid guid = 0;
  const bool fits = id.size() == 18 && (name.take("S-") || name.take("H-") || name.take("R-")) &&
                    name.hex(guid) && name.done();
  return fits ? std::optional(guid) : std::nullopt;
}

/// Takes what may follow a port's number: its label on a chassis, "[ext 7]", and its GUID, "(2c9)".
bool take_port_details(Scanner& line, Guid& guid) {
  if (line.take("[ext") && !line.past("]")) return false;
  return !line.take("(") || (line.hex(guid) && line.take(")"));
}

bool take_quoted(Scanner& comment, std::string_view& name) {
  return comment.take("\"") && comment.until_last("\"", name);
}

/// Takes "lid 7 lmc 0". Without the LMC, a LID is that of the far end.
void take_own_lid(Scanner& comment, Port& port) {
  auto ahead = comment;
  Lid lid = 0;
  std::uint8_t lmc = 0;
  if (!(ahead.take("lid") && ahead.decimal(lid) && ahead.take("lmc") && ahead.decimal(lmc))) return;
  port.lid = lid;
  port.lmc = lmc & 7;
  comment = ahead;
}

/// ibsim's `w=`, `s=` and `e=` are PortInfo's masks of what is enabled. The best of each is used.
struct Masks {
  unsigned width = 0;
  unsigned speed = 0;
  unsigned extended_speed = 0;

  void apply_to(Port& port) const {
    using enum Speed;
    constexpr std::array widths{0, 1, 4, 8, 12};
    constexpr std::array speeds{unknown, sdr, ddr, qdr};
    constexpr std::array extended_speeds{unknown, fdr, edr, hdr, ndr};
    const bool two_lanes_at_best = (width & 0x1e) == 0x10;
    port.width = two_lanes_at_best ? 2 : widths.at(std::bit_width(width & 0xf));
    port.speed = std::max(speeds.at(std::bit_width(speed & 0x7)),
                          extended_speeds.at(std::bit_width(extended_speed & 0xf)));
  }
};

/// Reads "4xEDR" or the masks, among any other words.
void read_rate(Scanner words, Masks masks, Port& port) {
  while (!words.done()) {
    Scanner word(words.word());
    if (word.take("w=")) word.decimal(masks.width);
    if (word.take("s=")) word.decimal(masks.speed);
    if (word.take("e=")) word.decimal(masks.extended_speed);
    if (int width = 0; word.decimal(width) && word.take("x") && !word.done()) {
      port.width = width;
      port.speed = speed_from(word.rest());
      return;
    }
  }
  masks.apply_to(port);
}

/// ibsim's count of the GUIDs of one type of node.
struct GuidCounter {
  Guid base = 0;
  Guid next = base;
  bool just_set = false;
  Guid port_guid = 0;  ///< A switch's, if it was set too.

  /// Reads "=0x100", which sets the base, or "+0x10", which counts from it.
  void set(Scanner line) {
    const bool relative = line.take("+");
    if (relative) line.take("=");
    if (!relative && !line.take("=")) return;
    Guid value = 0;
    if (!(line.rest().starts_with("0x") ? line.hex(value) : line.decimal(value))) return;
    if (!relative) base = value;
    next = relative ? base + value : base;
    just_set = true;
    if (!(line.take("(") && line.hex(port_guid))) port_guid = 0;
  }
};

class RecordReader {
 public:
  RecordReader(std::string_view text, Survey& survey) : lines_(text), survey_(survey) {}

  void read() {
    while (lines_.next() && !survey_.diagnostics().any("fabric-too-large")) {
      Scanner line(lines_.text());
      Type type{};
      int number = 0;
      if (line.take("[")) {
        // A prompt may start with a bracket too, and so do a shell's notes about its jobs.
        if (line.decimal(number) && line.take("]") && is_rest_of_port_line(line))
          judge(read_port(line, number));
      } else if (take_heading(line, type, number)) {
        judge(read_heading(line, type, number));
      } else {
        read_directive(Scanner(lines_.text()));
      }
    }
    // With a map of node names, ibnetdiscover renames an adapter only where a switch mentions it.
    for (const auto& [key, name] : mentions_) {
      const auto node = survey_.find(key);
      if (node && !survey_.fabric().nodes[*node].is_switch())
        survey_.fabric().nodes[*node].name = name;
    }
  }

 private:
  static bool is_rest_of_port_line(const Scanner& line) {
    return line.done() || line.rest().find_first_of("\"([") == 0;
  }

  [[nodiscard]] bool is_discovered() const { return survey_.format() != CaptureFormat::ibsim; }

  void judge(bool readable) {
    readable ? survey_.accept(lines_.number()) : survey_.reject(lines_.number());
  }

  void complain(Code code, std::string message, std::string fix) {
    report(survey_.diagnostics(), lines_.number(), code, std::move(message), std::move(fix));
  }

  NodeKey key_of(std::string_view id) { return keys_.try_emplace(id, keys_.size()).first->second; }

  void read_directive(Scanner line) {
    if (line.take("switchguid")) return guids_[switch_type].set(line);
    if (line.take("caguid") || line.take("hcaguids")) return guids_[adapter_type].set(line);
    if (line.take("rtguid")) return guids_[router_type].set(line);
    if (line.take("# Topology file: generated") && !survey_.fabric().nodes.empty()) {
      survey_.start_again(lines_.number());
      mentions_.clear();
      node_.reset();
    }
    if (is_discovered()) return;
    if (line.take("width") && line.take("=")) line.decimal(masks_.width);
    if (line.take("speed") && line.take("=")) line.decimal(masks_.speed);
    if (line.take("extspeed") && line.take("=")) line.decimal(masks_.extended_speed);
    if (line.take("include") || line.take("module") || line.take("@[") || line.take("do ")) {
      complain("unreadable-line", "ibsim's includes, modules, aliases and commands are not read",
               "start ibsim on this file, and capture its fabric with ibnetdiscover");
    }
  }

  bool read_heading(Scanner line, Type type, int ports) {
    node_.reset();
    in_lost_record_ = true;
    std::string_view id;
    if (!take_id(line, id)) return false;
    auto& guids = guids_.at(type);
    Node node{.kind = type == switch_type ? NodeKind::switch_chip : NodeKind::adapter,
              .guid = guids.just_set ? guids.next : guid_in(id).value_or(guids.next),
              .line = lines_.number()};
    Port itself{.guid = guids.port_guid != 0 ? guids.port_guid : node.guid};
    guids = {guids.base, node.guid + (node.is_switch() ? 1 : Guid{1} + ports)};

    std::string_view description;
    if (line.take("#")) take_quoted(line, description);
    node.name = description.empty() ? id : description;
    if (line.past("port 0")) take_own_lid(line, itself);

    if (const auto twin = survey_.find(key_of(id))) {
      report_twin(id, survey_.fabric().nodes[*twin]);
    } else if ((node_ = survey_.add(key_of(id), std::move(node), ports)) && type == switch_type) {
      survey_.fabric().at({*node_, 0}) = itself;
    }
    return true;
  }

  void report_twin(std::string_view id, const Node& twin) {
    if (is_discovered()) {
      complain("duplicate-guid",
               fmt::format("this node has the GUID 0x{:016x}, as has {} on line {}", twin.guid,
                           text::quote(twin.name), twin.line),
               "give one of them another GUID; or, if a record was pasted twice, remove it");
    } else {
      complain("duplicate-node",
               fmt::format("line {} has a node named {} already", twin.line, text::quote(id)),
               "give each node a name of its own");
    }
  }

  bool read_port(Scanner line, int number) {
    Port port{.line = lines_.number()};
    FarEnd far{.port = 1};
    Guid far_guid = 0;
    if (!take_port_details(line, port.guid) || !take_id(line, far.name)) return false;
    far.key = key_of(far.name);
    if (line.done() && lines_.unfinished()) return false;
    if (line.take("[") && !(line.decimal(far.port) && line.take("]"))) return false;
    if (!take_port_details(line, far_guid)) return false;

    if (line.take("#")) take_own_lid(line, port);
    if (take_quoted(line, far.name) && is_discovered() && far_guid != 0 && !far.name.empty())
      mentions_.emplace_back(far.key, far.name);
    read_rate(line, masks_, port);
    // ibnetdiscover ends each line with the rate.
    if (lines_.unfinished() && is_discovered() && port.speed == Speed::unknown) return false;

    if (node_) {
      add_port(number, port, far);
    } else if (!std::exchange(in_lost_record_, true)) {
      complain("truncated-capture", "the capture starts in the middle of a node's record",
               "capture straight into a file; a terminal keeps only so many lines");
    }
    return true;
  }

  void add_port(int number, Port port, const FarEnd& far) {
    auto& node = survey_.fabric().nodes[*node_];
    if (number < 1 || number >= std::ssize(node.ports)) {
      return complain(
          "unreadable-line",
          fmt::format("{} has no port {}: line {} gives it {}", text::quote(node.name), number,
                      node.line, text::count(std::ssize(node.ports) - 1, "port")),
          "mend the port's number, or the number of ports");
    }
    if (const int earlier = node.ports[number].line; earlier > 0) {
      return complain("unreadable-line",
                      fmt::format("port {} of {} is on line {} already", number,
                                  text::quote(node.name), earlier),
                      "remove one of the lines, or restore the heading between them");
    }
    if (!node.is_switch() && port.guid == 0) port.guid = node.guid + number;
    node.ports[number] = port;
    survey_.claim({*node_, number}, far);
  }

  Lines lines_;
  Survey& survey_;
  std::array<GuidCounter, 3> guids_{{{0x200000}, {0x100000}, {0}}};  ///< By `Type`.
  Masks masks_;
  std::unordered_map<std::string_view, NodeKey> keys_;
  std::vector<std::pair<NodeKey, std::string_view>> mentions_;
  std::optional<int> node_;      ///< Whose record this is.
  bool in_lost_record_ = false;  ///< If there is no such node: whether that has been reported.
};

}  // namespace

CaptureFormat records_format(std::string_view line) {
  Scanner heading(line);
  Type type{};
  int ports = 0;
  std::string_view id;
  if (!take_heading(heading, type, ports) || !take_id(heading, id)) return CaptureFormat::unknown;
  return guid_in(id) ? CaptureFormat::ibnetdiscover : CaptureFormat::ibsim;
}

void read_records(std::string_view text, Survey& survey) { RecordReader(text, survey).read(); }

}  // namespace cw::fabric
