#pragma once

#include <string>

/// The cluster file's format, drawn from the declarations that read it.
namespace cw::spec {

/// JSON Schema, draft 7.
std::string json_schema();

/// Markdown: a table of keys for each section.
std::string reference_page();

/// A small, commented cluster file that passes `check`.
std::string starter_file(const std::string& name);

}  // namespace cw::spec
