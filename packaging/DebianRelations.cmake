# CPack reads this once for each kind of package. Its own search for Depends would take in the probe,
# and so make MPI compulsory.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

# dpkg-shlibdeps wants to be in a source package, and the program in a binary one.
set(scratch ${CPACK_PACKAGE_DIRECTORY}/_CPack_Packages/shlibdeps)
file(WRITE ${scratch}/debian/control "")
file(MAKE_DIRECTORY ${scratch}/debian/tmp/DEBIAN)
file(COPY ${CPACK_CW_PROGRAM} DESTINATION ${scratch}/debian/tmp)
execute_process(COMMAND dpkg-shlibdeps -O debian/tmp/clusterwright WORKING_DIRECTORY ${scratch}
                OUTPUT_VARIABLE depends OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "shlibs:Depends=" "" CPACK_DEBIAN_PACKAGE_DEPENDS "${depends}")

execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../scripts/packages --list labs deploy
                OUTPUT_VARIABLE suggests OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" suggests "${suggests}")
list(FILTER suggests EXCLUDE REGEX ":")
list(SORT suggests)
list(JOIN suggests ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
