#pragma once

#include <string_view>

#include "handover/page.h"
#include "report/hypertext.h"

/// The sections of the page, and the marks that they share. An empty section is left out.
namespace cw::handover {

using report::Html;
using report::html;
using Row = std::vector<Html>;

struct Sheet {
  const Dossier& dossier;
  const Presence& is_present;

  /// The label alone, if the file is not there.
  [[nodiscard]] Html link(const Html& label, const std::string& path) const;
};

Html status_mark(Status status, bool applies = true);

/// "measured in the lab"; or "not run", whatever the origin.
Html origin_mark(Origin origin, Status status = Status::pass);

/// A picture, over a caption that says where its figures come from.
Html figure(const Html& picture, const Html& origin, const Html& caption);

/// A few headline figures side by side, each a value and what it is of.
Html tiles(const std::vector<std::pair<Html, Html>>& figures);

/// Cuts `rows` to `most`, and says how many more result.json has.
Html cut_short(std::vector<Row>& rows, std::size_t most);

Html table_of_checks(const std::vector<Check>& checks);

/// The dossier's checks of that kind.
Html table_of_checks(const Dossier& dossier, std::string_view kind);

// opening.cpp
Html verdict_section(const Sheet& sheet);
Html open_section(const Sheet& sheet);

// design.cpp
Html cluster_section(const Sheet& sheet);
Html warnings_section(const Sheet& sheet);
Html fabric_section(const Sheet& sheet);
Html queue_section(const Sheet& sheet);

// acceptance.cpp
Html acceptance_section(const Sheet& sheet);
Html checklist_section(const Sheet& sheet);
Html lab_section(const Sheet& sheet);

// node_charts.cpp
Html node_charts(const Description& cluster, const Run& run);

}  // namespace cw::handover
