if(TARGET opensm_headers)
  add_library(stopwatch MODULE EXCLUDE_FROM_ALL stopwatch.cpp)
  target_link_libraries(stopwatch PRIVATE opensm_headers)
  set_target_properties(stopwatch PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(CW_TESTS)
    add_dependencies(plugins stopwatch) # So that it is compiled, and can be linted.
  endif()
endif()
