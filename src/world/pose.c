/* The order of a pose's stages. */
#include "base/error.h"
#include "pose/style.h"
#include "rig/locate.h"
#include "world/replicas.h"

void amble_pose_defaults(amble_pose_options *options, size_t size) {
    amb_sized_write(options, size, &(amble_pose_options){.between = 1}, sizeof *options);
}

amb_instant amb_instant_at(const amb_character *character, float earlier) {
    const amb_mover *mover = &character->state.mover;
    return (amb_instant){character, earlier,
                         mover->facing + amb_wrap(mover->facing_before - mover->facing) * earlier,
                         vec3_scale(vec3_add(mover->moved, mover->ridden), -earlier)};
}

amble_status amb_find_instant(const amble_world *world, amble_id id, const amble_pose_options *options,
                              amb_instant *found) {
    amble_pose_options given = {.between = 1};
    amble_status status = AMBLE_ERROR_ARGUMENT;
    found->character =
        !options || amb_sized_read(&given, sizeof given, options) ? amb_find_drawn(world, id, &status) : NULL;
    if (!found->character) {
        return status == AMBLE_OK ? AMBLE_ERROR_ARGUMENT : status;
    }
    if (!(given.between >= 0 && given.between <= 1)) {
        return isfinite(given.between) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE;
    }
    *found = amb_instant_at(found->character, 1 - given.between);
    return AMBLE_OK;
}

amb_layering amb_layering_at(const amble_world *world, const amb_instant *at) {
    const amb_state *state = &at->character->state;
    static const amb_layers none = {0};
    float back = at->earlier * world->seconds;
    return (amb_layering){.layers = at->character->layers ? at->character->layers : &none,
                          .cast = &at->character->cast,
                          .back = back,
                          .tick_back = state->mover.drive.lead + back,
                          .facing = at->facing,
                          .place = at->place};
}

/* A feat's hands are put on its object itself, whatever its clip's own height and this body's arms. */
static void plant_hands(const amb_instant *at, const amb_playback *playback, amb_pose *pose) {
    const float reaching_seconds = 0.16f;
    const amb_character *character = at->character;
    const amb_feat *feat = &character->state.mover.drive.feat;
    const amb_cues *cues = &feat->fitting.cues;
    if (playback->cursor.slot != feat->fitting.slot || playback->cursor.clip != feat->fitting.clip) {
        return;
    }
    float reaching =
        reaching_seconds * amb_cursor_clip(&character->cast, playback->cursor)->frames_per_second;
    float weight = amb_smoothstep(cues->contact - reaching, cues->contact, playback->cursor.frame) *
                   amb_smoothstep(cues->release + reaching, cues->release, playback->cursor.frame);
    amble_vec3 object = vec3_sub(point_sub(character->state.object, character->state.place), at->place);
    if (weight <= 0) {
        return;
    }
    amble_vec3 wrists[AMB_SIDES];
    bool bears[AMB_SIDES];
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        wrists[side] = vec3_unyaw(vec3_add(object, amb_feat_wrist(feat, side)), amb_sincos(at->facing));
        bears[side] = amb_feat_bears(feat, side);
    }
    /* A vault passes its hand so fast that a lean would be a jerk. */
    if (amb_cursor_clip(&character->cast, playback->cursor)->rise > 0) {
        amb_lean_to_hands(character->cast.build, wrists, bears, weight, pose);
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        if (bears[side]) {
            amb_plant_hand(character->cast.build, side, wrists[side], weight, pose);
        }
    }
}

/* Before the legs are solved, so that the feet keep their ground. */
static void sway_pelvis(amb_frame sway, float facing, amb_carriage *carriage, amb_pose *pose) {
    carriage->pelvis = vec3_add(carriage->pelvis, vec3_yaw(sway.point, amb_sincos(facing)));
    pose->rotations[AMBLE_ROLE_HIPS] = quat_mul(sway.turn, pose->rotations[AMBLE_ROLE_HIPS]);
}

