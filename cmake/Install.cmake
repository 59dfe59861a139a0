# What `cmake --install` copies. The program finds lib/clusterwright from its own place in bin (see
# src/os/prefix.h), so the layout is fixed and the prefix can be moved.
install(TARGETS clusterwright DESTINATION bin)
configure_file(scripts/packages clusterwright-deps COPYONLY)
install(PROGRAMS ${PROJECT_BINARY_DIR}/clusterwright-deps DESTINATION bin)
foreach(companion plugin clusterwright-mpi-probe)
  if(TARGET ${companion})
    install(TARGETS ${companion} DESTINATION lib/clusterwright)
  endif()
endforeach()

file(GLOB schemas CONFIGURE_DEPENDS docs/*.schema.json)
install(FILES ${schemas} probe/mpi_probe.cpp DESTINATION share/clusterwright)
install(DIRECTORY examples DESTINATION share/clusterwright)
# What the manual's commands read, at the paths that they give.
foreach(sample benchmarks/cluster.yaml benchmarks/hpl.out benchmarks/osu_bw.out benchmarks/osu_latency.out
               runs/pku-tune-before/cluster.yaml runs/pku-tune-before/run1.psv.gz)
  cmake_path(GET sample PARENT_PATH folder)
  install(FILES tests/${sample} DESTINATION share/clusterwright/tests/${folder})
endforeach()
install(FILES README.md LICENSE DESTINATION share/doc/clusterwright)
install(DIRECTORY docs DESTINATION share/doc/clusterwright)

# The program writes its own man pages and completion.
set(help ${PROJECT_BINARY_DIR}/help)
add_custom_command(
  OUTPUT ${help}/fish
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${help}
  COMMAND clusterwright reference man -o ${help}/man1 > /dev/null
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/packaging/clusterwright-deps.1 ${help}/man1
  COMMAND gzip -9nr ${help}/man1
  COMMAND clusterwright reference completion bash > ${help}/bash
  COMMAND clusterwright reference completion zsh > ${help}/zsh
  COMMAND clusterwright reference completion fish > ${help}/fish
  DEPENDS clusterwright packaging/clusterwright-deps.1
  COMMENT "Writing the man pages and completion"
  VERBATIM)
add_custom_target(help_files ALL DEPENDS ${help}/fish)
add_dependencies(programs help_files)
install(DIRECTORY ${help}/man1 DESTINATION share/man FILES_MATCHING PATTERN *.1.gz)
install(FILES ${help}/bash DESTINATION share/bash-completion/completions RENAME clusterwright)
install(FILES ${help}/fish DESTINATION share/fish/vendor_completions.d RENAME clusterwright.fish)
install(FILES ${help}/zsh DESTINATION share/zsh/site-functions RENAME _clusterwright)
