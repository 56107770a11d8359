/* A clip that begins lying and ends standing. Its root stays under the pelvis and faces as the clip ends, so
 * that it can be laid under a fallen body at any heading. */
#include "bake/creature.h"

#include <string.h>

/* A body lies with its pelvis under the first share of its standing height and its trunk's up lower than the
 * second, and stands with them over the others. */
static const float lying_height = 0.4f, lying_trunk = 0.5f;
static const float standing_height = 0.75f, standing_trunk = 0.8f;
enum { CALIBRATION_FRAMES = 3 }; /* at either end, which may be any pose */

/* Radians. A pack's clip that ends within this of +z is taken to face it, in a bladed stance. */
static const float bladed = 0.7f;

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
    return fabsf(take->poses[first].pelvis.y - floor) < lying_height * standing &&
           fabsf(trunk_up(take, first)) < lying_trunk &&
           take->poses[last].pelvis.y - floor > standing_height * standing &&
           trunk_up(take, last) > standing_trunk;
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

bool amb_take_make_get_up(amble_bake *bake, amb_take *take) {
    amb_take_find_contacts(take, AMB_LEFT);
    amb_take_find_contacts(take, AMB_RIGHT);
    return mark_cancel(bake, take) && lay_root(bake, take);
}
