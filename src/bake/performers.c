/* Puts every performer on the lead's skeleton and in the lead's posture.
 *
 * Two captures of the same walk differ by how the markers were put on and how the person holds
 * themselves. Both are constant, and both would show at each hand-over, so each performer's mean
 * posture is turned into the lead's. What moves about that mean stays as performed. */
#include "bake/take.h"
#include "rig/arms.h"

enum {
    POSTURE_ROLES = AMBLE_ROLE_LEFT_UPPER_LEG,
    WALKING = 0,
    RUNNING = 1,
    ANY_WAY = 2,
    PACES = 3,
    LEAST_FRAMES = 30
};

/* For the standard leg, in metres a second: the speeds at which postures are compared. The last serves a
 * performer who only backs or steps aside. */
static const float pace_speeds[PACES][2] = {{0.8f, 1.7f}, {2.2f, 4.5f}, {0.2f, 1.7f}};
static const float straight_ahead = 0.95f; /* the cosine between facing and travel */
/* A foot is flat when its ankle moves less than this many leg lengths a second, and it pitches less than
 * this many radians a second. */
static const float flat_foot_speed = 0.1f;
static const float flat_foot_turning = 0.3f;
static const float most_sole_error = 0.35f; /* radians */

enum { TILT_BINS = 141, TAKE_CLAIM = 100 };

typedef struct habit {
    /* Sums. The trunk's are in the space of the way it travels, and the arms' are from their parents'. */
    amble_quat postures[PACES][POSTURE_ROLES];
    int32_t frames[PACES];
    int32_t tilts[AMB_SIDES][2][TILT_BINS]; /* how often a flat foot has each roll and each pitch */
    int32_t total_frames;
} habit;

typedef struct correction {
    amble_quat postures[POSTURE_ROLES];
    amble_quat soles[AMB_SIDES];
} correction;

static bool is_trunk(int32_t role) {
    return role <= AMBLE_ROLE_LEFT_SHOULDER || role == AMBLE_ROLE_RIGHT_SHOULDER;
}

static void note_posture(const amb_take *take, int32_t frame, habit *habits) {
    amb_joints joints;
    amb_figure_joints(&take->build, &take->poses[frame], &joints);
    amble_vec3 step = vec3_flat(vec3_sub(take->poses[frame + 1].pelvis, take->poses[frame - 1].pelvis));
    float speed = vec3_length(step) * AMB_BAKE_RATE / 2 / amb_pace_of(&take->build);
    amble_vec3 facing = amb_joints_facing(&joints);
    bool ahead = vec3_dot(vec3_direction(step, VEC3_ZERO), facing) >= straight_ahead;
    bool upright = quat_rotate(joints.rotations[AMBLE_ROLE_CHEST], VEC3_Y).y >= straight_ahead;
    for (size_t pace = 0; pace < PACES; pace++) {
        if (speed < pace_speeds[pace][0] || speed > pace_speeds[pace][1] ||
            !(pace == ANY_WAY ? upright : ahead)) {
            continue;
        }
        amble_quat heading = quat_about(VEC3_Y, vec3_heading(pace == ANY_WAY ? facing : step));
        habits->frames[pace]++;
        for (int32_t role = 0; role < POSTURE_ROLES; role++) {
            amble_quat rotation = is_trunk(role) ? quat_relative(heading, joints.rotations[role])
                                                 : take->poses[frame].rotations[role];
            habits->postures[pace][role] =
                quat_add(habits->postures[pace][role], quat_near(rotation, QUAT_IDENTITY));
        }
    }
}

static void note_soles(const amb_take *take, int32_t frame, habit *habits) {
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amb_foot from = amb_leg_foot(&take->build, &take->poses[frame - 1], side);
        amb_foot to = amb_leg_foot(&take->build, &take->poses[frame + 1], side);
        float tilts[2] = {to.roll, to.pitch};
        bool flat =
            vec3_distance(from.ankle, to.ankle) * AMB_BAKE_RATE / 2 < flat_foot_speed * take->build.leg &&
            fabsf(to.pitch - from.pitch) * AMB_BAKE_RATE / 2 < flat_foot_turning &&
            amb_max(fabsf(to.roll), fabsf(to.pitch)) < most_sole_error;
        for (size_t i = 0; flat && i < 2; i++) {
            habits->tilts[side][i][amb_round((tilts[i] / most_sole_error + 1) * (TILT_BINS - 1) / 2)]++;
        }
    }
}

