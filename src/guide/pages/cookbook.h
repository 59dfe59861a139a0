#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "guide/chapter.h"
#include "guide/request.h"
#include "guide/wording.h"

/// The page of job scripts. A kind of work that no partition can run is left out.
namespace cw::guide {

struct Cookbook {
  Chapter& page;
  const Facts& facts;
  Places places;
  Places ordinary;  ///< Those of the main architecture.
  Places shared;    ///< The same, in the order that suits a job for part of a node.

  /// A section with the script and what it gets, if there is a script.
  void present(const Markdown& title, const std::optional<Fitted>& fitted,
               const std::function<Markdown(const Fitted&)>& introduce) const;
  void present(const Markdown& title, const std::optional<Fitted>& fitted,
               const Markdown& text) const;
};

void mpi_scripts(const Cookbook& book);
void gpu_scripts(const Cookbook& book);

inline constexpr auto all_there_is = Bytes::from_gib(1 << 20);

Option counted(const char* name, int number, std::string comment = "");
int all_cores(const Place& place);
std::vector<std::string> openmp_settings(const Facts& facts);

}  // namespace cw::guide
