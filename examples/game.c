/* A whole game loop on SDL: a fixed tick, a skinned character, and a camera that follows it.
 * W A S D move, Shift runs, Space jumps and K knocks it down. Usage: game [CHARACTER.glb [SET.amble]]
 *
 * It skins on the processor and draws far triangles first, so that it needs no shaders. A real renderer
 * uploads `bones` instead. With GAME_FRAMES=N in the environment it walks by itself for that many frames. */
#include <SDL.h>
#include <amble/amble.h>
#include <amble/import.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 600 };
static const float tick = 1.0f / 60;

typedef struct triangle {
    SDL_Vertex corners[3];
    float depth;
} triangle;

typedef struct game {
    SDL_Renderer *renderer;
    amble_world *world;
    amble_id hero;
    const amble_model *model;
    amble_matrix *joints, *bones;
    triangle *triangles;
    int triangle_count;
    amble_placement placement; /* the hero's, which the camera follows */
} game;

static amble_vec3 cross(amble_vec3 a, amble_vec3 b) {
    return (amble_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static amble_vec3 plus(amble_vec3 a, float times, amble_vec3 b) {
    return (amble_vec3){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}

/* A vertex in the world's axes, from the hero's place. */
static amble_vec3 skin(const game *play, const amble_mesh *mesh, uint32_t vertex) {
    amble_vec3 p = mesh->positions[vertex], sum = {0};
    for (uint32_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
        const float *m = play->bones[mesh->bones[i]].m;
        amble_vec3 moved = {m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12],
                            m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                            m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
        sum = plus(sum, mesh->weights[i] * play->placement.scale, moved);
    }
    amble_quat q = play->placement.rotation;
    amble_vec3 axis = {q.x, q.y, q.z};
    return plus(sum, 2, cross(axis, plus(cross(axis, sum), q.w, sum)));
}

/* The camera is 4 m toward +z and looks a little down. The result's z is the depth. */
static amble_vec3 project(amble_vec3 p) {
    float up = 0.96f * (p.y - 0.9f) - 0.28f * p.z, depth = 4 - 0.28f * (p.y - 0.9f) - 0.96f * p.z;
    return (amble_vec3){WIDTH / 2.0f + 900 * p.x / depth, HEIGHT / 2.0f - 900 * up / depth, depth};
}

static void add_triangle(game *play, const amble_vec3 corners[3], const float color[3]) {
    amble_vec3 n = cross(plus(corners[1], -1, corners[0]), plus(corners[2], -1, corners[0]));
    float light = 0.6f + 0.4f * (0.4f * n.x + 0.8f * n.y + 0.45f * n.z) /
                             sqrtf(n.x * n.x + n.y * n.y + n.z * n.z + 1e-20f);
    SDL_Color lit = {(Uint8)(255 * sqrtf(light * color[0])), (Uint8)(255 * sqrtf(light * color[1])),
                     (Uint8)(255 * sqrtf(light * color[2])), 255};
    triangle *added = &play->triangles[play->triangle_count++];
    added->depth = 0;
    for (int i = 0; i < 3; i++) {
        amble_vec3 seen = project(corners[i]);
        added->corners[i] = (SDL_Vertex){.position = {seen.x, seen.y}, .color = lit};
        added->depth += seen.z;
    }
}

static int further_first(const void *a, const void *b) {
    float first = ((const triangle *)a)->depth, second = ((const triangle *)b)->depth;
    return (first < second) - (first > second);
}

static void draw_floor(const game *play) {
    amble_point at = play->placement.position;
    SDL_SetRenderDrawColor(play->renderer, 34, 39, 48, 255);
    SDL_RenderClear(play->renderer);
    SDL_SetRenderDrawColor(play->renderer, 84, 94, 110, 255);
    for (int line = -12; line <= 12; line++) {
        float x = (float)(line + floor(at.x) - at.x), z = (float)(line - 10 + floor(at.z) - at.z),
              y = (float)-at.y;
        amble_vec3 ends[] = {project((amble_vec3){x, y, -23}), project((amble_vec3){x, y, 3}),
                             project((amble_vec3){-13, y, z}), project((amble_vec3){13, y, z})};
        SDL_RenderDrawLineF(play->renderer, ends[0].x, ends[0].y, ends[1].x, ends[1].y);
        SDL_RenderDrawLineF(play->renderer, ends[2].x, ends[2].y, ends[3].x, ends[3].y);
    }
}

static void draw(game *play, float between) {
    amble_pose_options options;
    amble_pose_defaults(&options, sizeof options);
    options.between = between;
    amble_pose_matrices(play->world, play->hero, &options, play->joints, play->model->skeleton.joint_count);
    amble_get_placement(play->world, play->hero, &options, &play->placement);
    play->triangle_count = 0;
    for (int32_t i = 0; i < play->model->mesh_count; i++) {
        const amble_mesh *mesh = &play->model->meshes[i];
        amble_skinning_matrices(mesh, play->joints, play->bones);
        for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
            amble_vec3 corners[] = {skin(play, mesh, at[0]), skin(play, mesh, at[1]),
                                    skin(play, mesh, at[2])};
            add_triangle(play, corners, mesh->colors ? &mesh->colors[4 * at[0]] : mesh->color);
        }
    }
    qsort(play->triangles, (size_t)play->triangle_count, sizeof *play->triangles, further_first);
    draw_floor(play);
    for (int i = 0; i < play->triangle_count; i++) {
        SDL_RenderGeometry(play->renderer, NULL, play->triangles[i].corners, 3, NULL, 0);
    }
    SDL_RenderPresent(play->renderer);
}

static void step(game *play, bool by_itself) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    amble_vec3 stick = {(float)(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A] + by_itself), 0,
                        (float)(keys[SDL_SCANCODE_S] - keys[SDL_SCANCODE_W])};
    amble_move_stick(play->world, play->hero, stick,
                     keys[SDL_SCANCODE_LSHIFT] ? AMBLE_GAIT_RUN : AMBLE_GAIT_WALK);
    amble_step(play->world, tick);
    amble_events events = amble_get_events(play->world);
    for (const amble_event *event = events.items; event < events.items + events.count; event++) {
        if (event->kind == AMBLE_EVENT_FELL) {
            amble_recover(play->world, event->character, AMBLE_RECOVERY_GET_UP);
        }
    }
}

