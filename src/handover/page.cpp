#include "handover/page.h"

#include <array>

#include "handover/sections.h"
#include "text/prose.h"

namespace cw::handover {
namespace {

constexpr std::string_view style =
#include "handover.css.inc"
    ;

Html contents_of(const Sheet& sheet, const Enclosure& enclosure) {
  std::vector<Html> links;
  links.reserve(enclosure.files.size() + 1);
  for (const auto& file : enclosure.files) links.push_back(sheet.link(file, enclosure.path + file));
  if (const auto more = enclosure.count - std::ssize(links); more > 0)
    links.push_back(html("and {} more", more));
  if (enclosure.files.empty())
    return enclosure.count > 0 ? text::count(enclosure.count, "file") : "";
  return html("<details><summary>{}</summary>\n{}</details>", text::count(enclosure.count, "file"),
              report::html_list(links));
}

Html files_section(const Sheet& sheet) {
  std::vector<Row> rows;
  const auto add = [&](const std::string& title, const std::string& path, const Html& contents) {
    rows.push_back({sheet.link(title, path), html("<code>{}</code>", path),
                    sheet.is_present(path) ? contents : "not beside this page"});
  };
  for (const auto& each : sheet.dossier.enclosures)
    add(each.title, each.path, contents_of(sheet, each));
  for (const auto& run : sheet.dossier.runs) {
    if (!run.is_rehearsal)
      add(run.origin == Origin::hardware ? "Outputs from the hardware" : "Outputs from a lab",
          run.folder, {});
  }
  return html("{}<p>The cluster file's SHA-256 is <code>{}</code>.</p>\n",
              report::html_table("Files", {"What", "Path", "Contents"}, rows),
              sheet.dossier.cluster.sha256);
}

struct Section {
  const char* id;
  const char* short_title;
  const char* title;
  Html (*write)(const Sheet&);
};

constexpr auto sections = std::to_array<Section>(
    {{"open", "Open items", "What stands between this cluster and acceptance", open_section},
     {"cluster", "Cluster", "The cluster", cluster_section},
     {"warnings", "Warnings", "The design's warnings", warnings_section},
     {"fabric", "Fabric", "The fabric", fabric_section},
     {"queue", "Queue", "The predicted queue", queue_section},
     {"acceptance", "Acceptance", "Acceptance tests", acceptance_section},
     {"checklist", "Checklist", "The checklist", checklist_section},
     {"files", "Guide and files", "The guide, the files and the evidence", files_section},
     {"checks", "Every check", "Every check of the configuration", lab_section}});

}  // namespace

std::string handover_page(const Dossier& dossier, const Presence& is_present) {
  const Sheet sheet{dossier, is_present};
  Html contents;
  Html body;
  for (const auto& [id, short_title, title, write] : sections) {
    const auto section = write(sheet);
    if (section.empty()) continue;
    contents += html("<a href=\"#{}\">{}</a>\n", id, short_title);
    body += html("<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", id, title, section);
  }
  const auto& cluster = dossier.cluster;
  return report::lone_page(
      "Handover of " + cluster.title,
      html("<p class=\"kicker\">Handover report, {}</p>\n<h1>{}</h1>\n<p class=\"lead\">{}</p>\n{}"
           "<nav aria-label=\"Sections\">\n{}</nav>\n{}"
           "<footer>Drawn from result.json, which {} wrote.</footer>\n",
           dossier.date, cluster.title, cluster.description, verdict_section(sheet), contents, body,
           dossier.generator),
      style);
}

}  // namespace cw::handover
