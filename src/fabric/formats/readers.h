#pragma once

#include <string_view>

#include "fabric/formats/survey.h"

/// A reader for each format of capture. Each `*_format` says which of its formats a line is sure to
/// be from, if any; each reader passes over lines that are not its own.
namespace cw::fabric {

/// ibnetdiscover's topology file, and ibsim's, of which it is a dialect.
CaptureFormat records_format(std::string_view line);
void read_records(std::string_view text, Survey& survey);

CaptureFormat port_report_format(std::string_view line);
void read_port_report(std::string_view text, Survey& survey);

CaptureFormat iblinkinfo_format(std::string_view line);
void read_iblinkinfo(std::string_view text, Survey& survey);

CaptureFormat subnet_list_format(std::string_view line);
void read_subnet_list(std::string_view text, Survey& survey);

}  // namespace cw::fabric
