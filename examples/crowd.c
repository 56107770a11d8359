/* Two hundred characters, with less detail for the far ones, posed in one call. It needs no files. */
#include <amble/amble.h>
#include <stdio.h>

enum { COUNT = 200, MOST_JOINTS = 64 };

static amble_matrix matrices[COUNT][MOST_JOINTS];
static amble_pose_request requests[COUNT];

int main(void) {
    amble_error error = {0};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = amble_starter_set_create(NULL, &error);
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    amble_world *world = desc.set && desc.rig ? amble_world_create(NULL, &error) : NULL;

    bool whole = world != NULL;
    for (int i = 0; whole && i < COUNT; i++) {
        desc.position.x = i;
        amble_id id = amble_spawn(world, &desc, &error);
        requests[i] = (amble_pose_request){.id = id, .matrices = matrices[i], .count = MOST_JOINTS};
        amble_set_detail(world, id,
                         i < 20    ? AMBLE_DETAIL_FULL
                         : i < 150 ? AMBLE_DETAIL_NO_FEET
                                   : AMBLE_DETAIL_STEP_ONLY);
        amble_move(world, id, (amble_vec3){0, 0, 1 + (float)(i % 7) / 10});
        whole = id != 0;
    }
    for (int frame = 0; whole && frame < 120; frame++) {
        amble_step(world, 1.0f / 60);
        amble_pose_many(world, NULL, requests, COUNT); /* upload `matrices`, and draw at each `placement` */
    }
    int posed = 0;
    for (int i = 0; i < COUNT; i++) {
        posed += requests[i].posed;
    }
    printf("%d of %d were posed.\n", posed, COUNT);
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return whole ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
