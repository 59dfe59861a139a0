#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/machines.h"

/// What compilers and drivers make of the hardware.
namespace cw::guide {

struct CpuTarget {
  std::string gcc_flags;
  std::string gcc_since;
  std::string intel_flags;
};

/// The fastest target that runs on all the classes: their own if they share a microarchitecture,
/// and otherwise the lowest of their levels. Nothing if they differ in architecture, or if one is
/// not known.
std::optional<CpuTarget> common_target(const std::vector<const NodeClass*>& classes);

/// "9.0" for "sm_90"; empty for a target that is not NVIDIA's.
std::string compute_capability(std::string_view target);

/// "-gencode=arch=compute_90,code=sm_90".
std::string gencode_flag(std::string_view target);

/// The toolkits that can compile for a target: "11.8 or later", "9.0 to 12.9". Empty if not known.
std::string cuda_releases_for(std::string_view target);

struct CudaLimit {
  std::string release;
  bool is_exact;  ///< False for a driver newer than any that we know, which runs at least this.
};

/// The newest CUDA that a driver supports in full, as nvidia-smi reports it.
std::optional<CudaLimit> newest_cuda(std::string_view driver);

/// What a 16-lane link such as "PCIe 5" carries each way; zero for any other link.
DataRate pcie_rate(std::string_view link);

}  // namespace cw::guide
