cmake_minimum_required(VERSION 3.19)
file(STRINGS include/gadgetry.h version_line REGEX "define GADGETRY_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(gadgetry VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "Solve, check, generate and play hard puzzles")

option(GADGETRY_THREADS "Use several threads" ON)
option(GADGETRY_TESTS "Build the tests, which need cmocka and Node.js" OFF)
set(GADGETRY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 14)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE)
# Initialisers leave out the members that start at zero.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Werror
                    -Wno-missing-field-initializers -Wno-format-nonliteral
                    -ffp-contract=off # a fused multiplication would round differently on some processors
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
if(GADGETRY_SANITIZE)
  add_compile_options(-fsanitize=${GADGETRY_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  # The tests start thousands of processes, and each starts sooner when linked like this.
  add_link_options(-fsanitize=${GADGETRY_SANITIZE}
                   "$<$<C_COMPILER_ID:GNU>:-static-libasan;-static-libubsan;-no-pie>")
  add_compile_definitions(GADGETRY_SANITIZED=1)
endif()

# Static libraries where there are any: loading shared ones takes longer than a small puzzle.
# Each header is looked for beside its library first, so that the two are of one version.
function(find_dependency variable name header)
  find_library(${variable}_LIBRARY NAMES lib${name}.a ${name} NAMES_PER_DIR REQUIRED)
  get_filename_component(folder ${${variable}_LIBRARY} DIRECTORY)
  find_path(${variable}_INCLUDE_DIR ${header} PATHS ${folder}/../include ${folder}/../../include
            ${folder}/../src NO_DEFAULT_PATH)
  find_path(${variable}_INCLUDE_DIR ${header} REQUIRED)
  if(NOT ${variable}_LIBRARY MATCHES "\\.a$" AND NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    set(CMAKE_INSTALL_RPATH ${CMAKE_INSTALL_RPATH} ${folder} PARENT_SCOPE)
  endif()
endfunction()
find_dependency(CADICAL cadical cadical.hpp)
find_dependency(JANSSON jansson jansson.h)
find_dependency(UTF8PROC utf8proc utf8proc.h)
set(dependency_headers ${CADICAL_INCLUDE_DIR} ${JANSSON_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR})

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
add_library(library_objects OBJECT ${library_sources})
set_target_properties(library_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
target_include_directories(library_objects PRIVATE include src)
target_include_directories(library_objects SYSTEM PRIVATE ${dependency_headers})
# This hides the environment from CaDiCaL: see src/logic/sat/cadical.cpp.
if(CADICAL_LIBRARY MATCHES "\\.a$")
  set(wrap_getenv --wrap=getenv)
  set(wrap_getenv_option LINKER:${wrap_getenv},--undefined=__wrap_getenv)
  target_compile_definitions(library_objects PRIVATE GADGETRY_WRAPS_GETENV)
endif()

# For the command and the tests, which see inside it. packaging/ makes the ones to install.
add_library(libgadgetry STATIC $<TARGET_OBJECTS:library_objects>)
set_target_properties(libgadgetry PROPERTIES OUTPUT_NAME gadgetry_internal)
target_include_directories(libgadgetry PUBLIC include)
target_include_directories(libgadgetry SYSTEM PUBLIC ${dependency_headers})
target_link_options(libgadgetry PUBLIC ${wrap_getenv_option})
set(system_libraries m)
if(GADGETRY_THREADS)
  list(APPEND system_libraries pthread)
  target_compile_definitions(library_objects PRIVATE GADGETRY_THREADS)
  target_compile_definitions(libgadgetry PUBLIC GADGETRY_THREADS)
endif()
target_link_libraries(libgadgetry PUBLIC
  ${CADICAL_LIBRARY} ${JANSSON_LIBRARY} ${UTF8PROC_LIBRARY} ${system_libraries})

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(gadgetry ${command_sources})
target_include_directories(gadgetry PRIVATE cli)
target_link_libraries(gadgetry PRIVATE libgadgetry)
if(NOT GADGETRY_SANITIZE)
  target_link_options(gadgetry PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections)
endif()

add_executable(plain_search EXCLUDE_FROM_ALL bench/plain_search.c)
target_include_directories(plain_search PRIVATE src)
target_link_libraries(plain_search PRIVATE libgadgetry)

if(NOT GADGETRY_SANITIZE)
  add_subdirectory(packaging)
  add_subdirectory(bindings/python)
endif()

if(GADGETRY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
