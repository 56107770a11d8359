# Finds Jolt and makes amble::jolt on it. This file is installed too, for find_package(amble COMPONENTS jolt).

include(CheckLanguage)

# Sets `lack` to the reason, if it does not end with a target Jolt or Jolt::Jolt that will do.
function(amble_find_jolt lack)
  if(TARGET Jolt OR TARGET Jolt::Jolt)
    return()
  endif()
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
  set(jolt_target Jolt::Jolt)
  if(TARGET Jolt)
    set(jolt_target Jolt)
  endif()
  set_target_properties(${target} PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
  target_link_libraries(${target} PRIVATE ${jolt_target})
  # A Jolt that is built from source is not a system library, and would be held to our warnings.
  target_include_directories(${target} SYSTEM PRIVATE
                             $<TARGET_PROPERTY:${jolt_target},INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()

# `internals` is the folder that holds base/ and physics/.
function(amble_add_jolt folder internals)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
  add_library(amble_jolt STATIC ${sources})
  add_library(amble::jolt ALIAS amble_jolt)
  amble_use_jolt(amble_jolt)
  set_property(TARGET amble_jolt PROPERTY C_STANDARD 17)
  target_include_directories(amble_jolt PRIVATE ${internals})
  # A project that has not enabled C++ links with the C compiler, which leaves the C++ library out.
  set(cpp_library ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER cpp_library INCLUDE REGEX "c\\+\\+")
  target_link_libraries(amble_jolt PUBLIC amble::amble PRIVATE ${cpp_library})
  target_compile_definitions(amble_jolt PUBLIC AMBLE_HAVE_JOLT=1)
endfunction()
