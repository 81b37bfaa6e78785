# CPack runs this on the finished package. It always gives a package with a shared library two
# scripts that call ldconfig, and has no setting to leave them out. Debian wants a trigger instead.
set(tree ${CPACK_TOPLEVEL_DIRECTORY}/unpacked)
file(REMOVE_RECURSE ${tree})
execute_process(COMMAND dpkg-deb --raw-extract ${CPACK_PACKAGE_FILES} ${tree}
                COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE ${tree}/DEBIAN/postinst ${tree}/DEBIAN/postrm)
configure_file(${CMAKE_CURRENT_LIST_DIR}/triggers ${tree}/DEBIAN/triggers
               COPYONLY NO_SOURCE_PERMISSIONS)
execute_process(COMMAND dpkg-deb --root-owner-group --build ${tree} ${CPACK_PACKAGE_FILES}
                COMMAND_ERROR_IS_FATAL ANY)
