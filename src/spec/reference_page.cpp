#include <fmt/core.h>

#include "spec/describe.h"
#include "spec/fields.h"
#include "text/text.h"

namespace cw::spec {
namespace {

using Kind = Shape::Kind;

/// Writes a section for the root record and for each that it leads to, depth first.
class PageWriter {
 public:
  void section(const Shape& record) {
    if (contains(written_, record.title)) return;
    written_.push_back(record.title);
    page += fmt::format("\n## {}\n\n", record.title);
    if (record.shorthand) page += fmt::format("Short form: {}.\n\n", type_of(*record.shorthand));
    page += "| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
    for (const auto& property : record.properties) {
      page += fmt::format("| `{}` | {} | {} | {} |\n", property.key, type_of(*property.shape),
                          default_of(property), property.help);
    }
    for (const auto& property : record.properties) {
      const auto* shape = property.shape.get();
      while (shape->item) shape = shape->item.get();
      if (shape->kind == Kind::record) section(*shape);
    }
  }

  std::string page;

 private:
  static std::string default_of(const Property& property) {
    if (property.required) return "required";
    return property.default_text.empty() ? "" : "`" + property.default_text + "`";
  }

  static std::string type_of(const Shape& shape) {
    if (shape.kind == Kind::record) {
      return fmt::format("[{}](#{})", shape.title,
                         text::lower(text::replace_all(shape.title, " ", "-")));
    }
    if (!shape.choices.empty()) return "`" + text::join(shape.choices, "`, `") + "`";
    if (!shape.title.empty()) return shape.title;
    return (shape.kind == Kind::list ? "list of " : "name: ") + type_of(*shape.item);
  }

  std::vector<std::string> written_;
};

}  // namespace

std::string reference_page() {
  PageWriter writer;
  writer.page =
      "# Cluster file reference\n\n"
      "Every key, as `clusterwright reference keys` prints it. [The cluster "
      "file](cluster-file.md)\n"
      "explains how values are written, and [Limits](limits.md) how many there may be.\n";
  writer.section(*cluster_fields().shape);
  return writer.page;
}

}  // namespace cw::spec
