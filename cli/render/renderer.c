#include "renderer.h"

#include "base/matrix.h"
#include "section.h"
#include "skins.h"

enum {
    SAMPLES = 4,       /* a pixel; every OpenGL 3.3 has as many */
    SHADOW_SIZE = 1536 /* texels a side: more is sharper, and slower without a graphics card */
};

static const float sun_pitch = 52 * AMB_DEGREE;

/* These are in spans of the camera. Shadows fall within a reach of its target; further is blurrier. */
static const float shadow_reach = 1.7f;
static const float shadow_depth = 12;
static const float haze_reach = 16;

/* Metres. A close-up still has the whole body's shadow, and a floor that goes on. */
static const float least_span = 1.5f;

struct renderer {
    amb_arena arena;
    GLuint programs[PROGRAM_COUNT];
    skins meshes;
    shapes ground, bones, marks, captions;
    GLuint uniform_buffer, shape_buffer, shape_array;
    GLuint shadow_frame, sampled_frame, finished_frame;
    GLuint sampled_color, sampled_depth, finished_color;
    int width, height;
};

static void make_shadow_map(renderer *painter) {
    GLuint texture = 0;
    gl.GenTextures(1, &texture);
    gl.ActiveTexture(GL_TEXTURE0 + UNIT_SHADOW);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, SHADOW_SIZE, SHADOW_SIZE, 0, GL_DEPTH_COMPONENT,
                  GL_UNSIGNED_SHORT, NULL);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl.ActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    gl.GenFramebuffers(1, &painter->shadow_frame);
    gl.BindFramebuffer(GL_FRAMEBUFFER, painter->shadow_frame);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    gl.DrawBuffer(GL_NONE);
    gl.ReadBuffer(GL_NONE);
}

static void describe_attribute(GLuint attribute, GLint width, size_t offset) {
    gl.EnableVertexAttribArray(attribute);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer */
    gl.VertexAttribPointer(attribute, width, GL_FLOAT, GL_FALSE, sizeof(shape_vertex), (const void *)offset);
}

static void make_shape_array(renderer *painter) {
    gl.GenVertexArrays(1, &painter->shape_array);
    gl.BindVertexArray(painter->shape_array);
    gl.GenBuffers(1, &painter->shape_buffer);
    gl.BindBuffer(GL_ARRAY_BUFFER, painter->shape_buffer);
    describe_attribute(ATTRIBUTE_POSITION, 3, offsetof(shape_vertex, position));
    describe_attribute(ATTRIBUTE_NORMAL, 3, offsetof(shape_vertex, normal));
    describe_attribute(ATTRIBUTE_COLOR, 4, offsetof(shape_vertex, paint));
}

renderer *renderer_create(amble_error *error) {
    amb_arena arena = amb_arena_make(NULL);
    renderer *painter = amb_allocate(&arena, 1, sizeof *painter);
    if (!painter) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    painter->arena = arena;
    if (!shaders_build(painter->programs, error)) {
        renderer_destroy(painter);
        return NULL;
    }
    painter->meshes = skins_make(&painter->arena);
    painter->ground = painter->bones = painter->marks = painter->captions =
        (shapes){.arena = &painter->arena};
    make_shadow_map(painter);
    make_shape_array(painter);
    gl.GenBuffers(1, &painter->uniform_buffer);
    gl.BindBufferBase(GL_UNIFORM_BUFFER, 0, painter->uniform_buffer);
    gl.GenFramebuffers(1, &painter->sampled_frame);
    gl.GenFramebuffers(1, &painter->finished_frame);
    gl.GenRenderbuffers(1, &painter->sampled_color);
    gl.GenRenderbuffers(1, &painter->sampled_depth);
    gl.GenRenderbuffers(1, &painter->finished_color);
    gl.DepthFunc(GL_LEQUAL);
    gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return painter;
}

void renderer_destroy(renderer *painter) {
    if (painter) {
        amb_arena_free(painter->arena);
    }
}

