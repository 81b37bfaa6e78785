# The extension module, with the library and its dependencies inside. backend.py builds this target.
find_path(PYTHON_INCLUDE_DIR Python.h PATH_SUFFIXES python3.9 python3.10 python3.11 python3.12 python3.13)
if(NOT PYTHON_INCLUDE_DIR)
  return()
endif()

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/engine/exports.map)
add_library(python_engine MODULE EXCLUDE_FROM_ALL engine/call.c engine/module.c)
set_target_properties(python_engine PROPERTIES PREFIX "" OUTPUT_NAME _engine SUFFIX .abi3.so
  LINK_DEPENDS ${exports})
target_compile_definitions(python_engine PRIVATE Py_LIMITED_API=0x03090000)
target_include_directories(python_engine SYSTEM PRIVATE ${PYTHON_INCLUDE_DIR})
target_link_libraries(python_engine PRIVATE libgadgetry)
# With every name but one hidden, nothing clashes with another module's CaDiCaL or C++ library.
target_link_options(python_engine PRIVATE -static-libstdc++ -static-libgcc
  LINKER:--version-script=${exports},--exclude-libs=ALL,--gc-sections,--strip-all)