static float median_tilt(const int32_t *bins) {
    int32_t total = 0;
    for (size_t bin = 0; bin < TILT_BINS; bin++) {
        total += bins[bin];
    }
    int32_t median = 0;
    for (int32_t below = bins[0]; 2 * below < total; below += bins[median]) {
        median++;
    }
    return total < LEAST_FRAMES / 3 ? 0 : ((float)median * 2 / (TILT_BINS - 1) - 1) * most_sole_error;
}

/* The lead's posture, made the same on both sides, or each change to a mirror image would show. */
static void goal_posture(const habit *lead, size_t pace, bool at_ease, amble_quat *posture) {
    for (size_t role = 0; role < AMBLE_ROLE_RIGHT_SHOULDER; role++) {
        posture[role] = quat_normalize(
            quat_add(lead->postures[pace][role], quat_mirror(lead->postures[pace][amb_role_twins[role]])));
    }
    if (at_ease && lead->frames[WALKING] >= LEAST_FRAMES) {
        /* At any pace, it is the change that the walk needs. */
        amble_quat walking[POSTURE_ROLES];
        amble_quat eased[POSTURE_ROLES];
        for (size_t role = 0; role < AMBLE_ROLE_RIGHT_SHOULDER; role++) {
            walking[role] = eased[role] = quat_normalize(quat_add(
                lead->postures[WALKING][role], quat_mirror(lead->postures[WALKING][amb_role_twins[role]])));
        }
        amb_ease_posture(eased);
        for (size_t role = 0; role < AMBLE_ROLE_RIGHT_SHOULDER; role++) {
            posture[role] = quat_mul(posture[role], quat_relative(walking[role], eased[role]));
        }
    }
    for (size_t role = AMBLE_ROLE_RIGHT_SHOULDER; role < POSTURE_ROLES; role++) {
        posture[role] = quat_mirror(posture[amb_role_twins[role]]);
    }
}

/* Whether it runs all the way through: a start or a stop must meet the stand, whose posture is the walk's. */
static bool runs(const amb_take *take) {
    for (int32_t frame = 1; frame < take->count; frame++) {
        if (vec3_distance(take->poses[frame].pelvis, take->poses[frame - 1].pelvis) * AMB_BAKE_RATE <
            pace_speeds[WALKING][0] / 2) {
            return false;
        }
    }
    return vec3_distance(take->poses[0].pelvis, take->poses[1].pelvis) * AMB_BAKE_RATE >
           pace_speeds[RUNNING][0];
}

static correction correction_for(const amb_take *take, const habit *own, const habit *lead) {
    correction turns;
    for (size_t side = 0; side < AMB_SIDES; side++) {
        amb_foot tilted = {.roll = median_tilt(own->tilts[side][0]),
                           .pitch = median_tilt(own->tilts[side][1])};
        turns.soles[side] = quat_inverse(amb_foot_rotation(&tilted));
    }
    int32_t shared[PACES];
    for (size_t pace = 0; pace < PACES; pace++) {
        shared[pace] = amb_min_int(own->frames[pace], lead->frames[pace]);
    }
    /* A run is matched to the lead's run and all else to the lead's walk, where both have enough of it. */
    size_t pace =
        shared[WALKING] < LEAST_FRAMES || (shared[RUNNING] >= LEAST_FRAMES && own != lead && runs(take))
            ? RUNNING
            : WALKING;
    pace = shared[pace] < LEAST_FRAMES ? ANY_WAY : pace;
    /* How a performer leans to run says nothing of how they lean to jump, or lie. */
    bool matched = !take->crosses && take->kind < AMBLE_KIND_GET_UP && shared[pace] >= LEAST_FRAMES &&
                   (own != lead || take->at_ease || (take->flags & AMB_CLIP_MIRRORED));
    amble_quat goal[POSTURE_ROLES];
    goal_posture(lead, pace, take->at_ease, goal);
    for (size_t role = 0; role < POSTURE_ROLES; role++) {
        turns.postures[role] =
            matched ? quat_relative(quat_normalize(own->postures[pace][role]), goal[role]) : QUAT_IDENTITY;
    }
    return turns;
}

