#include "guide/chapter.h"

#include "guide/wording.h"

namespace cw::guide {

void Chapter::show(Example example) {
  listing(example.script.empty() ? example.command : example.script);
  example.page = name();
  examples_.push_back(std::move(example));
}

void Chapter::show_with_grant(const Example& example) {
  show(example);
  const auto grant = spoken(example.promise.value());
  if (example.script.empty()) {
    say("This gets {}.", grant);
  } else {
    const bool is_array = example.script.find("--array") != std::string::npos;
    say("{} gets {}. Download {}.", is_array ? "Each task" : "The job", grant,
        link(example.script_name, script_path(example)));
  }
}

void Chapter::query(std::string command, std::vector<std::string> hosts) {
  show({.command = std::move(command), .hosts = std::move(hosts)});
}

}  // namespace cw::guide
