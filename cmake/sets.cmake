# The target set_NAME bakes sets/NAME.json to sets/NAME.amble in the build folder, when the recipe or the
# program has changed. The target `sets` bakes them all. AMBLE_DATA is read from the environment.

add_custom_target(sets)
file(GLOB recipes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sets/*.json)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/sets)
foreach(recipe IN LISTS recipes)
  get_filename_component(name ${recipe} NAME_WE)
  set(baked ${PROJECT_BINARY_DIR}/sets/${name}.amble)
  add_custom_command(
    OUTPUT ${baked}
    COMMAND amble_program bake ${recipe} -o ${baked}
    DEPENDS amble_program ${recipe}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Baking sets/${name}.json"
    USES_TERMINAL VERBATIM)
  add_custom_target(set_${name} DEPENDS ${baked})
  add_dependencies(sets set_${name})
endforeach()
