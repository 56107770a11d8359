/* Walks the mannequin for four seconds and prints its footsteps. Usage: walk SET.amble */
#include <amble/amble.h>
#include <stdio.h>

int main(int count, char **arguments) {
    static char bytes[1 << 25]; /* a game reads its files in its own way */
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    amble_error error = {.message = "Give the path of a .amble set."};
    amble_set *set = file ? amble_set_load(bytes, fread(bytes, 1, sizeof bytes, file), NULL, &error) : NULL;
    amble_model *model = set ? amble_mannequin_create(NULL, &error) : NULL;
    amble_rig_desc body;
    amble_rig_defaults(&body, sizeof body);
    body.model = model ? *model : body.model; /* or your own skeleton, as plain arrays */
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.rig = model ? amble_rig_create(&body, &error) : NULL;
    desc.set = set;
    amble_world *world = desc.rig ? amble_world_create(NULL, &error) : NULL;
    amble_id hero = world ? amble_spawn(world, &desc, &error) : 0;

    amble_move(world, hero, (amble_vec3){0, 0, 1.4f});
    for (int frame = 1; hero && frame <= 240; frame++) {
        amble_step(world, 1.0f / 60);
        amble_transform joints[128];
        amble_pose(world, hero, NULL, joints, 128); /* skin and draw with these */
        amble_events events = amble_get_events(world);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            printf("%.2f s  %-5s %-5s at z = %.2f m\n", frame / 60.0,
                   amble_event_kind_name((amble_event_kind)event->kind), event->name, event->point.z);
        }
    }
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(set);
    amble_mannequin_destroy(model);
    if (file) {
        fclose(file);
    }
    return hero ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