static bool attach_buffer(const renderer *painter, GLuint frame, GLuint buffer, GLenum format) {
    gl.BindFramebuffer(GL_FRAMEBUFFER, frame);
    gl.BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, frame == painter->sampled_frame ? SAMPLES : 0, format,
                                      painter->width, painter->height);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER,
                               format == GL_RGBA8 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                               GL_RENDERBUFFER, buffer);
    return gl.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool renderer_resize(renderer *painter, int width, int height, amble_error *error) {
    if (width == painter->width && height == painter->height) {
        return true;
    }
    painter->width = width;
    painter->height = height;
    if (attach_buffer(painter, painter->sampled_frame, painter->sampled_color, GL_RGBA8) &&
        attach_buffer(painter, painter->sampled_frame, painter->sampled_depth, GL_DEPTH_COMPONENT24) &&
        attach_buffer(painter, painter->finished_frame, painter->finished_color, GL_RGBA8)) {
        return true;
    }
    amb_fail(error, AMBLE_ERROR_LIMIT, "OpenGL cannot draw a frame of %d by %d pixels here.", width, height);
    return false;
}

shapes *renderer_captions(renderer *painter) {
    return &painter->captions;
}

/* The map moves by whole texels as the target moves, or the edges of shadows would crawl. */
static amble_matrix shadow_matrix(const camera *view, float span) {
    amble_matrix matrix = view_matrix(view->sun_yaw, sun_pitch, 0);
    float reach = shadow_reach * span;
    double texel = 2.0 * (double)reach / SHADOW_SIZE;
    for (size_t row = 0; row < 2; row++) {
        double target = (double)matrix.m[row] * view->target.x + (double)matrix.m[4 + row] * view->target.y +
                        (double)matrix.m[8 + row] * view->target.z;
        matrix.m[12 + row] = (float)fmod(target, texel);
    }
    amble_matrix squeeze = amb_matrix_from_transform(
        &(amble_transform){VEC3_ZERO, QUAT_IDENTITY, {1 / reach, 1 / reach, -1 / (shadow_depth * span)}});
    return amb_matrix_mul(&squeeze, &matrix);
}

static frame_uniforms describe_frame(const renderer *painter, const camera *view) {
    float span = amb_max(view->span, least_span);
    float zoom = 2 * view->distance / view->span;
    return (frame_uniforms){
        .view = view_matrix(view->yaw, view->pitch, view->distance),
        .to_shadow = shadow_matrix(view, span),
        .eye = vec3_scale(direction_toward(view->yaw, view->pitch), view->distance),
        .haze = haze_reach * span,
        .sun = direction_toward(view->sun_yaw, sun_pitch),
        .shadow_texel = 2 * shadow_reach * span / SHADOW_SIZE,
        .zoom = {zoom * (float)painter->height / (float)painter->width, zoom},
        .near = view->distance / 16,
        .far = 4 * haze_reach * span + view->distance,
        .grid_origin = {(float)fmod(view->target.x, GRID_PERIOD), (float)fmod(view->target.z, GRID_PERIOD)},
        .pixels = {(float)painter->width, (float)painter->height},
    };
}

static void gather_shapes(renderer *painter, const scene *moment, const camera *view, float haze,
                          unsigned overlays) {
    painter->ground.count = painter->bones.count = painter->marks.count = 0;
    if (view->cuts) {
        section_add(&painter->ground, moment, view, painter->width, painter->height);
    } else if (!moment->floorless) {
        props_floor(&painter->ground, view->target, 2 * haze);
    }
    for (int32_t i = 0; i < moment->character_count; i++) {
        if (moment->characters[i].model->mesh_count == 0) {
            props_bones(&painter->bones, view->target, &moment->characters[i]);
        }
        props_carried(&painter->bones, view->target, &moment->characters[i].kit);
        marks_add(&painter->marks, view->target, moment->physics, &moment->characters[i],
                  view->cuts ? 0 : overlays);
    }
}

static void draw_shapes(const renderer *painter, const shapes *batch, program which) {
    if (batch->count == 0) {
        return;
    }
    gl.UseProgram(painter->programs[which]);
    gl.BindVertexArray(painter->shape_array);
    gl.BindBuffer(GL_ARRAY_BUFFER, painter->shape_buffer);
    gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->count * sizeof *batch->vertices), batch->vertices,
                  GL_STREAM_DRAW);
    gl.DrawArrays(GL_TRIANGLES, 0, (GLsizei)batch->count);
}

static bool draw_character(renderer *painter, const scene_character *character, amble_point origin,
                           program which) {
    return skins_draw(&painter->meshes, painter->programs, which, character->model, character->joints,
                      placement_matrix(&character->placement, origin));
}

