#include "skins.h"

#include "base/matrix.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#if AMBLE_HAVE_WEBP
#include <webp/decode.h>
#endif

/* Pixels a side. A larger image is not decoded, so a small file cannot ask for gigabytes. */
enum { LARGEST_IMAGE = 8192 };

typedef struct skin_part {
    GLuint vertex_array;
    GLuint texture; /* 0 for none */
    amble_matrix *bones;
} skin_part;

typedef struct skin {
    const amble_model *model;
    skin_part *parts; /* one for each mesh */
    struct skin *next;
} skin;

skins skins_make(amb_arena *arena) {
    skins store = {.arena = arena};
    GLuint texture = 0;
    gl.GenBuffers(1, &store.bone_buffer);
    gl.BindBuffer(GL_TEXTURE_BUFFER, store.bone_buffer);
    gl.GenTextures(1, &texture);
    gl.ActiveTexture(GL_TEXTURE0 + UNIT_BONES);
    gl.BindTexture(GL_TEXTURE_BUFFER, texture);
    gl.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, store.bone_buffer);
    gl.ActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    return store;
}

static bool fits(int width, int height) {
    GLint largest = 0;
    gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    return amb_max_int(width, height) <= amb_min_int(largest, LARGEST_IMAGE);
}

static GLuint upload_pixels(const uint8_t *pixels, int width, int height) {
    GLuint texture = 0;
    if (pixels) {
        gl.GenTextures(1, &texture);
        gl.BindTexture(GL_TEXTURE_2D, texture);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        gl.GenerateMipmap(GL_TEXTURE_2D);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    return texture;
}

/* 0 for an image that cannot be decoded: its mesh is then drawn in its plain colour. */
static GLuint upload_image(const uint8_t *image, size_t size) {
    int width = 0;
    int height = 0;
    GLuint texture = 0;
#if AMBLE_HAVE_WEBP
    if (WebPGetInfo(image, size, &width, &height) && fits(width, height)) {
        uint8_t *pixels = WebPDecodeRGBA(image, size, &width, &height);
        texture = upload_pixels(pixels, width, height);
        WebPFree(pixels);
        return texture;
    }
#endif
    if (size <= INT_MAX && stbi_info_from_memory(image, (int)size, &width, &height, NULL) &&
        fits(width, height)) {
        uint8_t *pixels = stbi_load_from_memory(image, (int)size, &width, &height, NULL, STBI_rgb_alpha);
        texture = upload_pixels(pixels, width, height);
        stbi_image_free(pixels);
    }
    return texture;
}

/* Meshes often share one image. */
static GLuint find_texture(const skin *made, int32_t index) {
    const amble_mesh *meshes = made->model->meshes;
    if (!meshes[index].image || !meshes[index].uvs) {
        return 0;
    }
    for (int32_t earlier = 0; earlier < index; earlier++) {
        if (meshes[earlier].image == meshes[index].image && meshes[earlier].uvs) {
            return made->parts[earlier].texture;
        }
    }
    return upload_image(meshes[index].image, meshes[index].image_size);
}

static void upload_buffer(GLenum target, const void *items, int32_t count, size_t item_size) {
    GLuint buffer = 0;
    gl.GenBuffers(1, &buffer);
    gl.BindBuffer(target, buffer);
    gl.BufferData(target, (GLsizeiptr)((size_t)count * item_size), items, GL_STATIC_DRAW);
}

static void upload_attribute(GLuint attribute, const void *items, int32_t count, GLint width, GLenum type) {
    if (items) {
        size_t number_size = type == GL_FLOAT ? sizeof(float) : sizeof(uint16_t);
        upload_buffer(GL_ARRAY_BUFFER, items, count, (size_t)width * number_size);
        gl.EnableVertexAttribArray(attribute);
        gl.VertexAttribPointer(attribute, width, type, GL_FALSE, 0, NULL);
    }
}

static GLuint upload_mesh(const amble_mesh *mesh) {
    GLuint vertex_array = 0;
    gl.GenVertexArrays(1, &vertex_array);
    gl.BindVertexArray(vertex_array);
    upload_attribute(ATTRIBUTE_POSITION, mesh->positions, mesh->vertex_count, 3, GL_FLOAT);
    upload_attribute(ATTRIBUTE_NORMAL, mesh->normals, mesh->vertex_count, 3, GL_FLOAT);
    upload_attribute(ATTRIBUTE_COLOR, mesh->colors, mesh->vertex_count, 4, GL_FLOAT);
    upload_attribute(ATTRIBUTE_UV, mesh->uvs, mesh->vertex_count, 2, GL_FLOAT);
    upload_attribute(ATTRIBUTE_BONES, mesh->bones, mesh->vertex_count, 4, GL_UNSIGNED_SHORT);
    upload_attribute(ATTRIBUTE_WEIGHTS, mesh->weights, mesh->vertex_count, 4, GL_FLOAT);
    upload_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, mesh->index_count, sizeof *mesh->indices);
    return vertex_array;
}

static const skin *find_skin(skins *store, const amble_model *model) {
    for (const skin *known = store->models; known; known = known->next) {
        if (known->model == model) {
            return known;
        }
    }
    skin *made = amb_allocate(store->arena, 1, sizeof *made);
    skin_part *parts = amb_allocate(store->arena, (size_t)model->mesh_count, sizeof *parts);
    if (!made || !parts) {
        return NULL;
    }
    *made = (skin){model, parts, store->models};
    for (int32_t i = 0; i < model->mesh_count; i++) {
        parts[i].bones =
            amb_allocate(store->arena, (size_t)model->meshes[i].bone_count, sizeof(amble_matrix));
        if (!parts[i].bones) {
            return NULL;
        }
        parts[i].vertex_array = upload_mesh(&model->meshes[i]);
        parts[i].texture = find_texture(made, i);
    }
    store->models = made;
    return made;
}

bool skins_draw(skins *store, const GLuint programs[PROGRAM_COUNT], program plain, const amble_model *model,
                const amble_matrix *joints, amble_matrix placed) {
    const skin *known = find_skin(store, model);
    if (!known) {
        return false;
    }
    for (int32_t i = 0; i < model->mesh_count; i++) {
        const amble_mesh *mesh = &model->meshes[i];
        const skin_part *part = &known->parts[i];
        amble_skinning_matrices(mesh, joints, part->bones);
        for (int32_t bone = 0; bone < mesh->bone_count; bone++) {
            part->bones[bone] = amb_matrix_mul(&placed, &part->bones[bone]);
        }
        gl.BindBuffer(GL_TEXTURE_BUFFER, store->bone_buffer);
        gl.BufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)((size_t)mesh->bone_count * sizeof *part->bones),
                      part->bones, GL_STREAM_DRAW);

        program textured = plain == PROGRAM_SKIN    ? PROGRAM_TEXTURED_SKIN
                           : plain == PROGRAM_LEVEL ? PROGRAM_TEXTURED_LEVEL
                                                    : plain;
        GLuint handle = programs[part->texture ? textured : plain];
        gl.UseProgram(handle);
        gl.Uniform4fv(gl.GetUniformLocation(handle, "tint"), 1, mesh->color);
        gl.BindTexture(GL_TEXTURE_2D, part->texture);
        gl.BindVertexArray(part->vertex_array);
        gl.VertexAttrib4f(ATTRIBUTE_COLOR, 1, 1, 1, 1); /* for a mesh with no colours of its own */
        gl.DrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL);
    }
    return true;
}
