# Compiles scenarios/course.json into the program, so that `amble view` opens on it from any folder.

set(course_file ${PROJECT_SOURCE_DIR}/scenarios/course.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${course_file})
file(READ ${course_file} course_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," course_bytes "${course_bytes}")
file(CONFIGURE OUTPUT generated/course.inc CONTENT "${course_bytes}\n")
target_include_directories(amble_program PRIVATE ${PROJECT_BINARY_DIR}/generated)
