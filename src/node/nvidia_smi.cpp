#include <algorithm>

#include "node/inspect.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::node {
namespace {

enum Column : std::uint8_t { address, name, memory, errors, driver, columns };

/// nvidia-smi writes "00000000:3B:00.0" for the kernel's "0000:3b:00.0".
std::string kernel_address(std::string_view shown) {
  constexpr std::size_t length = std::string_view("0000:3b:00.0").size();
  return text::lower(shown.substr(shown.size() - std::min(length, shown.size())));
}

/// Zero, for not known, if it is no figure or an absurd one.
Bytes memory_in(std::string_view mib) {
  const auto figure = text::whole_number(mib).value_or(0);
  return Bytes::from_mib(figure < Bytes::per_mib * 1024 ? figure : 0);
}

/// A value that the GPU could not give is in brackets. "[N/A]" is only one that it does not keep.
std::string fault_in(const std::vector<std::string>& row) {
  for (const auto& value : row) {
    if (value.find("requires reset") != std::string::npos) return "needs a reset";
    if (value == "[Unknown Error]" || value == "[GPU is lost]") return "does not answer";
  }
  const auto count = text::whole_number(row[errors]).value_or(0);
  return count > 0 ? "has " + text::count(count, "uncorrected memory error") : "";
}

}  // namespace

// One field that a driver does not know fails the whole query, so these are all old ones.
os::Words nvidia_smi_query() {
  return {"nvidia-smi",
          "--query-gpu=pci.bus_id,name,memory.total,ecc.errors.uncorrected.volatile.total,"
          "driver_version",
          "--format=csv,noheader,nounits"};
}

void take_nvidia_smi(const os::Outcome& answer, bool in_job, Survey& survey) {
  const bool kept_from_job = in_job && answer.out.starts_with("No devices were found");
  if (!answer.ok() && !kept_from_job) survey.gpu_fault = "nvidia-smi: " + answer.complaint();
  if (answer.ok() && !in_job) survey.gpus.clear();

  for (const auto& line : text::words(answer.out, "\n")) {
    auto row = text::split(line, ',');
    if (row.size() != columns) continue;
    for (auto& value : row) value = std::string(text::trim(value));
    const Survey::Gpu gpu{kernel_address(row[address]), row[name], memory_in(row[memory]),
                          fault_in(row)};
    const auto listed = std::ranges::find(survey.gpus, gpu.address, &Survey::Gpu::address);
    (listed == survey.gpus.end() ? survey.gpus.emplace_back() : *listed) = gpu;
    survey.versions["NVIDIA driver"] = row[driver];
  }
}

}  // namespace cw::node
