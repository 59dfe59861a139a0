# cw_self_contained(TARGET)
#
# Has TARGET load only libraries that every Linux has. `deploy` copies the program and the plugin to
# hosts as single files, and the tarball and the RPM go to other distributions than built them.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ CW_HAS_STATIC_LIBSTDCXX)

add_library(fmt_runtime OBJECT cmake/fmt_runtime.cpp)
target_link_libraries(fmt_runtime PRIVATE fmt::fmt)
set_target_properties(fmt_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)

function(cw_self_contained target)
  if(CW_SANITIZE)
    return()
  endif()
  target_link_libraries(${target} PRIVATE fmt_runtime)
  # Unused parts of libstdc++ would ask for the newest glibc.
  target_link_options(${target} PRIVATE LINKER:--as-needed,--gc-sections,-z,relro,-z,now
                      $<$<BOOL:${CW_HAS_STATIC_LIBSTDCXX}>:-static-libstdc++>)
endfunction()
