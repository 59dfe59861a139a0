#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "fabric/formats/capture.h"

namespace cw::fabric {

/// Whatever tells a file's nodes apart: a GUID, or a number that the reader gave to a name.
using NodeKey = std::uint64_t;

/// What a line says of the far end of its cable.
struct FarEnd {
  NodeKey key = 0;
  int port = 0;
  std::string_view name;
};

/// Collects what a file says, and then joins the ends of its cables. Every format lists each cable
/// at both of its ends, which is how a damaged file is told from a damaged fabric.
class Survey {
 public:
  explicit Survey(CaptureFormat format) { capture_.format = format; }

  [[nodiscard]] CaptureFormat format() const { return capture_.format; }
  Fabric& fabric() { return capture_.fabric; }
  Diagnostics& diagnostics() { return capture_.diagnostics; }

  [[nodiscard]] std::optional<int> find(NodeKey key) const;

  /// Adds a node with ports 1 to `ports`, or nothing if the fabric has outgrown the limits.
  std::optional<int> add(NodeKey key, Node node, int ports);

  /// Notes that `near`, whose `line` is set, is cabled to `far`.
  void claim(PortId near, const FarEnd& far);

  /// Notes a line that starts as one of the format's, and cannot be read.
  void reject(int line);
  /// Notes that a later line could be read, so that those before it were not merely cut off.
  void accept(int line) { last_line_ = line; }

  /// Forgets all before this line, where another capture starts.
  void start_again(int line);

  /// The cables are joined only if nothing was wrong with the lines.
  Capture finish() &&;

 private:
  struct Claim {
    PortId near;
    FarEnd far;
  };

  void report_rejected();
  bool report_truncation();
  [[nodiscard]] bool is_past_the_end(PortId id) const;
  void check_far_end(const Claim& claim);
  [[nodiscard]] std::string describe(PortId id) const;

  Capture capture_;
  std::unordered_map<NodeKey, int> nodes_;
  std::vector<Claim> claims_;
  std::vector<int> rejected_;
  std::set<PortId> blamed_;
  int last_line_ = 0;
  int last_start_ = 0;
  std::size_t ports_ = 0;
};

}  // namespace cw::fabric