static bool read_input(game *play) {
    amble_blow blow;
    amble_blow_defaults(&blow, sizeof blow);
    blow.strength = AMBLE_STRENGTH_BIG;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : 0;
        if (key == SDLK_SPACE) {
            amble_jump(play->world, play->hero, 0.6f);
        } else if (key == SDLK_k) {
            amble_strike(play->world, play->hero, &blow);
        } else if (key == SDLK_ESCAPE || event.type == SDL_QUIT) {
            return false;
        }
    }
    return true;
}

static bool run(game *play, amble_error *error) {
    size_t triangles = 1, bones = 1;
    for (int32_t i = 0; i < play->model->mesh_count; i++) {
        triangles += (size_t)play->model->meshes[i].index_count / 3;
        bones += (size_t)play->model->meshes[i].bone_count;
    }
    play->joints = calloc((size_t)play->model->skeleton.joint_count, sizeof *play->joints);
    play->bones = calloc(bones, sizeof *play->bones);
    play->triangles = calloc(triangles, sizeof *play->triangles);
    SDL_Window *window = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    bool ready = play->joints && play->bones && play->triangles && SDL_Init(SDL_INIT_VIDEO) == 0 &&
                 SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &play->renderer) == 0;
    snprintf(error->message, sizeof error->message, "No window: %s", SDL_GetError());

    const char *setting = getenv("GAME_FRAMES");
    long frames = setting ? strtol(setting, NULL, 10) : 0;
    float owed = 0; /* seconds that have passed and are not yet stepped */
    Uint32 last = SDL_GetTicks();
    for (long frame = 0; ready && (!frames || frame < frames) && read_input(play); frame++) {
        Uint32 now = SDL_GetTicks();
        owed += frames ? 0.1f : fminf((float)(now - last) / 1000, 0.1f);
        last = now;
        while (owed >= tick) {
            step(play, frames > 0);
            owed -= tick;
        }
        draw(play, owed / tick);
    }
    printf("It drew %d triangles at x = %.1f m.\n", play->triangle_count, play->placement.position.x);
    SDL_DestroyRenderer(play->renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    free(play->joints);
    free(play->bones);
    free(play->triangles);
    return ready;
}

static amble_world *make_world(amble_level *level, amble_error *error) {
    amble_triangles ground;
    amble_triangles_defaults(&ground, sizeof ground);
    ground.vertices = (amble_vec3[]){{-999, 0, -999}, {999, 0, -999}, {0, 0, 999}};
    ground.indices = (uint32_t[]){0, 1, 2};
    ground.vertex_count = ground.index_count = 3;
    amble_physics physics;
    amble_level_get_physics(level, &physics, sizeof physics);
    amble_world_desc desc;
    amble_world_defaults(&desc, sizeof desc);
    desc.physics = &physics;
    return amble_level_add(level, &ground, error) ? amble_world_create(&desc, error) : NULL;
}

int main(int count, char **arguments) {
    amble_error error = {0};
    amble_file *file = count > 1 ? amble_file_read(arguments[1], NULL, &error) : NULL;
    amble_model *mannequin = count > 1 ? NULL : amble_mannequin_create(NULL, &error);
    game play = {.model = file ? &file->model : mannequin};

    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    amble_rig_desc rig;
    amble_rig_defaults(&rig, sizeof rig);
    if (file) {
        amble_file_rig_defaults(file, &rig, sizeof rig);
    }
    if (play.model) {
        rig.model = *play.model;
        desc.rig = amble_rig_create(&rig, &error);
        desc.set = count > 2 ? amble_set_read(arguments[2], &error) : amble_starter_set_create(NULL, &error);
    }
    amble_level *level = desc.rig && desc.set ? amble_level_create(NULL, &error) : NULL;
    play.world = level ? make_world(level, &error) : NULL;
    play.hero = play.world ? amble_spawn(play.world, &desc, &error) : 0;
    bool played = play.model && play.hero && run(&play, &error);

    amble_world_destroy(play.world);
    amble_level_destroy(level);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    amble_mannequin_destroy(mannequin);
    amble_file_destroy(file);
    return played ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