static void lay_layers(const amble_world *world, const amb_instant *at, bool whole, const amb_flinch *flinch,
                       amb_posed *posed) {
    amble_quat turns[AMB_BODY_ROLES];
    amb_layering layering = amb_layering_at(world, at);
    layering.whole = whole;
    if (flinch) {
        amb_flinch_turns(flinch, layering.back, turns);
        layering.turns = turns;
    }
    amb_layers_pose(&layering, posed);
}

void amb_pose_played(const amble_world *world, const amb_instant *at, bool whole, const amb_frame *sway,
                     amb_posed *posed) {
    const amb_character *character = at->character;
    const amb_mover *mover = &character->state.mover;
    amb_blend_cache *cache = &world->caches[character - world->characters];
    float back = mover->drive.lead + at->earlier * world->seconds;
    amb_playback playback = amb_playback_before(&mover->drive.playback, &character->cast, back);
    bool layered = amb_is_layered(character);
    whole = whole || (layered && amb_layers_need_whole(character->layers));
    float coarse = character->cast.creature ? 0 : amb_smoothstep(0, 1, character->state.coarse);
    bool fine = whole && coarse < 1;
    amb_posed_begin(posed, character->cast.rig);
    amb_pose *pose = &posed->figure;
    posed->flags |=
        amb_blend_rotations(&playback, &character->cast, cache, fine, pose) ? AMB_WRITE_FINGERS : 0;

    amb_carriage carriage = mover->footing.now;
    if (at->earlier > 0) {
        carriage = amb_carriage_between(&mover->footing.before, &carriage, 1 - at->earlier);
        amb_carriage_shift(&carriage, vec3_scale(mover->moved, at->earlier));
    }
    if (mover->drive.style.on && !character->cast.creature) {
        float factors[AMBLE_FACTOR_COUNT];
        amb_style_before(&mover->drive.style, back, factors);
        factors[AMBLE_FACTOR_STRIDE] = mover->drive.style.stride; /* the one that the legs take */
        amb_style_pose(factors, &playback, &character->cast, &carriage, pose);
        if (fine) {
            amb_style_hands(factors, &carriage.beat, posed);
        }
    }
    /* Both carriages are in the platform's axes as they are now, which have turned since. */
    float facing = at->facing + mover->turned * at->earlier;
    const amb_flinch *flinch = character->state.has_body && character->body->state.flinch.seconds_left > 0
                                   ? &character->body->state.flinch
                                   : NULL;
    if (flinch) {
        sway_pelvis(amb_flinch_sway(flinch, at->earlier * world->seconds), facing, &carriage, pose);
    }
    if (sway) {
        sway_pelvis(*sway, facing, &carriage, pose);
    }
    if (character->cast.creature) {
        amb_carriage_pose_creature(&carriage, facing, pose);
    } else {
        amb_carriage_pose(&carriage, character->cast.build, &character->state.tuning.step, facing, pose);
    }
    if (mover->drive.feat.phase == AMB_FEAT_CROSSING && mover->drive.feat.fitting.hands) {
        plant_hands(at, &playback, pose);
    }
    if (fine) {
        amb_own_play_start(&posed->own, &playback, &character->cast, carriage.bend);
        amb_posed_coarsen(posed, coarse);
    }
    if (layered || flinch) {
        lay_layers(world, at, whole, flinch, posed);
    }
}

void amb_pose_instant(const amble_world *world, const amb_instant *at, bool whole, amb_posed *posed) {
    const amb_character *character = at->character;
    const amb_drive *drive = &character->state.mover.drive;
    if (character->state.is_replica && character->replica->drawn) {
        amb_replica_pose(world, at, posed);
        return;
    }
    if (!drive->taken) {
        amb_pose_played(world, at, whole, NULL, posed);
        return;
    }
    const amb_body_state *body = &character->body->state;
    amb_posed_begin(posed, character->cast.rig);
    amb_pose_between(&body->now, &body->before, at->earlier, &posed->figure);
    amb_rig_adjust(posed->rig, &posed->figure, true);
    posed->flags |= AMB_WRITE_FINGERS;
    if (whole) {
        amb_playback playback = amb_playback_before(&drive->playback, &character->cast,
                                                    drive->lead + at->earlier * world->seconds);
        amb_own_play_start(&posed->own, &playback, &character->cast, 0);
    }
}

