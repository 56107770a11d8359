/* From the moment that a body is let go until it is asked to rise. */
#include "physics/query.h"
#include "world/riding.h"

static const float sparing_seconds = 0.3f;
static const float flung_speed = 8; /* metres a second: faster than any fall on the level */

/* Metres a second, for a person, at which its own speed topples it and a blow adds nothing. */
static const float self_toppling = 2.5f;
static const float slack_fingers = 0.35f; /* the share of a relaxed hand's curl that a fallen one keeps */

void amb_keep_drawn_pose(const amble_world *world, amb_character *character) {
    amb_body_state *body = &character->body->state;
    amb_pose poses[2];
    for (int32_t earlier = 0; earlier < 2; earlier++) {
        amb_instant at = amb_instant_at(character, (float)earlier);
        amb_drawn_pose(world, &at, true, &poses[earlier]);
    }
    body->now = poses[0];
    body->before = poses[1];
}

void amb_floor(const amble_world *world, amb_character *character, amble_phase phase) {
    amb_state *state = &character->state;
    amb_body_state *body = &character->body->state;
    amb_keep_drawn_pose(world, character);
    amb_ride_end(character, AMBLE_REASON_FLOORED);
    if (!amb_phase_is_floored(body->phase)) {
        body->stood = state->place;
        body->stood_facing = state->mover.facing;
    }
    body->owes_end = body->phase == AMBLE_PHASE_RISE ? AMBLE_REASON_FLOORED : body->owes_end;
    body->flinch = (amb_flinch){0};
    body->tone = (amb_tone){0};
    body->rise = (amb_rise){0};
    body->since_hit = 0;
    body->recovery = 0;
    body->flung = false;
    amb_enter_phase(body, phase);
    amb_drive_take(&state->mover.drive, AMB_TAKEN_DOWN);
    amb_journey_resume(state, AMBLE_REASON_FLOORED);
    state->mover.way = (amb_way){0};
    state->is_placed = false;
    state->has_body = true;
}

/* Each rotation of the spare pose comes before the parts' own. */
static void keep_spare(amb_body *body, float facing) {
    amb_body_state *state = &body->state;
    amb_pose taken = state->now;
    amb_pose_of_parts(&body->doll.state.plan, body->doll.state.parts, &taken);
    amb_pose_carry(&taken, amb_frame_facing(VEC3_ZERO, -facing));
    state->spare = state->now;
    for (size_t role = 1; role < AMB_BODY_ROLES; role++) {
        state->spare.rotations[role] =
            quat_mul(state->now.rotations[role], quat_inverse(taken.rotations[role]));
    }
    state->spare_seconds = sparing_seconds;
}

static void lay_spare(amb_body_state *state, float seconds, amb_pose *pose) {
    state->spare_seconds = amb_max(state->spare_seconds - seconds, 0);
    float share = amb_smoothstep(0, sparing_seconds, state->spare_seconds);
    for (size_t role = 1; share > 0 && role < AMB_BODY_ROLES; role++) {
        pose->rotations[role] =
            quat_mul(quat_nlerp(QUAT_IDENTITY, state->spare.rotations[role], share), pose->rotations[role]);
    }
    amb_relaxed_fingers(&pose->rotations[AMB_BODY_ROLES]);
    for (size_t role = AMB_BODY_ROLES; role < AMB_FIGURE_ROLES; role++) {
        amble_quat slack = quat_nlerp(QUAT_IDENTITY, pose->rotations[role], slack_fingers);
        pose->rotations[role] = share > 0 ? quat_nlerp(slack, state->spare.rotations[role], share) : slack;
    }
}

static float height_of_hips(const amb_character *character) {
    const amb_doll_state *doll = &character->body->doll.state;
    return (float)(doll->origin.y - character->state.place.y) +
           amb_part_pivot(doll->plan.parts, doll->parts).y;
}

static void tense(amb_character *character, float seconds) {
    amb_doll_state *doll = &character->body->doll.state;
    amb_tone_step(&character->body->state.tone, &doll->plan, character->cast.build, doll->parts,
                  height_of_hips(character), doll->loose_seconds, seconds, doll->muscles);
}

amble_status amb_let_go(amble_world *world, amb_character *character, amble_vec3 way, float topple,
                        bool limp) {
    const amb_state *state = &character->state;
    const amb_build *build = character->cast.build;
    amb_doll *doll = &character->body->doll;
    amb_doll_state *parts = &doll->state;
    bool added = !amb_doll_is_there(doll);
    parts->plan = *amb_rig_body(character->cast.rig);
    parts->origin = state->place;
    amb_drawn_parts(world, character, parts->parts);
    if (amb_seating_of(character) == AMB_SEATED) {
        /* A seat that was corrected, or has just been stopped, did not go as its place did. */
        amble_vec3 more =
            vec3_add_scaled(state->mover.velocity, state->mover.moved, -1 / amb_usual_step(world));
        for (size_t i = 0; i < AMBLE_BODY_PART_COUNT; i++) {
            parts->parts[i].velocity = vec3_add(parts->parts[i].velocity, more);
        }
    }
    amb_parts_confine(&parts->plan, parts->parts);
    amble_vec3 going = vec3_scale(vec3_flat(state->mover.velocity), 1 / (self_toppling * amb_pace_of(build)));
    going = vec3_limit(going, 1);
    way = vec3_add_scaled(going, way, 1 - vec3_length(going));
    if (!state->mover.walker.airborne) {
        amb_topple(build, parts->parts, way,
                   topple * amb_max(quat_rotate(parts->parts[0].rotation, VEC3_Y).y, 0));
    }
    amb_doll_put(doll, AMBLE_RAGDOLL_LOOSE);
    if (added) {
        parts->owner = amb_id_of(world, character);
        parts->layer = state->tuning.body.layer;
        if (!amb_doll_add(doll, &world->physics)) {
            amb_doll_remove(doll, &world->physics);
            return AMBLE_ERROR_LIMIT;
        }
    }
    amb_floor(world, character, AMBLE_PHASE_FALL);
    keep_spare(character->body, state->mover.facing);
    amb_tone_start(&character->body->state.tone, parts->parts,
                   vec3_direction(way, vec3_yaw(VEC3_Z, amb_sincos(state->mover.facing))), limp);
    tense(character, 0);
    return AMBLE_OK;
}

