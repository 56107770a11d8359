/* Amble's walker takes the mannequin over a built-in level: up a step, through a jump and to a wall.
 * Usage: level SET.amble */
#include <amble/amble.h>
#include <amble/import.h>
#include <stdio.h>

/* A strip 4 m wide, by its profile along z. */
static bool add_ground(amble_level *level, amble_error *error) {
    static const amble_vec3 vertices[] = {{-2, 0, -2},   {2, 0, -2},   {-2, 0, 2},    {2, 0, 2},
                                          {-2, 0.2f, 2}, {2, 0.2f, 2}, {-2, 0.2f, 8}, {2, 0.2f, 8},
                                          {-2, 3, 8},    {2, 3, 8}};
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5,
                                       4, 6, 5, 5, 6, 7, 6, 8, 7, 7, 8, 9};
    amble_triangles mesh;
    amble_triangles_defaults(&mesh, sizeof mesh);
    mesh.vertices = vertices;
    mesh.vertex_count = sizeof vertices / sizeof *vertices;
    mesh.indices = indices;
    mesh.index_count = sizeof indices / sizeof *indices;
    return amble_level_add(level, &mesh, error) != 0;
}

int main(int count, char **arguments) {
    amble_error error = {.message = "Give the path of a .amble set."};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = count == 2 ? amble_set_read(arguments[1], &error) : NULL;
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

    amble_move(world, hero, (amble_vec3){0, 0, 1.4f});
    for (int frame = 1; hero && frame <= 600; frame++) {
        if (frame == 180) {
            amble_jump(world, hero, 0.5f);
        }
        amble_step(world, 1.0f / 60);
        amble_events events = amble_get_events(world);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            printf("%-7s %-5s at z = %.2f m, y = %.2f m\n", amble_event_kind_name(event->kind), event->name,
                   event->point.z, event->point.y);
        }
    }
    amble_world_destroy(world);
    amble_level_destroy(level);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return hero ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
