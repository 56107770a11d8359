# Builds amble::jolt on the game's own Jolt target, on a Jolt that is installed, or on one that is fetched
# into the build folder. Without any, it says why in a line.

include(${CMAKE_CURRENT_LIST_DIR}/jolt_target.cmake)

amble_find_jolt(jolt_lack)
if(NOT jolt_lack)
  enable_language(CXX)
  amble_add_jolt(${PROJECT_SOURCE_DIR}/jolt ${PROJECT_SOURCE_DIR}/src)
elseif(AMBLE_REQUIRE_JOLT)
  message(FATAL_ERROR "Jolt is required, but ${jolt_lack}.")
elseif(PROJECT_IS_TOP_LEVEL)
  message(NOTICE "Building without Jolt, because ${jolt_lack}. The built-in physics works without it.")
endif()
