/* The renderer's programs, and what they read. All positions are in metres from the camera's target. */
#ifndef CLI_RENDER_SHADERS_H
#define CLI_RENDER_SHADERS_H

#include "gl.h"

typedef enum program {
    PROGRAM_SKIN,
    PROGRAM_TEXTURED_SKIN,
    PROGRAM_SKIN_SHADOW,
    PROGRAM_SILHOUETTE, /* a skin in one pale colour */
    PROGRAM_LEVEL,      /* a skin that is matt, and fades with distance */
    PROGRAM_TEXTURED_LEVEL,
    PROGRAM_OUTLINED, /* a level with a grid in its own space, and lines where its uvs are 0 or 1 */
    PROGRAM_SHAPE,
    PROGRAM_SHAPE_SHADOW,
    PROGRAM_FLOOR, /* a shape with the grid on it */
    PROGRAM_SKY,   /* three vertices, with no attributes */
    PROGRAM_MARK,  /* unlit */
    PROGRAM_TEXT,  /* unlit, in pixels from the top left */
    PROGRAM_COUNT
} program;

enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_UV,
    ATTRIBUTE_BONES,
    ATTRIBUTE_WEIGHTS
};
enum { UNIT_IMAGE, UNIT_SHADOW, UNIT_BONES };

/* The grid repeats over this many metres. */
enum { GRID_PERIOD = 2 };

/* The uniform block at binding 0, laid out by std140. */
typedef struct frame_uniforms {
    amble_matrix view;
    amble_matrix to_shadow; /* to the shadow map's clip space */
    amble_vec3 eye;
    float haze; /* metres at which the floor has all but faded into the sky */
    amble_vec3 sun;
    float shadow_texel; /* metres */
    float zoom[2];      /* the cotangents of half the field of view */
    float near, far;
    float grid_origin[2]; /* the target's x and z, less whole periods */
    float pixels[2];
} frame_uniforms;

bool shaders_build(GLuint programs[PROGRAM_COUNT], amble_error *error);

#endif
