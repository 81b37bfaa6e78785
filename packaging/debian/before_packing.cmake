# CPack runs this on the files that it is about to pack, to put them as Debian expects.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

function(replace_in_file path old new)
  file(READ ${path} text)
  string(REPLACE "${old}" "${new}" text "${text}")
  file(WRITE ${path} "${text}")
endfunction()

# The libraries belong in the architecture's own folder. A build that was configured for /usr has
# them there already, but the usual one also serves `cmake --install`, and so has them in lib/.
set(lib ${CPACK_TEMPORARY_DIRECTORY}/usr/lib)
if(EXISTS ${lib}/pkgconfig)
  execute_process(COMMAND dpkg-architecture --query DEB_HOST_MULTIARCH OUTPUT_VARIABLE triplet
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB names RELATIVE ${lib} ${lib}/libgadgetry.* ${lib}/pkgconfig)
  file(MAKE_DIRECTORY ${lib}/${triplet})
  foreach(name ${names})
    file(RENAME ${lib}/${name} ${lib}/${triplet}/${name})
  endforeach()
  replace_in_file(${lib}/${triplet}/pkgconfig/gadgetry.pc /../include /../../include)
  file(GLOB configurations ${lib}/cmake/gadgetry/gadgetry-config-*.cmake)
  foreach(path ${configurations})
    replace_in_file(${path} /lib/libgadgetry. /lib/${triplet}/libgadgetry.)
  endforeach()
endif()

set(version ${CPACK_PACKAGE_VERSION})
set(maintainer ${CPACK_PACKAGE_CONTACT})
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(${CMAKE_CURRENT_LIST_DIR}/changelog.in ${share}/doc/gadgetry/changelog
               @ONLY NO_SOURCE_PERMISSIONS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${share}/lintian/overrides/gadgetry
               COPYONLY NO_SOURCE_PERMISSIONS)

execute_process(COMMAND gzip -9n ${share}/man/man1/gadgetry.1 ${share}/doc/gadgetry/changelog
                COMMAND_ERROR_IS_FATAL ANY)