static void correct(const amb_build *build, const correction *turns, amb_pose *pose) {
    amb_joints joints;
    amb_figure_joints(build, pose, &joints);
    for (int32_t role = 0; role < POSTURE_ROLES; role++) {
        if (is_trunk(role)) {
            joints.rotations[role] = quat_mul(joints.rotations[role], turns->postures[role]);
            pose->rotations[role] =
                role ? quat_relative(joints.rotations[amb_role_parents[role]], joints.rotations[role])
                     : joints.rotations[role];
        } else {
            pose->rotations[role] = quat_mul(pose->rotations[role], turns->postures[role]);
        }
    }
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        int32_t upper = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
        pose->rotations[upper] = quat_relative(pose->rotations[AMBLE_ROLE_HIPS], joints.rotations[upper]);
        pose->rotations[upper + 2] = quat_mul(pose->rotations[upper + 2], turns->soles[side]);
    }
}

/* Corrects a pose and fits it to another build, with each foot going the way that it went. */
static void transfer(const amb_build *from, const amb_build *to, const correction *turns, amb_pose *pose) {
    amble_vec3 across = quat_rotate(pose->rotations[AMBLE_ROLE_HIPS], VEC3_X);
    amb_root root = {pose->pelvis.x, pose->pelvis.z, amb_atan2(-across.z, across.x)};
    amb_pose_enter_root(pose, root);
    amble_vec3 ankles[AMB_SIDES] = {amb_leg_foot(from, pose, AMB_LEFT).ankle,
                                    amb_leg_foot(from, pose, AMB_RIGHT).ankle};
    correct(from, turns, pose);
    pose->pelvis = amb_pelvis_fit(pose->pelvis, from, to);
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amb_foot foot = amb_leg_foot(from, pose, side);
        foot.ankle = ankles[side];
        amb_leg_reach(to, pose, side, amb_foot_fit(&foot, side, from, to), -INFINITY);
    }
    root.x *= to->leg / from->leg;
    root.z *= to->leg / from->leg;
    amb_pose_leave_root(pose, root);
}

static int32_t observe(const amble_bake *bake, habit *habits) {
    int32_t lead = 0;
    for (int32_t i = 0; i < bake->take_count; i++) {
        const amb_take *take = &bake->takes[i];
        habit *own = &habits[take->performer];
        for (int32_t frame = 1; !take->authored && frame + 1 < take->count; frame++) {
            if (take->part < AMBLE_GAIT_COUNT && take->kind < AMBLE_KIND_GET_UP) {
                note_posture(take, frame, own);
            }
            note_soles(take, frame, own);
        }
        /* Takes are bent to fit the lead, and a pack's clips only scaled, so takes have the first claim. */
        own->total_frames +=
            (take->flags & AMB_CLIP_STANDS_IN)
                ? 0
                : take->count * (take->authored || take->kind >= AMBLE_KIND_GET_UP ? 1 : TAKE_CLAIM);
        lead = own->total_frames > habits[lead].total_frames ? take->performer : lead;
    }
    return lead;
}

/* The same on both sides, so that a mirrored pose has mirrored feet. */
static amb_build symmetric(const amb_build *build) {
    amb_build even = *build;
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        even.offsets[role] =
            vec3_lerp(build->offsets[role], vec3_mirror(build->offsets[amb_role_twins[role]]), 0.5f);
    }
    return even;
}

bool amb_bake_match_performers(amble_bake *bake) {
    habit *habits = amb_allocate(&bake->arena, (size_t)bake->performer_count, sizeof *habits);
    if (!habits) {
        return false;
    }
    bake->lead = observe(bake, habits);
    amb_build build = bake->build = symmetric(&bake->performers[bake->lead].build);
    for (int32_t i = 0; i < bake->take_count; i++) {
        amb_take *take = &bake->takes[i];
        correction turns = correction_for(take, &habits[take->performer], &habits[bake->lead]);
        if (take->kind == AMBLE_KIND_GET_UP) { /* it is fitted once it has been laid on the floor */
            for (int32_t frame = 0; !take->authored && frame < take->count; frame++) {
                correct(&take->build, &turns, &take->poses[frame]);
            }
            continue;
        }
        for (int32_t frame = 0; frame < take->count; frame++) {
            amb_pose *pose = &take->poses[frame];
            if (!take->authored) {
                transfer(&take->build, &build, &turns, pose);
            } else if (take->performer != bake->lead) {
                pose->pelvis = amb_pelvis_fit(pose->pelvis, &take->build, &build);
                amb_arms_clear(&take->build, &build, pose->rotations);
            }
        }
        take->hints.speed *= take->hints.speed == AMBLE_UNSET ? 1 : build.leg / take->build.leg;
        take->build = build;
    }
    amb_free(&bake->arena, habits);
    return true;
}
