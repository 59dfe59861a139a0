#include "spec/devices.h"

#include <fmt/core.h>

#include "diag/result.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

using Names = std::vector<std::string>;

Parsed<Names> expand_devices(const std::string& range, std::size_t longest) {
  auto names = hostlist::expand(range, limits::devices);
  const auto fits = [&](const std::string& name) { return name.size() <= longest; };
  if (names && !names->empty() && std::ranges::all_of(*names, fits)) return names;
  return mistake("bad-name",
                 text::quote(range) + " is not a device's name, or a short range of them",
                 fmt::format("use up to {} letters, digits, '_', '-' and '.', for up to {} devices",
                             longest, limits::devices));
}

Parsed<Names> parse_interfaces(const std::string& range) {
  constexpr std::size_t kernels_longest = 15;
  return expand_devices(range, kernels_longest);
}

Parsed<Names> parse_adapters(const std::string& item) {
  const auto colon = item.find(':');
  const auto port =
      colon == std::string::npos ? 1 : text::whole_number(item.substr(colon + 1)).value_or(0);
  if (port < 1 || port > 254) {
    return mistake("bad-value", text::quote(item) + " has no port's number after its colon",
                   "write it as in 'mlx5_0:1'; ports count from 1");
  }
  return expand_devices(item.substr(0, colon), hostlist::longest_name).map([&](Names names) {
    for (auto& name : names) name += fmt::format(":{}", port);
    return names;
  });
}

Codec<Names> devices(const char* title, Parsed<Names> (*parse)(const std::string&)) {
  const auto items = scalar<Names>({.title = title}, [=](std::string_view text) -> Parsed<Names> {
    Names all;
    for (const auto& item : hostlist::items(text)) {
      const auto some = parse(item);
      CW_TRY(some);
      all.insert(all.end(), some->begin(), some->end());
      if (all.size() > limits::devices) break;
    }
    return all;
  });
  const auto lists = list_of(items);
  return {lists.shape, [=](const yaml::Node& node, Names& out, Reader& reader) {
            std::vector<Names> read;
            lists.read(node, read, reader);
            for (const auto& names : read) out.insert(out.end(), names.begin(), names.end());
            if (out.size() <= limits::devices) return true;
            reader.report(
                node, {"over-limit", fmt::format("more than {} devices are named", limits::devices),
                       "name only those on this network"});
            out.clear();
            return false;
          }};
}

}  // namespace

Codec<Names> interfaces() { return devices("interface", parse_interfaces); }
Codec<Names> adapters() { return devices("RDMA device", parse_adapters); }

}  // namespace cw::spec
