find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_program(NODE NAMES node nodejs REQUIRED)

function(add_test_program name source)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src support)
  target_link_libraries(${name} PRIVATE libgadgetry ${ARGN})
endfunction()

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_test_program(${name} ${source} ${CMOCKA_LIBRARY})
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Drivers show the library's insides to the tests that are written in JavaScript.
file(GLOB drivers CONFIGURE_DEPENDS drivers/*.c)
foreach(source ${drivers})
  get_filename_component(name ${source} NAME_WE)
  add_test_program(${name} ${source})
endforeach()

# Each is named by its path, such as puzzles/rush/search. scripts/test --web runs those of the page.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.js)
list(FILTER scripts EXCLUDE REGEX "^web/")
foreach(script ${scripts})
  string(REPLACE .test.js "" name ${script})
  add_test(NAME ${name} COMMAND ${NODE} tests/${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "GADGETRY_BUILD=${PROJECT_BINARY_DIR};GADGETRY_SANITIZE=${GADGETRY_SANITIZE};GADGETRY_CADICAL=${CADICAL_LIBRARY}"
    SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
target_compile_definitions(library_test PRIVATE CADICAL_IS_STATIC=$<BOOL:${wrap_getenv}>)
foreach(name game_test handles_test)
  target_link_options(${name} PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
endforeach()
target_link_options(allocation_test PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=_Znwm,--wrap=_Znam,--wrap=pthread_create)

file(GLOB_RECURSE fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
add_test_program(fuzz_replay "${fuzz_sources};../cli/arguments.c")

# The longest start first, so that no core waits at the end.
set_tests_properties(puzzles/crossword/search puzzles/crozzle/search puzzles/rush/search
                     reduce/formulas reduce/games release/docs_recipes PROPERTIES COST 100)