void amb_lie_in(const amble_world *world, amb_character *character, amb_pose *pose, amble_point origin) {
    amb_state *state = &character->state;
    const amble_physics *physics = amb_physics_of(world);
    amble_point hips = point_add(origin, pose->pelvis);
    /* A body in flight takes its place up with it. */
    float reach = 1.3f * character->cast.build->offsets[AMBLE_ROLE_HIPS].y;
    float height = (float)(hips.y - state->floor);
    amble_hit hit;
    if (physics) {
        height = amb_cast_ray(physics, hips, (amble_vec3){0, -reach, 0}, &hit) ? reach * hit.share : reach;
    }
    state->place = point_add(hips, (amble_vec3){0, -height, 0});
    state->floor = state->place.y;
    amb_pose_carry(pose, amb_frame_facing(VEC3_ZERO, -state->mover.facing));
    pose->pelvis = (amble_vec3){0, height, 0};
    character->body->state.now = *pose;
}

void amb_fall_step(const amble_world *world, amb_character *character) {
    amb_mover *mover = &character->state.mover;
    amb_body_state *state = &character->body->state;
    amb_doll *doll = &character->body->doll;
    amble_point left = character->state.place;
    state->before = state->now;
    if (state->phase != AMBLE_PHASE_LIMP) {
        bool stirs = doll->state.mode == AMBLE_RAGDOLL_LOOSE || state->spare_seconds > 0;
        /* It does not sleep while its muscles are still at work. */
        doll->state.still_seconds = state->tone.on ? 0 : doll->state.still_seconds;
        amb_doll_step(doll, &world->physics, world->seconds);
        if (vec3_length(doll->state.parts[AMBLE_PART_HIPS].velocity) > flung_speed) {
            state->flung = true;
            doll->state.loose_seconds = 0; /* or it would stiffen as it flew */
        }
        if (stirs) {
            amb_pose pose;
            amb_pose_of_parts(&doll->state.plan, doll->state.parts, &pose);
            lay_spare(state, world->seconds, &pose);
            amb_lie_in(world, character, &pose, doll->state.origin);
            tense(character, world->seconds);
        }
    }
    mover->moved = point_sub(character->state.place, left);
    mover->velocity = vec3_limit(vec3_scale(mover->moved, 1 / world->seconds), 1000);
    mover->ridden = VEC3_ZERO;
    mover->turned = 0;
    mover->facing_before = mover->facing;
    mover->walker = (amb_walker){0};
}

amble_status amble_go_limp(amble_world *world, amble_id id) {
    amble_status status;
    amb_character *character = amb_find_humanoid(world, id, &status);
    if (character && !amb_body_take(world, character)) {
        return AMBLE_ERROR_MEMORY;
    }
    if (character) {
        amb_floor(world, character, AMBLE_PHASE_LIMP);
    }
    return status;
}

static bool is_a_pose(const amble_transform *joints, int32_t count, const amble_placement *placement) {
    bool finite = quat_is_finite(placement->rotation) && amb_place_check(placement->position, 0) == AMBLE_OK;
    for (int32_t i = 0; i < count; i++) {
        finite = finite && vec3_is_finite(joints[i].translation) && quat_is_finite(joints[i].rotation) &&
                 vec3_is_finite(joints[i].scale);
    }
    return finite;
}

amble_status amble_give_pose(amble_world *world, amble_id id, const amble_transform *joints, int32_t count,
                             const amble_placement *placement) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character = joints && placement ? amb_find_humanoid(world, id, &status) : NULL;
    if (!character || amb_phase_of(character) != AMBLE_PHASE_LIMP) {
        return character ? AMBLE_ERROR_ORDER : status;
    }
    const amble_rig *rig = character->cast.rig;
    if (count < amb_rig_joint_count(rig)) {
        return AMBLE_ERROR_BUFFER;
    }
    if (!is_a_pose(joints, amb_rig_joint_count(rig), placement)) {
        return AMBLE_ERROR_NOT_FINITE;
    }
    amb_pose pose;
    amb_rig_read_pose(rig, joints, &pose);
    if (!amb_pose_is_finite(&pose) || vec3_length(pose.pelvis) > 1e5f) {
        return AMBLE_ERROR_RANGE;
    }
    const amble_transform *inner = amb_rig_to_character(rig);
    amb_pose_carry(&pose, amb_frame_mul((amb_frame){VEC3_ZERO, quat_normalize(placement->rotation)},
                                        amb_frame_inverse((amb_frame){inner->translation, inner->rotation})));
    amb_lie_in(world, character, &pose, placement->position);
    character->body->state.before = character->body->state.now;
    character->state.mover.moved = VEC3_ZERO;
    return AMBLE_OK;
}
