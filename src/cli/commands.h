#pragma once

#include "cli/command_line.h"

/// Each command declares itself, in the file of its name.
namespace cw::cli {

void declare_deliver(Command parent);
void declare_report(Command parent);
void declare_init(Command parent);
void declare_check(Command parent);
void declare_render(Command parent);
void declare_import(Command parent);
void declare_explain(Command parent);
void declare_guide(Command parent);
void declare_simulate(Command parent);
void declare_tune(Command parent);
void declare_usage(Command parent);
void declare_deploy(Command parent);
void declare_status(Command parent);
void declare_doctor(Command parent);
void declare_reference(Command parent);
void declare_help(Command parent);
void declare_fabric_build(Command parent);
void declare_fabric_diff(Command parent);
void declare_fabric_route(Command parent);
void declare_fabric_verify(Command parent);
void declare_fabric_compare(Command parent);
void declare_lab(Command parent);
void declare_accept_run(Command parent);
void declare_accept_parse(Command parent);
void declare_accept_judge(Command parent);
void declare_accept_compare(Command parent);
void declare_node_health(Command parent);
void declare_node_stage(Command parent);
void declare_node_purge(Command parent);

}  // namespace cw::cli
