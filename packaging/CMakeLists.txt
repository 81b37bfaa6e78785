# What `cmake --install` and CPack give, beyond the command.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# ---- The shared library. Debian's static jansson cannot go into one. ----
find_library(JANSSON_SHARED_LIBRARY NAMES jansson REQUIRED)
find_library(UTF8PROC_SHARED_LIBRARY NAMES utf8proc REQUIRED)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(shared SHARED $<TARGET_OBJECTS:library_objects>)
set_target_properties(shared PROPERTIES
  OUTPUT_NAME gadgetry VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${exports} EXPORT_NAME gadgetry)
target_include_directories(shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(shared PRIVATE
  ${CADICAL_LIBRARY} ${JANSSON_SHARED_LIBRARY} ${UTF8PROC_SHARED_LIBRARY} ${system_libraries})
target_link_options(shared PRIVATE -Wl,--version-script=${exports} -Wl,-z,defs ${wrap_getenv_option})

# ---- The static library ----
# It is one object, with the static dependencies linked into it and all but the public names made
# local, so that nothing in it can clash with a program's own names or its own copy of jansson.
set(archives ${CADICAL_LIBRARY} ${JANSSON_LIBRARY} ${UTF8PROC_LIBRARY})
set(static_dependencies ${archives} stdc++ ${system_libraries})
list(FILTER archives INCLUDE REGEX "\\.a$")
list(FILTER static_dependencies EXCLUDE REGEX "\\.a$")
add_custom_command(OUTPUT gadgetry.o
  COMMAND ${CMAKE_LINKER} -r --force-group-allocation ${wrap_getenv} -o gadgetry.o
          --whole-archive $<TARGET_FILE:libgadgetry> --no-whole-archive ${archives}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=gadgetry_* gadgetry.o
  DEPENDS libgadgetry VERBATIM)
add_library(static STATIC gadgetry.o)
set_target_properties(static PROPERTIES OUTPUT_NAME gadgetry LINKER_LANGUAGE C
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(static INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(static INTERFACE ${static_dependencies})

# ---- The man page and the completions, from the library's table of options ----
add_executable(describe describe.c man_page.c completion.c)
target_link_libraries(describe PRIVATE shared)
set(described gadgetry.1 gadgetry.bash gadgetry.zsh)
foreach(name ${described})
  add_custom_command(OUTPUT ${name} DEPENDS describe ${name}.in VERBATIM
                     COMMAND describe ${CMAKE_CURRENT_SOURCE_DIR}/${name}.in ${name})
endforeach()
add_custom_target(descriptions ALL DEPENDS ${described})

# Never built here; this tells clang-tidy and editors how the library's clients compile.
file(GLOB clients CONFIGURE_DEPENDS ../examples/library/*.c ../tests/released/*/*.c)
add_library(clients OBJECT EXCLUDE_FROM_ALL ${clients})
target_link_libraries(clients PRIVATE shared)

# ---- Finding the libraries. Paths are relative, so the prefix may be chosen when installing. ----
set(pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH include_from_pkgconfig ${pkgconfig} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM static_dependencies PREPEND -l REGEX "^[^/]")
list(JOIN static_dependencies " " private_libraries)
configure_file(gadgetry.pc.in gadgetry.pc @ONLY)
write_basic_package_version_file(gadgetry-config-version.cmake COMPATIBILITY SameMajorVersion)

# ---- The copyright file, in Debian's machine-readable format ----
set(maintainer "Gadgetry maintainers <maintainers@users.noreply.gadgetry.example>")

# In that format a field's later lines are indented, and a dot stands for an empty one.
function(fold_into_field variable)
  string(REGEX REPLACE "\n+$" "" text "${${variable}}")
  string(REGEX REPLACE "\n\n+" "\n.\n" text "${text}")
  string(REPLACE "\n" "\n " text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
string(REGEX MATCH "Copyright \\(c\\) ([^\n]+)\n\n(.*)" found "${licence}")
set(holders "${CMAKE_MATCH_1}")
set(terms "${CMAKE_MATCH_2}")
fold_into_field(terms)

# The command holds copies of these, and their licences ask that it carry their notices.
set(notices "")
foreach(package libcadical-dev libjansson-dev libutf8proc-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(READ /usr/share/doc/${package}/copyright notice)
    string(APPEND notices "\n\nThe notice of ${package}:\n\n${notice}")
  endif()
endforeach()
fold_into_field(notices)
configure_file(copyright.in copyright @ONLY)

# ---- Installing ----
set(made ${CMAKE_CURRENT_BINARY_DIR})
set(data ${CMAKE_INSTALL_DATADIR})
set(cmake_package ${CMAKE_INSTALL_LIBDIR}/cmake/gadgetry)
install(TARGETS gadgetry)
install(TARGETS shared static EXPORT gadgetry INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT gadgetry NAMESPACE gadgetry:: FILE gadgetry-config.cmake DESTINATION ${cmake_package})
install(FILES ${made}/gadgetry-config-version.cmake DESTINATION ${cmake_package})
install(FILES ${PROJECT_SOURCE_DIR}/include/gadgetry.h TYPE INCLUDE)
install(FILES ${made}/gadgetry.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${made}/gadgetry.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/gadgetry.bash DESTINATION ${data}/bash-completion/completions RENAME gadgetry)
install(FILES ${made}/gadgetry.zsh DESTINATION ${data}/zsh/site-functions RENAME _gadgetry)
install(FILES ${made}/copyright ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION ${data}/gadgetry USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/slurm DESTINATION ${data}/gadgetry)

# ---- The Debian package ----
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT ${maintainer})
set(CPACK_PACKAGE_DESCRIPTION
    "Regex crosswords, Rush Hour, Crozzle, Sipser's cards, Boolean formulas and
three two-player games, with hardness proofs that run. This package has the
command, the C library, the manual and examples.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/before_packing.cmake)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/after_packing.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "librsvg2-bin, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
