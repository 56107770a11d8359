#include "support/ring.h"

#include <string.h>

amble_rig *mannequin_rig(void) {
    static amble_rig *rig;
    rig = rig ? rig : amble_mannequin_rig_create(NULL, NULL);
    assert_non_null(rig);
    return rig;
}

amble_character_desc boxer(void) {
    amble_character_desc desc = character_on(starter());
    desc.rig = mannequin_rig();
    return desc;
}

ring open_ring(void **state, amble_character_desc character) {
    site *at = *state;
    amble_world_desc world = small_world();
    world.physics = &at->physics;
    ring bout = {.at = at, .play = open_scene_with(&world, &character)};
    step_ring(&bout);
    forget(&bout);
    return bout;
}

void close_ring(ring *bout) {
    amble_world_destroy(bout->play.world);
    bout->play.world = NULL;
}

void forget(ring *bout) {
    bout->seen = (sighting){0};
    look(&bout->play, TICK, &bout->seen);
    bout->lowest = INFINITY;
    bout->jolt = 0;
}

static void note_lowest(ring *bout) {
    const amble_physics *physics = &bout->at->physics;
    const float above = 0.3f, reach = 3;
    for (int32_t role = 0; role < AMBLE_ROLE_LEFT_EYE; role++) {
        amble_hit hit = {0};
        if (physics->cast_ray(physics->user,
                              point_add(bout->seen.places.roles[role], (amble_vec3){0, above, 0}),
                              (amble_vec3){0, -reach, 0}, &hit)) {
            bout->lowest = amb_min(bout->lowest, reach * hit.share - above);
        }
    }
}

void step_ring(ring *bout) {
    if (bout->at->kind->step) {
        bout->at->kind->step(bout->at->world, TICK);
    }
    assert_ok(amble_step(bout->play.world, TICK));
    look(&bout->play, TICK, &bout->seen);
    note_lowest(bout);
    const amble_point now[2] = {bout->seen.places.pelvis, bout->seen.places.roles[AMBLE_ROLE_HEAD]};
    for (size_t i = 0; bout->steps >= 3 && i < 2; i++) {
        amble_vec3 third = vec3_add_scaled(point_sub(now[i], bout->past[0][i]),
                                           point_sub(bout->past[2][i], bout->past[1][i]), -3);
        bout->jolt = amb_max(bout->jolt, vec3_length(third) / 2);
    }
    memmove(bout->past[0], bout->past[1], 2 * sizeof bout->past[0]);
    memcpy(bout->past[2], now, sizeof now);
    bout->steps++;
}

void pass_ring(ring *bout, float seconds) {
    for (int32_t step = amb_round(seconds / TICK); step > 0; step--) {
        step_ring(bout);
    }
}

float wait_for(ring *bout, amble_event_kind kind, float most) {
    int32_t before = bout->seen.kinds[kind], steps = 0;
    for (; bout->seen.kinds[kind] == before; steps++) {
        if ((float)steps * TICK > most) {
            fail_msg("no `%s` within %g s", amble_event_kind_name((int32_t)kind), (double)most);
        }
        step_ring(bout);
    }
    return (float)steps * TICK;
}

amble_blow blow_of(amble_strength strength, int32_t part, amble_vec3 direction) {
    amble_blow blow;
    amble_blow_defaults(&blow, sizeof blow);
    blow.strength = (int32_t)strength;
    blow.part = part;
    blow.direction = direction;
    return blow;
}

amble_blow push_of(float impulse, amble_vec3 direction) {
    amble_blow blow = blow_of(AMBLE_STRENGTH_IMPULSE, AMBLE_PART_CHEST, direction);
    blow.impulse = impulse;
    return blow;
}

void strike(const ring *bout, amble_blow blow) {
    assert_ok(amble_strike(bout->play.world, bout->play.id, &blow));
}

void floor_it(ring *bout, amble_vec3 direction) {
    strike(bout, blow_of(AMBLE_STRENGTH_BIG, AMBLE_PART_CHEST, direction));
    wait_for(bout, AMBLE_EVENT_FELL, 3);
}

amble_body body_of(const ring *bout) {
    amble_body body;
    assert_ok(amble_get_body(bout->play.world, bout->play.id, &body, sizeof body));
    return body;
}

amble_parts parts_of(const scene *play) {
    amble_parts parts;
    assert_ok(amble_get_parts(play->world, play->id, &parts, sizeof parts));
    return parts;
}
