/* Walks the mannequin for four seconds and prints its footsteps. Usage: walk [SET.amble] */
#include <amble/amble.h>
#include <amble/import.h>
#include <stdio.h>

int main(int count, char **arguments) {
    amble_error error = {0};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = count > 1 ? amble_set_read(arguments[1], &error) : amble_starter_set_create(NULL, &error);
    desc.rig = amble_mannequin_rig_create(NULL, &error); /* or amble_rig_create, from your skeleton */
    amble_world *world = desc.set && desc.rig ? amble_world_create(NULL, &error) : NULL;
    amble_id hero = world ? amble_spawn(world, &desc, &error) : 0;

    amble_move(world, hero, (amble_vec3){0, 0, 1.4f});
    for (int frame = 1; hero && frame <= 240; frame++) {
        amble_transform joints[128];
        amble_step(world, 1.0f / 60);
        amble_pose(world, hero, NULL, joints, 128); /* skin and draw with these */
        amble_events events = amble_get_events(world);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            printf("%.2f s  %-5s %-5s at z = %.2f m\n", frame / 60.0, amble_event_kind_name(event->kind),
                   event->name, event->point.z);
        }
    }
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return hero ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
