/* One button gets over anything: the mannequin runs at a hurdle, a wall and a ledge. It needs no files. */
#include <amble/amble.h>
#include <stdio.h>

/* A strip 4 m wide, by its profile: z, then height. */
static bool add_ground(amble_level *level, amble_error *error) {
    static const float profile[][2] = {{-2, 0}, {8, 0},     {8, 0.5f},  {8.2f, 0.5f}, {8.2f, 0},  {17, 0},
                                       {17, 1}, {17.3f, 1}, {17.3f, 0}, {26, 0},      {26, 1.5f}, {60, 1.5f}};
    enum { CORNERS = 6 * (sizeof profile / sizeof *profile - 1) };
    static const size_t quad[] = {0, 2, 1, 1, 2, 3};
    amble_vec3 vertices[CORNERS];
    uint32_t indices[CORNERS];
    for (uint32_t i = 0; i < CORNERS; i++) {
        const float *point = profile[i / 6 + quad[i % 6] / 2];
        vertices[i] = (amble_vec3){quad[i % 6] % 2 ? 2.0f : -2.0f, point[1], point[0]};
        indices[i] = i;
    }
    amble_triangles mesh;
    amble_triangles_defaults(&mesh, sizeof mesh);
    mesh.vertices = vertices;
    mesh.indices = indices;
    mesh.vertex_count = mesh.index_count = CORNERS;
    return amble_level_add(level, &mesh, error) != 0;
}

static void press_the_button(amble_world *world, amble_id hero) {
    amble_obstacle ahead;
    if (amble_find_obstacle(world, hero, 5, &ahead, sizeof ahead) == AMBLE_OK && ahead.action >= 0) {
        amble_do(world, hero, ahead.action, &ahead.object);
    }
}

int main(void) {
    amble_error error = {0};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = amble_starter_set_create(NULL, &error);
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    amble_level *level = desc.set && desc.rig ? amble_level_create(NULL, &error) : NULL;
    amble_world *world = NULL;
    if (level && add_ground(level, &error)) {
        amble_physics physics;
        amble_level_get_physics(level, &physics, sizeof physics);
        amble_world_desc world_desc;
        amble_world_defaults(&world_desc, sizeof world_desc);
        world_desc.physics = &physics;
        world = amble_world_create(&world_desc, &error);
    }
    amble_id hero = world ? amble_spawn(world, &desc, &error) : 0;

    amble_move(world, hero, (amble_vec3){0, 0, 3.5f});
    for (int frame = 0; hero && frame < 840; frame++) {
        press_the_button(world, hero);
        amble_step(world, 1.0f / 60);
        amble_events events = amble_get_events(world);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            if (event->kind == AMBLE_EVENT_CONTACT || event->kind == AMBLE_EVENT_DONE) {
                printf("%-7s %-6s at y = %.2f m, z = %.2f m\n", amble_event_kind_name(event->kind),
                       event->name, event->point.y, event->point.z);
            }
        }
    }
    amble_world_destroy(world);
    amble_level_destroy(level);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return hero ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
