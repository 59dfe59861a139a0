#include "fabric/formats/survey.h"

#include <algorithm>
#include <unordered_set>

#include <fmt/core.h>

#include "diag/limits/records.h"
#include "fabric/formats/report.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

static_assert(most_ports == limits::fabric_node_ports && most_lids == limits::fabric_nodes);

std::string way_to_complete(CaptureFormat format) {
  if (format == CaptureFormat::ibsim) return "copy the whole file again, or add what it lacks";
  if (format == CaptureFormat::subnet_list)
    return "copy it again once OpenSM has finished its sweep";
  return fmt::format("capture the whole fabric again, with no other option: {} > FILE",
                     name_of(format));
}

std::string way_to_reconcile(CaptureFormat format) {
  if (format == CaptureFormat::ibsim) return "list the cable at both of its ends, or at neither";
  return "capture again while no link is changing; if you edit a capture, edit both ends of a "
         "cable";
}

/// A link runs at the lower rate of its ends. Zero is unknown.
template <class Rate>
void negotiate(Rate& a, Rate& b) {
  a = b = a == Rate{} || b == Rate{} ? std::max(a, b) : std::min(a, b);
}

}  // namespace

std::optional<int> Survey::find(NodeKey key) const {
  const auto found = nodes_.find(key);
  return found == nodes_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> Survey::add(NodeKey key, Node node, int ports) {
  auto& nodes = fabric().nodes;
  ports_ += ports;
  if (ports > most_ports) {
    report(diagnostics(), node.line, "fabric-too-large",
           fmt::format("{} has {} ports", text::quote(node.name), text::grouped(ports)),
           fmt::format("give a node at most {}, which is InfiniBand's limit", most_ports));
    return std::nullopt;
  }
  if (nodes.size() >= most_lids || ports_ > limits::fabric_ports) {
    report(diagnostics(), node.line, "fabric-too-large",
           fmt::format("here the fabric passes {} nodes or {} ports", text::grouped(most_lids),
                       text::grouped(limits::fabric_ports)),
           "give one subnet at a time");
    return std::nullopt;
  }
  node.ports.resize(ports + 1);
  nodes.push_back(std::move(node));
  nodes_.emplace(key, nodes.size() - 1);
  return nodes.size() - 1;
}

void Survey::claim(PortId near, const FarEnd& far) { claims_.push_back({near, far}); }

void Survey::reject(int line) {
  if (rejected_.size() <= Diagnostics::most_per_code) rejected_.push_back(line);
}

void Survey::start_again(int line) {
  auto rejected = std::move(rejected_);
  *this = Survey(format());
  rejected_ = std::move(rejected);
  std::erase_if(rejected_, [&](int earlier) { return earlier < line; });
  last_start_ = line;
}

Capture Survey::finish() && {
  if (last_start_ > 0) {
    report(diagnostics(), last_start_, "several-captures",
           "the file holds several captures; only the last, which starts here, was read",
           "keep one capture in a file");
  }
  if (diagnostics().any("fabric-too-large")) return std::move(capture_);
  report_rejected();
  if (diagnostics().has_errors()) return std::move(capture_);

  for (const auto& [near, far] : claims_)
    fabric().at(near).peer = {find(far.key).value_or(-1), far.port};
  if (report_truncation()) return std::move(capture_);
  for (const auto& claim : claims_) check_far_end(claim);
  if (diagnostics().has_errors()) return std::move(capture_);

  for (const auto& claim : claims_) {
    auto& near = fabric().at(claim.near);
    negotiate(near.width, fabric().at(near.peer).width);
    negotiate(near.speed, fabric().at(near.peer).speed);
  }
  return std::move(capture_);
}

void Survey::report_rejected() {
  for (const int line : rejected_) {
    if (line == rejected_.back() && line >= last_line_) {
      report(diagnostics(), line, "truncated-capture",
             "the capture stops in the middle of this line", way_to_complete(format()));
    } else {
      report(diagnostics(), line, "unreadable-line",
             fmt::format("this is no whole line of {}", name_of(format())),
             "mend it, or capture straight into a file: a terminal wraps lines, and 2>&1 breaks "
             "them with warnings");
    }
  }
}

/// Whether the port's line would have come after the file's last.
bool Survey::is_past_the_end(PortId id) const {
  const auto& nodes = capture_.fabric.nodes;
  if (id.node != std::ssize(nodes) - 1) return false;
  const auto& ports = nodes.back().ports;
  const bool descending = format() == CaptureFormat::ibnetdiscover_ports;
  for (int number = 1; number < std::ssize(ports); ++number) {
    if (ports[number].line > 0 && (descending ? number <= id.port : number >= id.port))
      return false;
  }
  const bool states_size =
      format() == CaptureFormat::ibnetdiscover || format() == CaptureFormat::ibsim;
  return id.port > 0 && (!states_size || id.port < std::ssize(ports));
}

bool Survey::report_truncation() {
  std::unordered_set<NodeKey> missing;
  const Claim* first = nullptr;
  for (const auto& claim : claims_) {
    const auto far = fabric().at(claim.near).peer;
    if (far.node < 0) missing.insert(claim.far.key);
    if (first == nullptr && (far.node < 0 || is_past_the_end(far))) first = &claim;
  }
  if (first == nullptr) return false;
  report(diagnostics(), last_line_, "truncated-capture",
         fmt::format("the capture ends here without describing port {} of {}, which line {} cables "
                     "to {}{}",
                     first->far.port, text::quote(first->far.name), fabric().at(first->near).line,
                     describe(first->near),
                     missing.size() > 1
                         ? fmt::format("; {} are missing", text::count(std::ssize(missing), "node"))
                         : ""),
         way_to_complete(format()));
  return true;
}

void Survey::check_far_end(const Claim& claim) {
  const auto& near = fabric().at(claim.near);
  const auto complain = [&](Code code, std::string_view objection) {
    // One slip spoils two lines, and is reported at the first.
    const bool reported = blamed_.contains(claim.near) || blamed_.contains(near.peer);
    blamed_.insert({claim.near, near.peer});
    if (reported) return;
    report(diagnostics(), near.line, code,
           fmt::format("{} leads to {}, {}", describe(claim.near), describe(near.peer), objection),
           way_to_reconcile(format()));
  };
  const auto& far_node = fabric().nodes[near.peer.node];
  if (near.peer == claim.near) return complain("ends-disagree", "which is itself");
  if (near.peer.port < 1 || near.peer.port >= std::ssize(far_node.ports))
    return complain("ends-disagree", fmt::format("which line {} does not give it", far_node.line));

  const auto& far = fabric().at(near.peer);
  if (!far.cabled()) {
    complain("one-sided-link",
             fmt::format("which has no cable (line {})", far.line > 0 ? far.line : far_node.line));
  } else if (far.peer != claim.near) {
    complain("ends-disagree",
             fmt::format("but line {} cables that to {}", far.line, describe(far.peer)));
  }
}

std::string Survey::describe(PortId id) const {
  return fmt::format("port {} of {}", id.port, capture_.fabric.describe(id.node));
}

}  // namespace cw::fabric
