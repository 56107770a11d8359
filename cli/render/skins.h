/* Characters' meshes and textures, sent to OpenGL the first time that each model is drawn. */
#ifndef CLI_RENDER_SKINS_H
#define CLI_RENDER_SKINS_H

#include "base/memory.h"
#include "scene.h"
#include "shaders.h"

typedef struct skins {
    amb_arena *arena;
    struct skin *models; /* a list */
    GLuint bone_buffer;
} skins;

skins skins_make(amb_arena *arena);

/* Draws into the frame, or into the shadow map. False if memory is refused. */
bool skins_draw(skins *store, const GLuint programs[PROGRAM_COUNT], const scene_character *character,
                amble_point origin, bool shadow);

#endif
