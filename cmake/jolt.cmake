# Builds amble::jolt on the game's own Jolt target, on a Jolt that is installed, or on one that is fetched
# into the build folder. Without any, it says why in a line.

include(CheckLanguage)

# Sets `lack` to the reason, if it does not end with a Jolt::Jolt that will do.
function(amble_find_jolt lack)
  check_language(CXX)
  if(NOT CMAKE_CXX_COMPILER)
    set(${lack} "there is no C++ compiler" PARENT_SCOPE)
    return()
  endif()
  find_package(Jolt CONFIG QUIET)
  if(NOT Jolt_FOUND AND AMBLE_FETCH_JOLT AND NOT CMAKE_CROSSCOMPILING)
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-jolt.sh ${PROJECT_BINARY_DIR}/conda-jolt
                    OUTPUT_VARIABLE reason OUTPUT_STRIP_TRAILING_WHITESPACE)
    find_package(Jolt CONFIG QUIET PATHS ${PROJECT_BINARY_DIR}/conda-jolt NO_DEFAULT_PATH)
  endif()
  if(NOT Jolt_FOUND)
    if(NOT reason)
      set(reason "it is not installed")
    endif()
    set(${lack} "${reason}" PARENT_SCOPE)
    return()
  endif()

  # The package states no version.
  get_target_property(folders Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
  list(GET folders 0 folder)
  file(STRINGS ${folder}/Jolt/Core/Core.h version REGEX "^#define JPH_VERSION_M..OR")
  string(REGEX REPLACE "[^0-9]*([0-9]+)[^0-9]+([0-9]+)" "\\1.\\2" version "${version}")
  if(version VERSION_LESS 5.5)
    set(${lack} "the one installed is ${version}, and 5.5 is needed" PARENT_SCOPE)
    return()
  endif()

  # The package picks its definitions by our configuration, which adds a profiler and a debug renderer that
  # a library built for distribution lacks.
  get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(configurations STREQUAL "DISTRIBUTION")
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(GENEX_STRIP "${definitions}" definitions)
    set_property(TARGET Jolt::Jolt PROPERTY INTERFACE_COMPILE_DEFINITIONS ${definitions} JPH_NO_DEBUG)
  endif()
  set_property(TARGET Jolt::Jolt PROPERTY IMPORTED_GLOBAL TRUE)
endfunction()

# Compiles a target's C++ against Jolt. The link is private, so that AVX2 does not spread to its users.
function(amble_use_jolt target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
  target_link_libraries(${target} PRIVATE ${jolt_target})
  # A Jolt that is built from source is not a system library, and would be held to our warnings.
  target_include_directories(${target} SYSTEM PRIVATE
                             $<TARGET_PROPERTY:${jolt_target},INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()

set(jolt_target Jolt::Jolt)
if(TARGET Jolt)
  set(jolt_target Jolt)
elseif(NOT TARGET Jolt::Jolt)
  amble_find_jolt(jolt_lack)
endif()

if(NOT jolt_lack)
  enable_language(CXX)
  file(GLOB jolt_sources CONFIGURE_DEPENDS jolt/*.c jolt/*.cpp)
  add_library(amble_jolt ${jolt_sources})
  add_library(amble::jolt ALIAS amble_jolt)
  amble_use_jolt(amble_jolt)
  target_include_directories(amble_jolt PRIVATE src)
  # A project that has not enabled C++ links with the C compiler, which leaves the C++ library out.
  set(cpp_library ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER cpp_library INCLUDE REGEX "c\\+\\+")
  target_link_libraries(amble_jolt PUBLIC amble PRIVATE ${cpp_library})
  target_compile_definitions(amble_jolt PUBLIC AMBLE_HAVE_JOLT=1)
elseif(AMBLE_REQUIRE_JOLT)
  message(FATAL_ERROR "Jolt is required, but ${jolt_lack}.")
elseif(PROJECT_IS_TOP_LEVEL)
  message(NOTICE "Building without Jolt, because ${jolt_lack}. The built-in physics works without it.")
endif()
