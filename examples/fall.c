/* The mannequin is shot twice, falls and gets up. It needs no files. */
#include <amble/amble.h>
#include <stdio.h>

/* A game's own physics may be as little as one ray. This one's floor is y = 0. */
static bool cast_ray(void *user, amble_point from, amble_vec3 travel, amble_hit *hit) {
    (void)user;
    if (!(travel.y < 0 && from.y >= 0 && from.y <= (double)-travel.y)) {
        return false;
    }
    hit->share = (float)from.y / -travel.y;
    hit->normal = (amble_vec3){0, 1, 0};
    return true;
}

static void shoot(amble_world *world, amble_strength strength) {
    amble_vec3 travel = {0, 0, -20};
    amble_struck struck;
    if (amble_cast_at_bodies(world, (amble_point){0, 1.3, 10}, travel, 0, &struck, sizeof struck) ==
        AMBLE_OK) {
        amble_blow blow;
        amble_blow_defaults(&blow, sizeof blow);
        blow.at = struck.point;
        blow.direction = travel;
        blow.strength = (int32_t)strength;
        amble_strike(world, struck.owner, &blow);
    }
}

int main(void) {
    amble_error error = {0};
    amble_physics physics;
    amble_physics_defaults(&physics, sizeof physics);
    physics.cast_ray = cast_ray;
    amble_world_desc world_desc;
    amble_world_defaults(&world_desc, sizeof world_desc);
    world_desc.physics = &physics;
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = amble_starter_set_create(NULL, &error);
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    amble_world *world = desc.set && desc.rig ? amble_world_create(&world_desc, &error) : NULL;
    amble_id enemy = world ? amble_spawn(world, &desc, &error) : 0;

    for (int frame = 0; enemy && frame < 600; frame++) {
        if (frame == 0 || frame == 120) {
            shoot(world, frame == 0 ? AMBLE_STRENGTH_SHOT : AMBLE_STRENGTH_BIG_SHOT);
        }
        amble_step(world, 1.0f / 60);
        amble_events events = amble_get_events(world);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            if (event->kind == AMBLE_EVENT_FELL) {
                amble_recover(world, event->character, AMBLE_RECOVERY_GET_UP);
            }
            if (event->kind >= AMBLE_EVENT_HIT && event->kind <= AMBLE_EVENT_RECOVERED) {
                printf("%-9s %-6s at z = %.2f m\n", amble_event_kind_name(event->kind), event->name,
                       event->point.z);
            }
        }
    }
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return enemy ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
