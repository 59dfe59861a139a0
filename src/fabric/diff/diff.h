#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "fabric/fabric.h"

namespace cw::fabric {

/// A port, or with port 0 a whole switch, as an installer can find it.
struct Socket {
  std::string name;  ///< The design's, if the design has the node.
  int port = 0;
  bool on_switch = false;
  std::string description;  ///< As discovered; empty if it was not.
  Guid guid = 0;            ///< Likewise.
};

struct Ends {
  Socket from;
  Socket to;
};

struct LinkRate {
  int width = 0;
  Speed speed = Speed::unknown;

  auto operator<=>(const LinkRate&) const = default;
};

struct Difference {
  enum class Kind : std::uint8_t {
    missing_switch,  ///< `node`, and the cables `designed` for it.
    extra_switch,    ///< `node`, and the cables `found` on it.
    missing_host,    ///< `node`, and its cable `designed`.
    extra_host,      ///< `node`, and its cable `found`.
    swapped,         ///< Two `designed` and two `found`, whose `to` ends have changed places.
    misplaced,       ///< One of each, with the same `from` unless both ends are wrong.
    missing_cable,
    extra_cable,
    narrow,  ///< One `found`, with its `rate` and the `expected`.
    slow,
  };

  Kind kind = Kind::missing_cable;
  Socket node;
  std::vector<Ends> designed;
  std::vector<Ends> found;
  LinkRate rate;
  LinkRate expected;
};

struct Inspection {
  std::vector<Difference> differences;  ///< By kind, and then in the design's order.
  int cables_designed = 0;
  int cables_right = 0;  ///< Between the right ports, at whatever rate.
  int matched_by_guid = 0;
  int matched_by_name = 0;
  int matched_by_cabling = 0;
};

/// Holds a fabric against its design. One mistake makes one difference: the cables and hosts of a
/// missing switch are part of that. Where the design has no rates, a cable is held against most
/// others of its kind.
Inspection diff(const Fabric& design, const Fabric& discovered);

/// "missing-switch".
std::string_view name_of(Difference::Kind kind);

/// "4xHDR".
std::string to_string(LinkRate rate);

/// What is wrong, and what to do, for an installer.
std::string describe(const Difference& difference);
std::string remedy(const Difference& difference);

}  // namespace cw::fabric
