# Each NAME.cpp is a libFuzzer target, which scripts/fuzz builds and runs. In a build with tests it
# is linked with replay.cpp instead, and must get through the inputs in seeds/NAME and
# findings/NAME.
file(GLOB targets CONFIGURE_DEPENDS *.cpp)
list(FILTER targets EXCLUDE REGEX "/replay\\.cpp$")
foreach(source IN LISTS targets)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)

  # It links the folders whose headers it includes, so that no other is built with the sanitizers.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(STRINGS ${source} folders REGEX "^#include \"[a-z]+/")
  list(TRANSFORM folders REPLACE "^#include \"([a-z]+)/.*" "cw_\\1")
  target_link_libraries(fuzz_${name} PRIVATE ${folders})

  if(CW_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE replay.cpp)
    target_compile_options(fuzz_${name} PRIVATE -O0)
    file(GLOB inputs CONFIGURE_DEPENDS seeds/${name}/* findings/${name}/*)
    if(inputs)
      add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${inputs} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endif()
  endif()
endforeach()
