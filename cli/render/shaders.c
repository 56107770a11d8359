#include "shaders.h"

static const char shared_source[] = "layout(std140) uniform frame {\n"
                                    "    mat4 view, to_shadow;\n"
                                    "    vec3 eye; float haze;\n"
                                    "    vec3 sun; float shadow_texel;\n"
                                    "    vec2 zoom; float near, far;\n"
                                    "    vec2 grid_origin, pixels;\n"
                                    "};\n";

/* The locations are the ATTRIBUTE values. Bones are in a buffer texture, which holds any number. */
static const char vertex_source[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 own_normal;\n"
    "layout(location = 2) in vec4 own_color;\n"
    "layout(location = 3) in vec2 own_uv;\n"
    "layout(location = 4) in vec4 bone;\n"
    "layout(location = 5) in vec4 weight;\n"
    "uniform samplerBuffer bones;\n"
    "uniform vec4 tint = vec4(1);\n"
    "out vec3 place, own_place, normal; out vec4 color; out vec2 uv;\n"
    "mat4 bone_matrix(float index) {\n"
    "    int at = int(index) * 4;\n"
    "    return mat4(texelFetch(bones, at), texelFetch(bones, at + 1), texelFetch(bones, at + 2),\n"
    "                texelFetch(bones, at + 3));\n"
    "}\n"
    "void main() {\n"
    "    place = position; own_place = position;\n"
    "    normal = own_normal; color = own_color * tint; uv = own_uv;\n"
    "#ifdef SKIN\n"
    "    mat4 skin = bone_matrix(bone.x) * weight.x + bone_matrix(bone.y) * weight.y +\n"
    "                bone_matrix(bone.z) * weight.z + bone_matrix(bone.w) * weight.w;\n"
    "    place = (skin * vec4(position, 1)).xyz;\n"
    "    normal = normalize(mat3(skin) * own_normal);\n"
    "#endif\n"
    "#if defined(SHADOW)\n"
    "    gl_Position = to_shadow * vec4(place, 1);\n"
    "#elif defined(TEXT)\n"
    "    gl_Position = vec4((place.xy / pixels * 2 - 1) * vec2(1, -1), 0, 1);\n"
    "#elif defined(SKY)\n"
    "    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 1, 1);\n"
    "    place = transpose(mat3(view)) * vec3(gl_Position.xy / zoom, -1);\n"
    "#else\n"
    "    vec3 seen = (view * vec4(place, 1)).xyz;\n"
    "    float depth = (seen.z * (far + near) + 2 * far * near) / (near - far);\n"
    "    gl_Position = vec4(seen.xy * zoom, depth, -seen.z);\n"
    "#endif\n"
    "}\n";

/* Colours are linear until the last line; a square root stands in for the screen's gamma. */
static const char fragment_source[] =
    "in vec3 place, own_place, normal; in vec4 color; in vec2 uv;\n"
    "uniform sampler2D image;\n"
    "uniform sampler2DShadow shadow;\n"
    "out vec4 pixel;\n"
    "const vec3 horizon = vec3(0.50, 0.58, 0.66), zenith = vec3(0.13, 0.26, 0.50);\n"
    "const vec3 sunlight = vec3(0.80, 0.75, 0.66), skylight = vec3(0.42, 0.47, 0.56);\n"
    "const vec3 bounce = vec3(0.22, 0.22, 0.24);\n"
    "float sunlit(vec3 facing) {\n"
    "    vec3 at = (to_shadow * vec4(place + facing * shadow_texel * 3, 1)).xyz * 0.5 + 0.5;\n"
    "    vec2 edge = abs(at.xy - 0.5);\n"
    "    vec2 tap = vec2(1.2, 0.5) / vec2(textureSize(shadow, 0));\n"
    "    at.z = min(at.z, 1);\n"
    "    float lit = texture(shadow, at + vec3(tap, 0)) + texture(shadow, at - vec3(tap, 0)) +\n"
    "                texture(shadow, at + vec3(-tap.y, tap.x, 0)) +\n"
    "                texture(shadow, at + vec3(tap.y, -tap.x, 0));\n"
    "    return mix(lit / 4, 1, smoothstep(0.44, 0.5, max(edge.x, edge.y)));\n"
    "}\n"
    /* Lines a pixel wide, which fade out before they crowd. */
    "float lines(vec2 at) {\n"
    "    vec2 width = max(fwidth(at), 1e-6);\n"
    "    vec2 cover = clamp(1.1 - abs(fract(at - 0.5) - 0.5) / width, 0, 1) * clamp(1 - width * 4, 0, 1);\n"
    "    return max(cover.x, cover.y);\n"
    "}\n"
    "float checks(vec2 at) {\n"
    "    vec2 wave = clamp((abs(fract(at / 2 + 0.25) - 0.5) * 2 - 0.5) / max(fwidth(at), 1e-6), -1, 1);\n"
    "    return 0.05 * wave.x * wave.y;\n"
    "}\n"
    /* A solid has no grid lines, which would pass for edges. Its level faces are toned by their height, so
     * that each tread differs from the next. */
    "float pattern(float up) {\n"
    "#if defined(FLOOR)\n"
    "    vec2 at = place.xz + grid_origin;\n"
    "    return 1 + checks(at) + 0.45 * lines(at) + 0.2 * lines(at * 4);\n"
    "#elif defined(OUTLINED)\n"
    "    float tread = 0.13 * cos(own_place.y * 20) * step(0.9999, up);\n"
    "    return 1 + tread + checks(own_place.xz * 2) * step(0.3, up) - 0.7 * lines(uv);\n"
    "#else\n"
    "    return 1.0;\n"
    "#endif\n"
    "}\n"
    "vec3 lit(vec3 albedo) {\n"
    "    vec3 to_eye = normalize(eye - place), facing = normalize(normal);\n"
    "    if (dot(facing, to_eye) < -0.3) facing = -facing;\n"
    "    float sunny = sunlit(facing) * max(dot(facing, sun), 0);\n"
    "    vec3 light = mix(bounce, skylight, facing.y * 0.5 + 0.5) + sunlight * sunny;\n"
    "#ifdef GROUND\n"
    "    albedo *= pattern(facing.y);\n"
    "    return mix(albedo * light, horizon, smoothstep(0.05, 1, length(place.xz) / haze));\n"
    "#else\n"
    "    float front = clamp(dot(facing, to_eye), 0, 1);\n"
    "    float gloss = pow(max(dot(facing, normalize(sun + to_eye)), 0), 50) * sunny;\n"
    "    return albedo * light * (0.62 + 0.46 * front) + 0.13 * gloss + 0.05 * horizon * pow(1 - front, 3);\n"
    "#endif\n"
    "}\n"
    "void main() {\n"
    "    vec4 paint = color;\n"
    "#ifdef TEXTURED\n"
    "    paint *= texture(image, uv);\n"
    "    if (paint.a < 0.3) discard;\n"
    "#endif\n"
    "#if defined(SKY)\n"
    "    paint = vec4(mix(horizon, zenith, smoothstep(0, 1, sqrt(max(normalize(place).y, 0)))), 1);\n"
    "#elif defined(SILHOUETTE)\n"
    "    paint = vec4(horizon, 1);\n"
    "#elif defined(LIT)\n"
    "    paint = vec4(lit(paint.rgb), 1);\n"
    "#endif\n"
    "    pixel = vec4(sqrt(paint.rgb), paint.a);\n"
    "}\n";

static const char *const definitions[PROGRAM_COUNT] = {
    [PROGRAM_SKIN] = "#define SKIN\n#define LIT\n",
    [PROGRAM_TEXTURED_SKIN] = "#define SKIN\n#define LIT\n#define TEXTURED\n",
    [PROGRAM_SKIN_SHADOW] = "#define SKIN\n#define SHADOW\n",
    [PROGRAM_SILHOUETTE] = "#define SKIN\n#define SILHOUETTE\n",
    [PROGRAM_LEVEL] = "#define SKIN\n#define LIT\n#define GROUND\n",
    [PROGRAM_TEXTURED_LEVEL] = "#define SKIN\n#define LIT\n#define GROUND\n#define TEXTURED\n",
    [PROGRAM_OUTLINED] = "#define SKIN\n#define LIT\n#define GROUND\n#define OUTLINED\n",
    [PROGRAM_SHAPE] = "#define LIT\n",
    [PROGRAM_SHAPE_SHADOW] = "#define SHADOW\n",
    [PROGRAM_FLOOR] = "#define LIT\n#define GROUND\n#define FLOOR\n",
    [PROGRAM_SKY] = "#define SKY\n",
    [PROGRAM_MARK] = "",
    [PROGRAM_TEXT] = "#define TEXT\n",
};

static void attach(GLuint handle, GLenum stage, const char *defined, const char *source) {
    const char *parts[] = {"#version 330 core\n", defined, shared_source, source};
    GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, (GLsizei)(sizeof parts / sizeof *parts), parts, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(handle, shader);
    gl.DeleteShader(shader);
}

bool shaders_build(GLuint programs[PROGRAM_COUNT], amble_error *error) {
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        GLuint handle = programs[i] = gl.CreateProgram();
        attach(handle, GL_VERTEX_SHADER, definitions[i], vertex_source);
        attach(handle, GL_FRAGMENT_SHADER, definitions[i], fragment_source);
        gl.LinkProgram(handle);
        GLint linked = GL_FALSE;
        gl.GetProgramiv(handle, GL_LINK_STATUS, &linked);
        if (!linked) {
            char log[AMBLE_MESSAGE_SIZE] = "";
            gl.GetProgramInfoLog(handle, sizeof log, NULL, log);
            amb_fail(error, AMBLE_ERROR_UNSUPPORTED, "The OpenGL driver refused a shader: %s", log);
            return false;
        }
        gl.UseProgram(handle);
        gl.UniformBlockBinding(handle, gl.GetUniformBlockIndex(handle, "frame"), 0);
        gl.Uniform1i(gl.GetUniformLocation(handle, "image"), UNIT_IMAGE);
        gl.Uniform1i(gl.GetUniformLocation(handle, "shadow"), UNIT_SHADOW);
        gl.Uniform1i(gl.GetUniformLocation(handle, "bones"), UNIT_BONES);
    }
    return true;
}
