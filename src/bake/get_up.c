/* A clip that begins lying and ends standing. Its root stays under the pelvis and faces as the clip ends, so
 * that it can be laid under a fallen body at any heading. */
#include "bake/pack.h"
#include "rig/arms.h"

#include "rig/rig.h"

#include <amble/starter.h>

#include <string.h>

/* A body lies with its pelvis under this share of the height of its head's joint, which holds for a stout one
 * on short legs too, and with its trunk's up as low as this. It stands with its pelvis over a share of its
 * own height. */
static const float lying_height = 0.25f, lying_trunk = 0.5f;
static const float standing_height = 0.75f, standing_trunk = 0.8f;
enum { CALIBRATION_FRAMES = 3 }; /* at either end, which may be any pose */

/* Radians. A pack's clip that ends within this of +z is taken to face it, in a bladed stance. */
static const float bladed = 0.7f;

/* A foot bears within these radians, for at least these seconds, under a pelvis that is above this share of
 * its standing height. */
static const float bearing_roll = 0.6f, least_bearing_pitch = -0.6f, most_bearing_pitch = 1.7f;
static const float shortest_bearing = 0.2f;
static const float seated = 0.2f;

/* It may be left once its pelvis is at this share of its last height, its trunk's up within this of its last,
 * and its pelvis within these leg lengths of its last place. Lower lets a game move sooner, from a deeper
 * crouch. */
static const float risen_height = 0.92f, risen_trunk = 0.08f, risen_place = 0.2f;

static float trunk_up(const amb_take *take, int32_t frame) {
    amb_joints joints;
    amb_figure_joints(&take->build, &take->poses[frame], &joints);
    return vec3_direction(vec3_sub(joints.positions[AMBLE_ROLE_HEAD], joints.positions[AMBLE_ROLE_HIPS]),
                          VEC3_Y)
        .y;
}

bool amb_take_gets_up(const amb_take *take) {
    int32_t first = CALIBRATION_FRAMES;
    int32_t last = take->count - 1 - CALIBRATION_FRAMES;
    if (last <= first) {
        return false;
    }
    float floor = INFINITY;
    for (int32_t side = 0; side < AMB_SIDES; side++) {
        amb_foot foot = amb_leg_foot(&take->build, &take->poses[last], side);
        floor = amb_min(floor, amb_foot_print(&take->build.sole, &foot).y);
    }
    float standing = take->build.offsets[AMBLE_ROLE_HIPS].y;
    float head = 0;
    for (size_t role = 0; role <= AMBLE_ROLE_HEAD; role++) {
        head += take->build.offsets[role].y;
    }
    return fabsf(take->poses[first].pelvis.y - floor) < lying_height * head &&
           fabsf(trunk_up(take, first)) < lying_trunk &&
           take->poses[last].pelvis.y - floor > standing_height * standing &&
           trunk_up(take, last) > standing_trunk;
}

void amb_take_keep_bearing(amb_take *take, int32_t side) {
    for (int32_t frame = 0; frame < take->count; frame++) {
        amb_foot foot = amb_leg_foot(&take->build, &take->poses[frame], side);
        take->down[frame][side] =
            take->down[frame][side] && fabsf(foot.roll) < bearing_roll && foot.pitch > least_bearing_pitch &&
            foot.pitch < most_bearing_pitch &&
            take->poses[frame].pelvis.y > seated * take->build.offsets[AMBLE_ROLE_HIPS].y;
    }
    for (int32_t first = 0, end = 0; first < take->count; first = end + 1) {
        for (end = first; end < take->count && take->down[end][side];) {
            end++;
        }
        bool brief = end < take->count && (float)(end - first) < shortest_bearing * take->rate;
        for (int32_t frame = first; brief && frame < end; frame++) {
            take->down[frame][side] = AMB_FOOT_UP;
        }
    }
}

static int32_t first_risen(const amb_take *take) {
    int32_t frame = take->count - 1;
    amble_vec3 last = take->poses[frame].pelvis;
    float last_trunk = trunk_up(take, frame);
    while (frame > 0 && take->poses[frame - 1].pelvis.y > risen_height * last.y &&
           trunk_up(take, frame - 1) > last_trunk - risen_trunk &&
           vec3_length(vec3_flat(vec3_sub(take->poses[frame - 1].pelvis, last))) <
               risen_place * take->build.leg) {
        frame--;
    }
    return frame;
}

