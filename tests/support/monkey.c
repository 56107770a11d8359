/* Random arguments, the choice of a call, and the calls that make and save characters. */
#include "support/monkey.h"

#include "base/maths.h"

#include <float.h>
#include <stdlib.h>

enum { ABSURD_ONE_IN = 40 };

static bool one_in(monkey *ape, int32_t count) {
    return random_below(&ape->random, count) == 0;
}

float any_number(monkey *ape, float low, float high) {
    const float absurd[] = {NAN, INFINITY, FLT_MAX, AMBLE_UNSET, 1e20f,  1e9f, 1e6f, 99999, 1000,
                            100, 10,       1e-6f,   1e-20f,      1e-42f, 0,    low,  high};
    if (one_in(ape, ABSURD_ONE_IN)) {
        float value = absurd[random_below(&ape->random, COUNT_OF(absurd))];
        return one_in(ape, 3) ? -value : value;
    }
    return random_between(&ape->random, low, high);
}

int32_t any_choice(monkey *ape, int32_t count) {
    const int32_t absurd[] = {-1, -2, count, 255, 256, 65536, INT32_MAX, INT32_MIN};
    return one_in(ape, ABSURD_ONE_IN) ? absurd[random_below(&ape->random, COUNT_OF(absurd))]
                                      : random_below(&ape->random, count);
}

bool any_flag(monkey *ape) {
    return one_in(ape, 3);
}

void any_change(monkey *ape, float *value, float low, float high) {
    *value = one_in(ape, 4) ? any_number(ape, low, high) : *value;
}

amble_vec3 any_vector(monkey *ape, float reach) {
    amble_vec3 vector = {0};
    if (!one_in(ape, 10)) {
        vector.x = any_number(ape, -reach, reach);
        vector.y = any_number(ape, -reach, reach);
        vector.z = any_number(ape, -reach, reach);
    }
    return vector;
}

amble_quat any_rotation(monkey *ape) {
    amble_quat rotation = random_rotation(&ape->random);
    rotation.w = any_number(ape, rotation.w, rotation.w);
    return one_in(ape, ABSURD_ONE_IN) ? (amble_quat){0} : rotation;
}

amble_point any_point(monkey *ape, float reach) {
    amble_vec3 offset = any_vector(ape, reach);
    offset.y = any_number(ape, 0, 0);
    return point_add(ape->motion.position, offset);
}

const char *any_clip(monkey *ape) {
    if (one_in(ape, ABSURD_ONE_IN)) {
        return any_flag(ape) ? NULL : any_flag(ape) ? "" : "\xFF%s%n";
    }
    const amble_set *set = ape->sets[random_below(&ape->random, MONKEY_SETS)];
    amble_set_info info;
    amble_set_get_info(set, &info, sizeof info);
    amble_clip_info clip;
    assert_int_equal(amble_set_get_clip(set, random_below(&ape->random, info.clip_count), &clip, sizeof clip),
                     AMBLE_OK);
    return clip.name;
}

static amble_set *any_set(monkey *ape) {
    return one_in(ape, 12) ? NULL : ape->sets[random_below(&ape->random, MONKEY_SETS)];
}

amble_status monkey_spawn(monkey *ape) {
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    bool creature = one_in(ape, 8);
    desc.rig = ape->rigs[creature ? MONKEY_RIGS - 1 : random_below(&ape->random, MONKEY_RIGS - 1)];
    desc.set = one_in(ape, 8) ? any_set(ape) : ape->sets[creature ? MONKEY_SETS - 1 : 0];
    desc.own_set = any_flag(ape) ? any_set(ape) : NULL;
    desc.position = point_add((amble_point){0, 3, 0}, any_vector(ape, 3));
    desc.facing = any_number(ape, -7, 7);
    amble_error error = {0};
    amble_id id = amble_spawn(ape->world, &desc, &error);
    if (id) {
        amble_id *kept = &ape->now.ids[ape->who];
        if (amble_despawn(ape->world, *kept) == AMBLE_ERROR_ORDER) {
            fail_msg("It spawned, and cannot despawn.");
        }
        ape->stale = *kept;
        *kept = id;
        ape->now.books[ape->who] = (ledger){0};
    }
    return (amble_status)error.status;
}

