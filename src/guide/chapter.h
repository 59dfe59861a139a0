#pragma once

#include <string>
#include <vector>

#include "guide/example.h"
#include "report/page.h"

namespace cw::guide {

/// A page that keeps the examples that it shows, so that the lab can run exactly those.
class Chapter : public report::Page {
 public:
  using Page::Page;

  /// The script or the command, without a word on what it gets.
  void show(Example example);

  /// The same, and what it gets.
  void show_with_grant(const Example& example);

  /// A command that starts no job. `hosts` are the nodes that it names.
  void query(std::string command, std::vector<std::string> hosts = {});

  [[nodiscard]] const Page& page() const { return *this; }
  [[nodiscard]] const std::vector<Example>& examples() const { return examples_; }

 private:
  std::vector<Example> examples_;
};

}  // namespace cw::guide