static bool mark_cancel(amble_bake *bake, amb_take *take) {
    amble_marker cancel = {"cancel", take->start + (float)first_risen(take) / take->rate};
    int32_t place = 0;
    for (int32_t i = 0; i < take->marker_count; i++) {
        if (strcmp(take->markers[i].name, cancel.name) == 0 || take->marker_count == AMB_MOST_MARKERS) {
            return true;
        }
        place += take->markers[i].seconds <= cancel.seconds;
    }
    amble_marker *markers = amb_allocate(&bake->arena, (size_t)take->marker_count + 1, sizeof *markers);
    if (!markers) {
        return false;
    }
    for (int32_t i = 0; i < take->marker_count; i++) {
        markers[i + (i >= place)] = take->markers[i];
    }
    markers[place] = cancel;
    take->markers = markers;
    take->marker_count++;
    return true;
}

static bool lay_root(amble_bake *bake, amb_take *take) {
    amb_joints joints;
    amb_figure_joints(&take->build, &take->poses[take->count - 1], &joints);
    float facing = vec3_heading(amb_joints_facing(&joints));
    return amb_take_lay_along(bake, take, take->authored && fabsf(facing) < bladed ? 0 : facing);
}

/* A loose leg is played by its rotations, and any other by its foot. Each keeps what it will be played by, so
 * that a lead of odd proportions does not spoil it for other bodies. */
static void fit_leg(const amb_take *take, const amb_build *to, int32_t frame, int32_t side,
                    amb_pose *fitted) {
    int32_t loose = 0;
    while (frame + loose < take->count && take->down[frame + loose][side] == AMB_FOOT_LOOSE &&
           loose < AMB_TAKING_HOLD_FRAMES) {
        loose++;
    }
    amb_foot foot = amb_leg_foot(&take->build, &take->poses[frame], side);
    amb_pose reached = *fitted;
    amb_leg_reach(to, &reached, side, amb_foot_fit(&foot, side, &take->build, to), 0);
    for (int32_t role = amb_sided(AMBLE_ROLE_LEFT_UPPER_LEG, side);
         role <= amb_sided(AMBLE_ROLE_LEFT_TOES, side); role++) {
        fitted->rotations[role] =
            quat_nlerp(reached.rotations[role], fitted->rotations[role], amb_get_up_loose(loose));
    }
}

static void fit_to_lead(const amble_bake *bake, amb_take *take) {
    float scale = bake->build.leg / take->build.leg;
    for (int32_t frame = 0; take->performer != bake->lead && frame < take->count; frame++) {
        amb_pose fitted = take->poses[frame];
        fitted.pelvis = amb_pelvis_fit(fitted.pelvis, &take->build, &bake->build);
        amb_arms_clear(&take->build, &bake->build, fitted.rotations);
        fit_leg(take, &bake->build, frame, AMB_LEFT, &fitted);
        fit_leg(take, &bake->build, frame, AMB_RIGHT, &fitted);
        take->poses[frame] = fitted;
        take->travel[frame] = vec3_scale(take->travel[frame], scale);
    }
    take->build = bake->build;
}

/* Arms and loose legs go to other bodies by their rotations alone. So a guest's capture is laid on the floor
 * on the mannequin, whose ordinary proportions leave the least error on most of them. */
static bool move_to_mannequin(amble_bake *bake, amb_take *take) {
    amble_rig *rig = amble_mannequin_rig_create(&bake->arena.allocator, NULL);
    if (!rig) {
        return false;
    }
    for (int32_t frame = 0; frame < take->count; frame++) {
        take->poses[frame].pelvis =
            amb_pelvis_fit(take->poses[frame].pelvis, &take->build, amb_rig_build(rig));
    }
    take->build = *amb_rig_build(rig);
    amble_rig_release(rig);
    return true;
}

static bool clean_capture(amble_bake *bake, amb_take *take) {
    return (take->performer == bake->lead || move_to_mannequin(bake, take)) &&
           amb_take_lay_on_floor(bake, take) && amb_take_settle(bake, take);
}

bool amb_take_make_get_up(amble_bake *bake, amb_take *take) {
    for (int32_t side = 0; take->authored && side < AMB_SIDES; side++) {
        amb_take_find_contacts(take, side);
        amb_take_keep_bearing(take, side);
    }
    bool enough =
        (take->authored || clean_capture(bake, take)) && mark_cancel(bake, take) && lay_root(bake, take);
    if (enough) {
        amb_take_loosen_until_last(take, AMB_LEFT);
        amb_take_loosen_until_last(take, AMB_RIGHT);
        fit_to_lead(bake, take);
    }
    return enough;
}
