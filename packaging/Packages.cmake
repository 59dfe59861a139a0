# The Debian package, the RPM and the tarball. Each needs only what the program itself loads. The
# lab's servers are suggested and not recommended, since apt would install and start those.
set(CPACK_GENERATOR DEB RPM TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME clusterwright)
set(CPACK_PACKAGE_VENDOR Clusterwright)
set(CPACK_PACKAGE_CONTACT "Clusterwright maintainers <maintainers@clusterwright.invalid>"
    CACHE STRING "Who answers for the packages")
set(CPACK_PACKAGE_DESCRIPTION_FILE ${CMAKE_CURRENT_LIST_DIR}/description.txt)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME clusterwright-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Finish.cmake)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/DebianRelations.cmake)
set(CPACK_CW_PROGRAM ${PROJECT_BINARY_DIR}/clusterwright)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)

set(CPACK_RPM_FILE_NAME RPM-DEFAULT)
set(CPACK_RPM_PACKAGE_LICENSE "Apache-2.0 AND MIT AND BSD-2-Clause AND BSD-3-Clause")
set(CPACK_RPM_PACKAGE_GROUP Applications/System)
set(CPACK_RPM_PACKAGE_RELOCATABLE ON)
# Only the probe loads MPI. Suggests is here because CPack drops its own under Debian's rpmbuild.
set(CPACK_RPM_SPEC_MORE_DEFINE "%global __requires_exclude ^libmpi
%global __provides_exclude ^libclusterwright
%global _build_id_links none
Suggests: ansible-core infiniband-diags iproute Lmod mariadb-server munge openmpi openssh-clients opensm
Suggests: slurm-slurmctld slurm-slurmd slurm-slurmdbd")
set(CPACK_RPM_EXCLUDE_FROM_AUTO_FILELIST_ADDITION
    /usr/share/man /usr/share/man/man1 /usr/share/bash-completion /usr/share/bash-completion/completions
    /usr/share/fish /usr/share/fish/vendor_completions.d /usr/share/zsh /usr/share/zsh/site-functions)

include(CPack)
