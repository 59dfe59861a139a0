#include "spec/built_in.h"

#include <stdexcept>

#include "spec/fields.h"
#include "text/text.h"

namespace cw::spec {
namespace {

constexpr const char* catalogue_text =
#include "catalogue.yaml.inc"
    ;

Catalogue read_catalogue(std::string_view text) {
  Cluster holder;
  const Catalogue none;
  Reader reader(holder, none);
  const auto document = yaml::parse(text);
  catalogue_fields().read(*document.value()->root, holder.catalogue, reader);
  if (reader.diagnostics.has_errors())
    throw std::logic_error("data/catalogue.yaml: " + reader.diagnostics.sorted().front().message);
  return holder.catalogue;
}

/// Those of a line "  NAME: {aliases: [NAME, NAME], ...}".
std::vector<std::string> names_on(std::string_view line) {
  constexpr std::string_view aliases = "aliases: [";
  std::vector<std::string> names;
  if (const auto at = line.find(aliases); at != std::string_view::npos) {
    const auto list = line.substr(at + aliases.size());
    names = text::words(text::replace_all(list.substr(0, list.find(']')), "\"", ""), ",");
  }
  names.emplace_back(line.substr(0, line.find(':')));
  return names;
}

}  // namespace

const Catalogue& built_in_catalogue() {
  static const auto catalogue = read_catalogue(catalogue_text);
  return catalogue;
}

Catalogue built_in_parts_for(std::string_view cluster_file) {
  constexpr std::size_t worth_searching = 64 << 10;
  if (cluster_file.size() > worth_searching) return built_in_catalogue();

  const auto keys =
      part_key(text::join(text::words(text::replace_all(cluster_file, "\u00a0", " ")), " "));
  const auto is_named = [&](const std::string& name) {
    return keys.find(part_key(name)) != std::string::npos;
  };
  std::string kept;
  bool in_parts = false;
  for (const auto& line : text::split(catalogue_text, '\n')) {
    const bool is_part = in_parts && line.starts_with(' ');
    in_parts |= line == "cpus:";
    if (!is_part || std::ranges::any_of(names_on(line), is_named)) kept.append(line) += '\n';
  }
  return read_catalogue(kept);
}

}  // namespace cw::spec
