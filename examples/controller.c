/* The game's own controller moves the character, between the halves of the step. Amble is told nothing of the
 * door, yet the character stands at it until it opens. Usage: controller SET.amble */
#include <amble/amble.h>
#include <amble/import.h>
#include <stdio.h>

/* Stands in for your character controller. */
static amble_point move_controller(amble_point from, amble_vec3 velocity, float seconds, bool door_open) {
    const double door = 3;
    amble_point to = {from.x + (double)(velocity.x * seconds), from.y,
                      from.z + (double)(velocity.z * seconds)};
    to.z = !door_open && to.z > door ? door : to.z;
    return to;
}

int main(int count, char **arguments) {
    amble_error error = {.message = "Give the path of a .amble set."};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = count == 2 ? amble_set_read(arguments[1], &error) : NULL;
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    amble_world *world = desc.set && desc.rig ? amble_world_create(NULL, &error) : NULL;
    amble_id hero = world ? amble_spawn(world, &desc, &error) : 0;

    const float seconds = 1.0f / 60;
    amble_move(world, hero, (amble_vec3){0, 0, 1.4f});
    for (int frame = 1; hero && frame <= 480; frame++) {
        amble_motion motion;
        amble_step_begin(world, seconds);
        amble_get_motion(world, hero, &motion, sizeof motion);
        amble_place(world, hero, move_controller(motion.position, motion.carried, seconds, frame > 360), 0);
        amble_step_end(world);
        if (frame % 60 == 0) {
            printf("%d s: %s at z = %.2f m\n", frame / 60, amble_state_name(motion.state), motion.position.z);
        }
    }
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return hero ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
