# CPack runs this on the installed tree, before it packs it.
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
cmake_path(NORMAL_PATH share)
set(doc ${share}/doc/clusterwright)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION ${doc} NO_SOURCE_PERMISSIONS)

# The notices of the libraries that are linked in, where the system that built them has them.
foreach(library libcli11 libcmark-gfm libexpected libfmt libmd libyaml nlohmann-json3)
  if(EXISTS /usr/share/doc/${library}-dev/copyright)
    configure_file(/usr/share/doc/${library}-dev/copyright ${doc}/notices/${library} COPYONLY)
  endif()
endforeach()

if(CPACK_GENERATOR STREQUAL DEB)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions) # Where Debian's zsh looks.
endif()