static amble_status give_sets(monkey *ape) {
    amble_set *set = any_set(ape);
    return amble_give_sets(ape->world, ape->id, set, any_flag(ape) ? any_set(ape) : NULL);
}

/* Whatever state it was saved in must be taken back. */
static amble_status restore(monkey *ape) {
    amble_error error = {0};
    amble_status status = amble_restore(ape->world, ape->snapshot, ape->snapshot_size, &error);
    if (status == AMBLE_OK) {
        ape->now = ape->then;
        ape->stale = 0;
    } else if (ape->snapshot_size && status != AMBLE_ERROR_ORDER) {
        fail_msg("%s", error.message);
    }
    return status;
}

static amble_status save(monkey *ape) {
    size_t size = 0;
    amble_status status = amble_snapshot(ape->world, ape->snapshot, sizeof ape->snapshot, &size);
    if (status == AMBLE_OK) {
        ape->snapshot_size = size;
        ape->then = ape->now;
        uint64_t hash = amble_world_hash(ape->world);
        assert_true(restore(ape) == AMBLE_OK && amble_world_hash(ape->world) == hash);
    }
    return status;
}

static amble_status become_another(monkey *ape) {
    static uint8_t bytes[AMBLE_MOST_CHARACTER_SNAPSHOT];
    int32_t other = random_below(&ape->random, MONKEY_CAST);
    size_t size = 0;
    amble_status status =
        amble_snapshot_character(ape->world, ape->now.ids[other], bytes, sizeof bytes, &size);
    amble_error error = {0};
    status = status ? status : amble_restore_character(ape->world, ape->id, bytes, size, &error);
    if (status == AMBLE_OK) {
        ape->now.books[ape->who] = ape->now.books[other];
        ape->now.seats[ape->who] = ape->now.seats[other];
    } else if (status == AMBLE_ERROR_FORMAT) {
        fail_msg("%s", error.message);
    }
    return status;
}

static const monkey_call lives[] = {
    {"spawn", 1, monkey_spawn}, {"give sets", 3, give_sets},           {"save", 12, save},
    {"restore", 3, restore},    {"become another", 3, become_another}, {0}};

static const monkey_call *pick_call(monkey *ape) {
    const monkey_call *const lists[] = {lives, monkey_moves, monkey_poses, monkey_bodies}, *picked = lives;
    int32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const monkey_call *call = lists[i]; call->weight; call++) {
            total += call->weight;
            picked = random_below(&ape->random, total) < call->weight ? call : picked;
        }
    }
    return picked;
}

void monkey_act(monkey *ape) {
    ape->who = random_below(&ape->random, MONKEY_CAST);
    ape->id = ape->now.ids[ape->who];
    assert_int_equal(amble_get_motion(ape->world, ape->id, &ape->motion, sizeof ape->motion), AMBLE_OK);
    const amble_id stale[] = {ape->stale, 0, UINT64_MAX, ape->id + (1ULL << 40U), ape->now.ragdoll};
    ape->id = one_in(ape, 20) ? stale[random_below(&ape->random, COUNT_OF(stale))] : ape->id;

    const monkey_call *call = pick_call(ape);
    uint64_t before = amble_world_hash(ape->world);
    amble_status status = call->make(ape);
    if (getenv("AMBLE_SOAK_LOG")) {
        print_message("%.3f: %d, in %s, is told to %s%s: %d\n", amble_get_clock(ape->world), (int)ape->who,
                      amble_state_name(ape->motion.state), call->name,
                      ape->id == ape->now.ids[ape->who] ? "" : " (stale)", (int)status);
    }
    if (status != AMBLE_OK && amble_world_hash(ape->world) != before) {
        fail_msg("\"%s\" changed the world, and said: %s", call->name, amble_status_text(status));
    }
}
