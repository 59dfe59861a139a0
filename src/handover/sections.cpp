#include "handover/sections.h"

#include <array>

#include "judge/verdict_files.h"

namespace cw::handover {

Html Sheet::link(const Html& label, const std::string& path) const {
  return is_present(path) ? report::file_link(label, path) : label;
}

Html status_mark(Status status, bool applies) {
  return html("<span class=\"status {}\">{}</span>", name_of(status),
              judge::word_for(status, applies));
}

Html origin_mark(Origin origin, Status status) {
  constexpr std::array words{"measured on hardware", "measured in the lab", "modelled"};
  if (status == Status::not_run) return html("<span class=\"origin none\">not run</span>");
  return html("<span class=\"origin {}\">{}</span>", name_of(origin),
              words.at(static_cast<std::size_t>(origin)));
}

Html figure(const Html& picture, const Html& origin, const Html& caption) {
  if (picture.empty()) return {};
  return html("<figure>\n{}<figcaption>{} {}</figcaption>\n</figure>\n", picture, origin, caption);
}

Html tiles(const std::vector<std::pair<Html, Html>>& figures) {
  Html all;
  for (const auto& [value, name] : figures)
    all += html("<div><dt>{}</dt><dd>{}</dd></div>\n", name, value);
  return html("<dl class=\"tiles\">\n{}</dl>\n", all);
}

Html cut_short(std::vector<Row>& rows, std::size_t most) {
  if (rows.size() <= most) return {};
  const auto more = static_cast<std::int64_t>(rows.size() - most);
  rows.resize(most);
  return html("<p>result.json lists {} more.</p>\n", more);
}

Html table_of_checks(const std::vector<Check>& checks) {
  std::vector<Row> rows;
  rows.reserve(checks.size());
  for (const auto& check : checks) {
    const bool ran = check.status != Status::not_run;
    rows.push_back({status_mark(check.status), check.name, check.detail,
                    ran ? origin_mark(check.origin) : Html()});
  }
  return report::html_table("Checks", {"Result", "Check", "Evidence", "Source"}, rows);
}

Html table_of_checks(const Dossier& dossier, std::string_view kind) {
  auto checks = dossier.checks;
  std::erase_if(checks, [&](const Check& check) { return check.kind != kind; });
  return table_of_checks(checks);
}

}  // namespace cw::handover
