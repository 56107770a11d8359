cmake_minimum_required(VERSION 3.21)
file(STRINGS include/amble/base.h version REGEX "define AMBLE_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(amble VERSION ${version} DESCRIPTION "Moves game characters" LANGUAGES C)

option(AMBLE_IMPORT "Build libamble_import, the file readers" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_PROGRAM "Build the amble program" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_INSTALL "Build the libraries that are installed, and the rules for that" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_WITH_ASSIMP "Read FBX if Assimp is found" ON)
option(AMBLE_WITH_WEBP "Draw WebP textures and write moving pictures, if libwebp is found" ON)
option(AMBLE_WITH_JOLT "Build libamble_jolt if Jolt Physics is found" ON)
option(AMBLE_FETCH_JOLT "Fetch Jolt from conda-forge if it is not found" OFF)
option(AMBLE_REQUIRE_JOLT "Fail if Jolt is not found" OFF)
option(AMBLE_WERROR "Treat warnings as errors" OFF)
option(AMBLE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/compiler.cmake)

file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c)
add_library(amble STATIC ${core_sources})
add_library(amble::amble ALIAS amble)
target_include_directories(amble PUBLIC include PRIVATE src)
target_link_libraries(amble PUBLIC ${libm})

if(AMBLE_WITH_JOLT)
  include(cmake/jolt.cmake)
endif()

if(AMBLE_IMPORT)
  file(GLOB_RECURSE import_sources CONFIGURE_DEPENDS import/*.c)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
  pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
  find_package(meshoptimizer REQUIRED)

  add_library(amble_import STATIC ${import_sources})
  add_library(amble::import ALIAS amble_import)
  amble_use_internals(amble_import)
  target_link_libraries(amble_import PUBLIC amble PkgConfig::jansson
                        PRIVATE PkgConfig::curl meshoptimizer::meshoptimizer)
  if(AMBLE_WITH_ASSIMP)
    amble_use_if_found(amble_import assimp AMBLE_HAVE_ASSIMP "FBX files will be refused")
  endif()
endif()

if(AMBLE_PROGRAM AND TARGET amble_import)
  include(cmake/program.cmake)
  include(cmake/sets.cmake)
endif()

if(AMBLE_EXAMPLES AND TARGET amble_import)
  add_custom_target(examples)
  file(GLOB example_sources CONFIGURE_DEPENDS examples/*.c)
  foreach(source IN LISTS example_sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY examples)
    target_link_libraries(example_${name} PRIVATE amble_import $<TARGET_NAME_IF_EXISTS:amble_jolt>)
    add_dependencies(examples example_${name})
  endforeach()
  pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2)
  target_link_libraries(example_game PRIVATE PkgConfig::sdl)
endif()

# Outside the tests' folder because it needs no cmocka, and so builds wherever the core does.
if(PROJECT_IS_TOP_LEVEL)
  add_executable(determinism tests/determinism.c tests/support/walker.c tests/support/pack.c)
  target_include_directories(determinism PRIVATE src)
  find_package(Threads)
  target_link_libraries(determinism PRIVATE amble $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  add_executable(amalgamate scripts/amalgamate.c)
  add_custom_target(amalgamation
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/amalgamation
    COMMAND amalgamate ${PROJECT_BINARY_DIR}/amalgamation ${PROJECT_SOURCE_DIR} ${core_sources}
    COMMENT "Writing amalgamation/amble.c and amble.h" VERBATIM)
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32" AND PROJECT_IS_TOP_LEVEL)
  include(cmake/web.cmake)
elseif(AMBLE_INSTALL AND NOT AMBLE_SANITIZE)
  include(cmake/install.cmake)
endif()

# Only the parsers steer the fuzzer, so that the rest runs at its usual speed.
if(AMBLE_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  file(GLOB parsers import/*.c cli/scenario*.c cli/pieces.c src/set/read.c src/seat/machine.c src/replica/*.c
       src/world/audit.c src/world/saved.c src/world/snapshot.c)
  set_property(SOURCE ${parsers} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()

if(AMBLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