static bool draw_ground(renderer *painter, const scene *moment, const camera *view, bool shadow) {
    bool drawn = true;
    for (int32_t i = 0; drawn && !view->cuts && i < moment->solid_count; i++) {
        const scene_solid *each = &moment->solids[i];
        program lit = each->outlined ? PROGRAM_OUTLINED : PROGRAM_LEVEL;
        drawn = each->absent ||
                skins_draw(&painter->meshes, painter->programs, shadow ? PROGRAM_SKIN_SHADOW : lit,
                           each->model, each->joints, placement_matrix(&each->placement, view->target));
    }
    return drawn;
}

/* Shows the first character through the ground, if that stands between the eye and the target. Otherwise it
 * is left out, or a sole that dips by a millimetre would flash. */
static bool draw_silhouette(renderer *painter, const scene *moment, const camera *view) {
    const amble_physics *physics = moment->physics;
    amble_vec3 out = vec3_scale(direction_toward(view->yaw, view->pitch), view->distance);
    if (view->cuts || !physics || !physics->cast_ray(physics->user, view->target, out, &(amble_hit){0})) {
        return true;
    }
    gl.Disable(GL_DEPTH_TEST);
    bool drawn = draw_character(painter, &moment->characters[0], view->target, PROGRAM_SILHOUETTE);
    gl.Enable(GL_DEPTH_TEST);
    return drawn;
}

/* Clears the shadow map or the frame, and draws into it all that blocks light. */
static bool draw_solids(renderer *painter, const scene *moment, const camera *view, bool shadow) {
    gl.BindFramebuffer(GL_FRAMEBUFFER, shadow ? painter->shadow_frame : painter->sampled_frame);
    gl.Viewport(0, 0, shadow ? SHADOW_SIZE : painter->width, shadow ? SHADOW_SIZE : painter->height);
    gl.Clear(GL_DEPTH_BUFFER_BIT);
    bool drawn =
        draw_ground(painter, moment, view, shadow) && (shadow || draw_silhouette(painter, moment, view));
    for (int32_t i = 0; drawn && i < moment->character_count; i++) {
        drawn = draw_character(painter, &moment->characters[i], view->target,
                               shadow ? PROGRAM_SKIN_SHADOW : PROGRAM_SKIN);
    }
    draw_shapes(painter, &painter->bones, shadow ? PROGRAM_SHAPE_SHADOW : PROGRAM_SHAPE);
    return drawn;
}

static void draw_sky_and_overlays(renderer *painter) {
    /* The sky goes last, so that it is shaded only where nothing covers it. */
    gl.DepthMask(GL_FALSE);
    gl.UseProgram(painter->programs[PROGRAM_SKY]);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);
    gl.Enable(GL_BLEND);
    draw_shapes(painter, &painter->marks, PROGRAM_MARK);
    gl.Disable(GL_DEPTH_TEST);
    draw_shapes(painter, &painter->captions, PROGRAM_TEXT);
    painter->captions.count = 0;
    gl.Disable(GL_BLEND);
    gl.DepthMask(GL_TRUE);
}

static void copy_frame(const renderer *painter, GLuint from, GLuint to) {
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    gl.BlitFramebuffer(0, 0, painter->width, painter->height, 0, 0, painter->width, painter->height,
                       GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

bool renderer_draw(renderer *painter, const scene *moment, const camera *view, unsigned overlays,
                   amble_error *error) {
    frame_uniforms frame = describe_frame(painter, view);
    gl.BindBuffer(GL_UNIFORM_BUFFER, painter->uniform_buffer);
    gl.BufferData(GL_UNIFORM_BUFFER, sizeof frame, &frame, GL_STREAM_DRAW);
    gather_shapes(painter, moment, view, frame.haze, overlays);

    gl.Enable(GL_DEPTH_TEST);
    if (!draw_solids(painter, moment, view, true) || !draw_solids(painter, moment, view, false)) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    draw_shapes(painter, &painter->ground, view->cuts ? PROGRAM_MARK : PROGRAM_FLOOR);
    draw_sky_and_overlays(painter);
    copy_frame(painter, painter->sampled_frame, painter->finished_frame);
    return true;
}

void renderer_show(const renderer *painter) {
    copy_frame(painter, painter->finished_frame, 0);
}

void renderer_read(const renderer *painter, uint8_t *pixels, int image_width) {
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, painter->finished_frame);
    gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl.PixelStorei(GL_PACK_ROW_LENGTH, image_width);
    gl.ReadPixels(0, 0, painter->width, painter->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
}
