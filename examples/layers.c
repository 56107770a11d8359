/* Strafes with a pistol held on a point, and prints where each shot leaves from.
 * Usage: layers quaternius.amble */
#include <amble/amble.h>
#include <amble/import.h>
#include <stdio.h>
#include <string.h>

/* The right hand points along its -x, so a quarter turn about y makes that the pistol's +z. */
static const amble_prop muzzle = {
    AMBLE_ON_ROLE, AMBLE_ROLE_RIGHT_HAND, {-0.29f, -0.03f, 0.06f}, {0, -0.7071f, 0, 0.7071f}};

static bool play(amble_world *world, amble_id hero, amble_error *error) {
    amble_gesture_desc hold, shoot;
    amble_gesture_defaults(&hold, sizeof hold);
    hold.clip = "Pistol_Idle_Loop";
    hold.hold = true;
    amble_gesture_defaults(&shoot, sizeof shoot);
    shoot.clip = "Pistol_Shoot";
    shoot.fade_in = 0.05f;
    shoot.leaves_aim = true; /* so that the recoil shows */
    amble_aim_desc aim;
    amble_aim_defaults(&aim, sizeof aim);
    aim.target = (amble_target){.point = {2, 1.5, 8}, .is_point = true};
    aim.prop = &muzzle;

    amble_move_facing(world, hero, (amble_vec3){1, 0, 0}, 0);
    bool sound = amble_gesture(world, hero, &hold, error) == AMBLE_OK &&
                 amble_aim(world, hero, &aim, error) == AMBLE_OK;
    for (int frame = 1; sound && frame < 240; frame++) {
        sound = frame % 60 != 0 || amble_gesture(world, hero, &shoot, error) == AMBLE_OK;
        amble_step(world, 1.0f / 60);
        amble_events events = amble_get_events(world);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            amble_placement at;
            if (event->kind == AMBLE_EVENT_MARKER && strcmp(event->name, "fire") == 0 &&
                amble_get_props(world, hero, NULL, &muzzle, &at, 1) == AMBLE_OK) {
                printf("%.2f s  %s from %.2f, %.2f, %.2f\n", frame / 60.0, event->name, at.position.x,
                       at.position.y, at.position.z);
            }
        }
    }
    return sound;
}

int main(int count, char **arguments) {
    amble_error error = {.message = "Give the path of the set that sets/quaternius.json bakes."};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = count == 2 ? amble_set_read(arguments[1], &error) : NULL;
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    amble_world *world = desc.set && desc.rig ? amble_world_create(NULL, &error) : NULL;
    amble_id hero = world ? amble_spawn(world, &desc, &error) : 0;
    bool played = hero && play(world, hero, &error);
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return played ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
