/* Runs on a pack's clips, rolls, and lunges at a dummy. Usage: act build/sets/quaternius.amble */
#include <amble/amble.h>
#include <amble/import.h>
#include <stdio.h>

int main(int count, char **arguments) {
    amble_error error = {.message = "Give the path of the Quaternius set."};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = count == 2 ? amble_set_read(arguments[1], &error) : NULL;
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    amble_world *world = desc.set && desc.rig ? amble_world_create(NULL, &error) : NULL;
    amble_id hero = world ? amble_spawn(world, &desc, &error) : 0;

    amble_act_desc roll, attack;
    amble_act_defaults(&roll, sizeof roll);
    attack = roll;
    roll.clip = "Roll_RM"; /* the stick takes over again at its marker "cancel" */
    attack.clip = "Sword_Attack";
    attack.strike_marker = "hit";
    attack.lunge = 3;
    desc.position = (amble_point){1, 0, 13};
    attack.target = hero ? amble_spawn(world, &desc, &error) : 0;

    bool sound = attack.target != 0;
    for (int frame = 0; sound && frame < 330; frame++) {
        amble_move_stick(world, hero, (amble_vec3){0, 0, frame < 200 ? 0.5f : 0}, AMBLE_GAIT_RUN);
        if (frame == 60 || frame == 200) {
            sound = amble_act(world, hero, frame == 60 ? &roll : &attack, &error) == AMBLE_OK;
        }
        amble_step(world, 1.0f / 60);
        amble_events events = amble_get_events(world);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            if (event->character == hero && event->kind != AMBLE_EVENT_STEP) {
                printf("%.2f s  %-7s %-12s at z = %.1f m\n", frame / 60.0, amble_event_kind_name(event->kind),
                       event->name, event->point.z);
            }
        }
    }
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return sound ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
