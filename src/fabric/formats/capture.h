#pragma once

#include <cstdint>
#include <string_view>

#include "diag/diagnostic.h"
#include "fabric/fabric.h"

namespace cw::fabric {

enum class CaptureFormat : std::uint8_t {
  unknown,
  ibnetdiscover,
  ibnetdiscover_ports,  ///< `ibnetdiscover -p`
  iblinkinfo,
  iblinkinfo_lines,  ///< `iblinkinfo -l`
  ibsim,
  subnet_list,  ///< OpenSM's opensm-subnet.lst
};

std::string_view name_of(CaptureFormat format);

/// What a file says of a fabric.
struct Capture {
  CaptureFormat format = CaptureFormat::unknown;
  /// Unless there are errors, it is in one piece, both ends of each cable agree, and every switch
  /// and cabled adapter port has a GUID of its own. The output of `ibnetdiscover -p` and
  /// `iblinkinfo` has no node GUID for an adapter, so there each port is a node.
  Fabric fabric;
  Diagnostics diagnostics;
};

/// Recognises the format from the text, and passes over the banners, prompts and colours around it.
/// An ibsim file's nodes get the GUIDs that ibsim gives them.
Capture read_capture(std::string_view text);

}  // namespace cw::fabric
