/* Models' meshes and textures, sent to OpenGL the first time that each model is drawn. */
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

/* `placed` takes the joints' space to the camera's. `plain` is the program to use, which gives way to its
 * textured form for a mesh that has an image. False if memory is refused. */
bool skins_draw(skins *store, const GLuint programs[PROGRAM_COUNT], program plain, const amble_model *model,
                const amble_matrix *joints, amble_matrix placed);

#endif
