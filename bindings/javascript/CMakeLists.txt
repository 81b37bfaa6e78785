# The library and its three dependencies as WebAssembly. scripts/npm runs this.
cmake_minimum_required(VERSION 3.18)
project(gadgetry-engine LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "The folder that has the sources of cadical, jansson and utf8proc")
set(root ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_C_STANDARD 11)
add_compile_options(-O2 -DNDEBUG -ffp-contract=off)

file(GLOB cadical_sources ${SOURCES}/cadical/src/*.cpp)
list(FILTER cadical_sources EXCLUDE REGEX "/(cadical|mobical|ccadical|ipasir|signal)\\.cpp$")
add_library(cadical OBJECT ${cadical_sources})
target_include_directories(cadical SYSTEM PUBLIC ${SOURCES}/cadical/src)
target_compile_definitions(cadical PRIVATE NBUILD NUNLOCKED QUIET)
target_compile_options(cadical PRIVATE -w)
# Each of its files includes all its headers, so that taking them together saves minutes.
set_target_properties(cadical PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 42)
set_source_files_properties(${SOURCES}/cadical/src/compact.cpp ${SOURCES}/cadical/src/lookahead.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # they share private names with others

set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 0)
set(json_have_atomic_builtins 0)
set(json_have_sync_builtins 0)
file(CONFIGURE OUTPUT jansson/jansson_private_config.h CONTENT "")
configure_file(${SOURCES}/jansson/src/jansson_config.h.in jansson/jansson_config.h)
file(GLOB jansson_sources ${SOURCES}/jansson/src/*.c)
add_library(jansson OBJECT ${jansson_sources})
target_include_directories(jansson SYSTEM PUBLIC ${SOURCES}/jansson/src ${PROJECT_BINARY_DIR}/jansson)
target_compile_definitions(jansson PRIVATE HAVE_STDINT_H HAVE_UNISTD_H)
target_compile_options(jansson PRIVATE -w)

add_library(utf8proc OBJECT ${SOURCES}/utf8proc/utf8proc.c)
target_include_directories(utf8proc SYSTEM PUBLIC ${SOURCES}/utf8proc)
target_compile_options(utf8proc PRIVATE -w)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${root}/src/*.c ${root}/src/*.cpp)
add_executable(engine ${library_sources})
target_include_directories(engine PRIVATE ${root}/include ${root}/src)
target_compile_definitions(engine PRIVATE _GNU_SOURCE)
target_compile_options(engine PRIVATE -Wall -Wextra -Werror -Wno-missing-field-initializers)
target_link_libraries(engine PRIVATE cadical jansson utf8proc)

# Every function of the public header is exported.
set(header ${root}/include/gadgetry.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX REPLACE "typedef [^;]*;" "" declarations "${declarations}")
string(REGEX MATCHALL "gadgetry_[a-z_]+\\(" exports "${declarations}")
list(JOIN exports ",_" exports)
string(REPLACE "(" "" exports "${exports}")
target_link_options(engine PRIVATE
  -O2 --no-entry -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=32MB
  -sEXPORTED_FUNCTIONS=_malloc,_free,_mallinfo,_${exports} -sEXPORTED_RUNTIME_METHODS=addFunction,UTF8ToString)
