# The libFuzzer build, which needs clang. scripts/fuzz drives it.
cmake_minimum_required(VERSION 3.18)
project(gadgetry_fuzz LANGUAGES C CXX)

set(GADGETRY_SANITIZE address,undefined CACHE STRING "Sanitizers to build with")
add_compile_options(-fsanitize=fuzzer-no-link)
add_subdirectory(../.. gadgetry EXCLUDE_FROM_ALL)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/replay\\.c$")
add_executable(fuzz ${sources} ../../cli/arguments.c)
target_compile_definitions(fuzz PRIVATE _GNU_SOURCE)
target_include_directories(fuzz PRIVATE ../../src)
target_compile_options(fuzz PRIVATE -fsanitize=${GADGETRY_SANITIZE} -fno-sanitize-recover=all -g)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer,${GADGETRY_SANITIZE})
target_link_libraries(fuzz PRIVATE libgadgetry)