static amble_status pose_into(const amble_world *world, amble_id id, const amble_pose_options *options,
                              amble_transform *joints, amble_matrix *matrices, int32_t count) {
    amb_instant at;
    amble_status status =
        joints || matrices ? amb_find_instant(world, id, options, &at) : AMBLE_ERROR_ARGUMENT;
    if (status != AMBLE_OK) {
        return status;
    }
    const amble_rig *rig = at.character->cast.rig;
    if (count < amb_rig_joint_count(rig)) {
        return AMBLE_ERROR_BUFFER;
    }
    amb_posed posed;
    amb_pose_instant(world, &at, true, &posed);
    amb_posed_write(&posed, joints, matrices);
    return AMBLE_OK;
}

amble_status amble_pose(const amble_world *world, amble_id id, const amble_pose_options *options,
                        amble_transform *joints, int32_t count) {
    return pose_into(world, id, options, joints, NULL, count);
}

amble_status amble_pose_matrices(const amble_world *world, amble_id id, const amble_pose_options *options,
                                 amble_matrix *matrices, int32_t count) {
    return pose_into(world, id, options, NULL, matrices, count);
}

amble_status amble_get_placement(const amble_world *world, amble_id id, const amble_pose_options *options,
                                 amble_placement *placement) {
    amb_instant at;
    amble_status status = placement ? amb_find_instant(world, id, options, &at) : AMBLE_ERROR_ARGUMENT;
    if (status != AMBLE_OK) {
        return status;
    }
    const amb_state *state = &at.character->state;
    const amble_transform *inner = amb_rig_to_character(at.character->cast.rig);
    amble_vec3 offset = vec3_add(vec3_yaw(inner->translation, amb_sincos(at.facing)), at.place);
    *placement = (amble_placement){point_add(state->place, offset),
                                   quat_mul(quat_about(VEC3_Y, at.facing), inner->rotation), inner->scale.x};
    return AMBLE_OK;
}

typedef struct batch {
    const amble_world *world;
    amble_pose_options options;
    amble_pose_request *requests;
} batch;

static void fetch(const amble_world *world, amble_id id) {
    if ((uint32_t)id < (uint32_t)world->used) {
        const amb_character *character = &world->characters[(uint32_t)id];
        amb_fetch(character, sizeof *character);
        amb_fetch(&world->caches[(uint32_t)id], sizeof *world->caches);
    }
}

static void pose_range(void *context, int32_t first, int32_t past) {
    const batch *all = context;
    for (amble_pose_request *each = all->requests + first; each < all->requests + past; each++) {
        if (each + 1 < all->requests + past) {
            fetch(all->world, each[1].id);
        }
        amble_status status = amble_get_placement(all->world, each->id, &all->options, &each->placement);
        bool wanted = status == AMBLE_OK &&
                      all->world->characters[(uint32_t)each->id].state.detail < AMBLE_DETAIL_STEP_ONLY;
        if (wanted) {
            status = pose_into(all->world, each->id, &all->options, each->joints,
                               each->joints ? NULL : each->matrices, each->count);
        }
        each->status = (int32_t)status;
        each->posed = wanted && status == AMBLE_OK;
    }
}

amble_status amble_pose_many(const amble_world *world, const amble_pose_options *options,
                             amble_pose_request *requests, int32_t count) {
    batch all = {world, {sizeof all.options, 1}, requests};
    if (!world || count < 0 || (count > 0 && !requests) ||
        (options && !amb_sized_read(&all.options, sizeof all.options, options))) {
        return AMBLE_ERROR_ARGUMENT;
    }
    amb_run_each(world, count, pose_range, &all);
    for (int32_t i = 0; i < count; i++) {
        if (requests[i].status != AMBLE_OK) {
            return (amble_status)requests[i].status;
        }
    }
    return AMBLE_OK;
}
