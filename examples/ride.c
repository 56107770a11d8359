/* The mannequin walks to a bike, gets on, rides through a turn and kicks. It needs no files. */
#include <amble/amble.h>
#include <math.h>
#include <stdio.h>

static const float tick = 1.0f / 60;

/* The machine is the game's to move. This one pulls away, and leans as it goes. */
static void drive(amble_seat *seat, float seconds) {
    float lean = seconds > 3 ? 0.6f * sinf(seconds - 3) : 0;
    amble_sport_bike_seat(0.05f * lean, 0, seat, sizeof *seat);
    seat->position.z = 3.0 * (double)(seconds * seconds);
    seat->rotation = (amble_quat){0, 0, -sinf(lean / 2), cosf(lean / 2)};
}

static void ride(amble_world *world, amble_id rider, const amble_riding_desc *riding) {
    amble_seat seat;
    drive(&seat, 0);
    amble_go_desc go;
    amble_go_defaults(&go, sizeof go);
    amble_point beside;
    amble_get_mounting_spot(world, rider, &seat, riding, AMBLE_SIDE_LEFT, &beside, &go.facing);
    amble_go_through(world, rider, &beside, 1, &go, NULL);
    amble_seat_move_desc kick;
    amble_seat_move_defaults(&kick, sizeof kick);
    kick.move = "kick";

    for (int ridden = 0; ridden < 480;) {
        amble_riding now;
        amble_get_riding(world, rider, &now, sizeof now);
        if (now.seated == 1) {
            drive(&seat, tick * (float)++ridden);
            amble_place_seat(world, rider, &seat);
        }
        if (ridden == 360) {
            printf("at %.0f m/s it is %.1f cm from the bike\n", (double)now.speed,
                   100 * (double)now.least_gap);
            amble_seat_move(world, rider, &kick, NULL);
        }
        amble_step(world, tick);
        amble_events events = amble_get_events(world);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            if (event->kind == AMBLE_EVENT_ARRIVED) {
                amble_get_on(world, rider, &seat, riding, NULL);
            } else if (event->kind == AMBLE_EVENT_DONE || event->kind == AMBLE_EVENT_CONTACT) {
                printf("%-7s %s\n", amble_event_kind_name(event->kind), event->name);
            }
        }
    }
}

int main(void) {
    amble_error error = {0};
    amble_riding_desc riding;
    amble_sport_bike_riding(&riding, sizeof riding);
    riding.machine = amble_sport_bike_machine_create(NULL, &error);
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = amble_starter_set_create(NULL, &error);
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    desc.position = (amble_point){2, 0, -3};
    amble_world *world = riding.machine && desc.set && desc.rig ? amble_world_create(NULL, &error) : NULL;
    amble_id rider = world ? amble_spawn(world, &desc, &error) : 0;
    if (rider) {
        ride(world, rider, &riding);
    }
    amble_world_destroy(world);
    amble_machine_release(riding.machine);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return rider ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
