/* A program of someone else's: it walks the mannequin, and with any argument runs the self-check too. */
#ifdef AMALGAMATED
#include "amble.h"
#else
#include <amble/amble.h>
#endif
#include <stdio.h>
#include <string.h>

/* The names that a game is likely to have must stay its own. */
int quat_slerp, matrix_mul;

int main(int count, char **arguments) {
    (void)arguments;
    amble_error error = {0};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = amble_starter_set_create(NULL, &error);
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    amble_world *world = desc.set && desc.rig ? amble_world_create(NULL, &error) : NULL;
    amble_id hero = world ? amble_spawn(world, &desc, &error) : 0;
    amble_move(world, hero, (amble_vec3){0, 0, 1.4f});
    for (int frame = 0; hero && frame < 240; frame++) {
        amble_step(world, 1.0f / 60);
    }
    amble_transform joints[128];
    amble_motion motion = {0};
    bool walked = amble_pose(world, hero, NULL, joints, 128) == AMBLE_OK &&
                  amble_get_motion(world, hero, &motion, sizeof motion) == AMBLE_OK &&
                  motion.position.z > 4 && strcmp(amble_version(), AMBLE_VERSION) == 0 &&
                  (count < 2 || amble_self_check(NULL, NULL, &error) == AMBLE_OK);
    printf("It walked %.2f m. %s\n", motion.position.z, error.message);
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return !walked;
}
