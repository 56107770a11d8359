# Each test_* is a cmocka program. They run in the source folder. Those named test_jolt* need Jolt.

set(AMBLE_EVERYDAY_SET "" CACHE FILEPATH "An everyday set for the tests to play, in place of baking one")

find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
find_package(Threads REQUIRED)

set(everyday_set ${PROJECT_BINARY_DIR}/sets/everyday.amble)
if(AMBLE_EVERYDAY_SET)
  set(everyday_set ${AMBLE_EVERYDAY_SET})
elseif(TARGET set_everyday)
  add_test(NAME bake_everyday
           COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DBINARY_DIR=${PROJECT_BINARY_DIR}
                   -P ${PROJECT_SOURCE_DIR}/cmake/bake_fixture.cmake)
  set_tests_properties(bake_everyday PROPERTIES FIXTURES_SETUP everyday)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
amble_use_internals(test_support)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC AMBLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           AMBLE_BINARY_DIR="${PROJECT_BINARY_DIR}" AMBLE_EVERYDAY_SET="${everyday_set}")
target_link_libraries(test_support PUBLIC $<TARGET_NAME_IF_EXISTS:amble_import> $<TARGET_NAME_IF_EXISTS:amble_jolt>
                      amble PkgConfig::cmocka Threads::Threads)

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c test_*.cpp)
if(NOT TARGET amble_jolt)
  list(FILTER test_sources EXCLUDE REGEX "/test_jolt[^/]*$")
endif()
if(APPLE) # whose linker has no --wrap
  list(FILTER test_sources EXCLUDE REGEX "/test_import_memory\\.c$")
endif()
if(NOT TARGET amble_commands)
  list(FILTER test_sources EXCLUDE REGEX "/test_fuzz\\.c$")
endif()
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  amble_use_internals(${name})
  target_link_libraries(${name} PRIVATE test_support)
  if(source MATCHES "\\.cpp$")
    amble_use_jolt(${name})
  endif()
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)

  # Only a test that asks for the everyday set waits for its bake, or is held back when that fails.
  file(STRINGS ${source} plays_everyday REGEX "everyday")
  if(plays_everyday)
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED everyday)
  endif()
endforeach()

add_executable(write_fixtures fixtures/write.c)
amble_use_internals(write_fixtures)
target_link_libraries(write_fixtures PRIVATE test_support)

if(TARGET test_import_memory)
  target_link_options(test_import_memory PRIVATE LINKER:--wrap=malloc)
endif()

if(TARGET amble_commands)
  add_library(fuzz_targets STATIC fuzz/files.c fuzz/stored.c ${PROJECT_SOURCE_DIR}/cli/backend.c)
  amble_use_internals(fuzz_targets)
  target_link_libraries(fuzz_targets PUBLIC test_support amble_commands)
  target_link_libraries(test_fuzz PRIVATE fuzz_targets)
  add_library(fuzz_main OBJECT fuzz/main.c)
  amble_use_internals(fuzz_main)
  target_link_libraries(fuzz_main PUBLIC fuzz_targets)
  if(AMBLE_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
    add_executable(fuzz)
    target_link_libraries(fuzz PRIVATE fuzz_main)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  endif()
endif()
