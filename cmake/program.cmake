# The `amble` program.

pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

# All but its entry, and the file that knows of Jolt, so that it can be linked with that and without.
file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS cli/*.c)
list(FILTER program_sources EXCLUDE REGEX "/cli/(backend|main)\\.c$")
add_library(amble_commands OBJECT ${program_sources})
amble_use_internals(amble_commands)
target_include_directories(amble_commands PUBLIC cli PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(amble_commands PUBLIC amble_import PkgConfig::sdl PkgConfig::stb)
if(AMBLE_WITH_WEBP)
  amble_use_if_found(amble_commands libwebp AMBLE_HAVE_WEBP "WebP textures will be drawn plain")
  amble_use_if_found(amble_commands libwebpmux AMBLE_HAVE_WEBP_MUX "there will be no moving pictures")
endif()

file(RELATIVE_PATH recipes_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/amble/sets)
set_property(SOURCE cli/assets.c PROPERTY COMPILE_DEFINITIONS AMBLE_RECIPES="${recipes_from_program}")

# scenarios/course.json is compiled in, so that `amble view` opens on it from any folder.
set(course_file ${PROJECT_SOURCE_DIR}/scenarios/course.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${course_file})
file(READ ${course_file} course_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," course_bytes "${course_bytes}")
file(CONFIGURE OUTPUT generated/course.inc CONTENT "${course_bytes}\n")

# Any further arguments are libraries to link.
function(amble_add_program target)
  add_executable(${target} cli/main.c cli/backend.c)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME amble)
  amble_use_internals(${target})
  target_link_libraries(${target} PRIVATE amble_commands ${ARGN})
endfunction()

amble_add_program(amble_program $<TARGET_NAME_IF_EXISTS:amble_jolt>)
