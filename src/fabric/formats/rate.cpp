#include "fabric/formats/rate.h"

#include <algorithm>
#include <array>

namespace cw::fabric {

Speed speed_from(std::string_view word) {
  struct Spellings {
    Speed speed;
    std::array<std::string_view, 3> words;
  };
  static constexpr auto all = std::to_array<Spellings>({
      {Speed::sdr, {"SDR", "2.5"}},
      {Speed::ddr, {"DDR", "5.0", "5"}},
      {Speed::qdr, {"QDR", "10.0", "10"}},
      {Speed::fdr10, {"FDR10"}},
      {Speed::fdr, {"FDR", "14.0625", "14"}},
      {Speed::edr, {"EDR", "25.78125", "25"}},
      {Speed::hdr, {"HDR", "53.125", "50"}},
      {Speed::ndr, {"NDR", "106.25", "100"}},
      {Speed::xdr, {"XDR", "212.5", "200"}},
  });
  for (const auto& [speed, words] : all) {
    if (!word.empty() && std::ranges::find(words, word) != words.end()) return speed;
  }
  return Speed::unknown;
}

}  // namespace cw::fabric
