# Without OpenSM's headers the rest still builds, and the lab says that its fabric was not run.
add_custom_target(plugins)
find_path(OPENSM_INCLUDE_DIR opensm/osm_opensm.h PATH_SUFFIXES infiniband)
find_path(UMAD_INCLUDE_DIR infiniband/umad.h)
if(OPENSM_INCLUDE_DIR AND UMAD_INCLUDE_DIR)
  # It links none of OpenSM's libraries: the opensm program exports all that a plugin calls.
  add_library(opensm_headers INTERFACE)
  target_include_directories(opensm_headers SYSTEM INTERFACE ${OPENSM_INCLUDE_DIR} ${UMAD_INCLUDE_DIR})
  target_include_directories(opensm_headers INTERFACE ${PROJECT_SOURCE_DIR})
  target_link_options(opensm_headers INTERFACE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

  add_library(plugin MODULE engine.cpp entry.cpp hop_matrices.cpp options.cpp service_levels.cpp subnet.cpp)
  target_link_libraries(plugin PRIVATE cw_fabric opensm_headers)
  target_compile_options(plugin PRIVATE $<$<CONFIG:Release>:-O3>)
  set_target_properties(plugin PROPERTIES OUTPUT_NAME clusterwright LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(plugins plugin)
endif()
