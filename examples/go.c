/* The mannequin goes round a corner to a spot, and ends facing back. It needs no files. */
#include <amble/amble.h>
#include <stdio.h>

int main(void) {
    amble_error error = {0};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = amble_starter_set_create(NULL, &error);
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    amble_world *world = desc.set && desc.rig ? amble_world_create(NULL, &error) : NULL;
    amble_id hero = world ? amble_spawn(world, &desc, &error) : 0;

    const amble_point corners[] = {{0, 0, 4}, {3, 0, 4}}; /* from your path finder */
    amble_go_desc go;
    amble_go_defaults(&go, sizeof go);
    go.facing = -1.57f;
    bool sent = hero && amble_go_through(world, hero, corners, 2, &go, &error) == AMBLE_OK;
    for (bool going = sent; going;) {
        amble_step(world, 1.0f / 60);
        amble_events events = amble_get_events(world);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            if (event->kind == AMBLE_EVENT_ARRIVED || event->kind == AMBLE_EVENT_FAILED) {
                printf("%s at x = %.1f, z = %.1f m, facing %.2f\n", amble_event_kind_name(event->kind),
                       event->point.x, event->point.z, (double)event->facing);
                going = false;
            }
        }
    }
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return sent ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
