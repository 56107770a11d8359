/* A pack's clip that is not a gait. It keeps the floor, the origin and the facing that it was made with, and
 * its feet are left as they are: the hold keeps them still as it plays. */
#include "bake/creature.h"

#include <string.h>

/* For the standard leg. An act that goes further or turns more than these carries the body. */
static const float carrying_way = 0.5f;
static const float carrying_turn = 30 * AMB_DEGREE;
static const float in_place = 0.25f; /* metres: a start, stop or turn that goes less far was made in place */
static const float floor_error =
    0.06f; /* metres by which its soles may miss the floor and have been meant for it */
static const float least_ledge = 0.3f, highest_ledge = 400;
static const float near_floor = 0.022f;
static const float still_speed = 0.35f; /* metres a second, and this share of the body's */
static const float still_share = 0.25f;
static const float shortest_contact = 0.07f; /* seconds */
/* Seconds over which the root is smoothed: little for an act, whose lunges are meant. */
static const float act_spread = 0.06f;
static const float step_spread = 0.14f;
static const float along_travel =
    0.7f; /* radians within which a start or a turn ends facing the way it goes */

/* A leg is loose beyond these radians of its foot, or this far under the floor in leg lengths; and both are
 * if the hips' up has less than this height, or the pelvis this share of its standing one. */
static const float most_pitch = 2.3f, least_pitch = -1.3f, most_roll = 1.0f, most_yaw = 2.0f;
static const float under_floor = 0.08f;
static const float upright = 0.3f;
static const float lying = 0.27f;
enum { LOOSENING_FRAMES = 4 };

static bool is_aloft(const amb_take *take) {
    return take->kind >= AMBLE_KIND_JUMP && take->kind <= AMBLE_KIND_FALL;
}

static bool is_transition(const amb_take *take) {
    return take->kind >= AMBLE_KIND_START && take->kind <= AMBLE_KIND_SPIN;
}

static amble_vec3 print_at(const amb_take *take, int32_t frame, int32_t side) {
    const amb_sole *sole = &take->build.sole;
    amb_foot foot = amb_leg_foot(&take->build, &take->poses[amb_clamp_int(frame, 0, take->count - 1)], side);
    /* On the part that bears, so that a foot that pivots there is still. */
    return vec3_sub(amb_foot_print(sole, &foot),
                    amb_foot_swivel(sole, foot.pitch, amb_sincos(0), amb_sincos(foot.yaw)));
}

static void level(amb_take *take, float size) {
    float floor = INFINITY;
    for (int32_t end = 0; end < 2; end++) {
        int32_t frame = end * (take->count - 1);
        float lowest = amb_min(print_at(take, frame, AMB_LEFT).y, print_at(take, frame, AMB_RIGHT).y);
        /* One that begins or ends in the air says nothing there of the floor. */
        int32_t beside = frame + 1 - 2 * end;
        float then = amb_min(print_at(take, beside, AMB_LEFT).y, print_at(take, beside, AMB_RIGHT).y);
        bool rests = fabsf(then - lowest) * take->rate < still_speed / 8;
        floor = rests && fabsf(lowest) < fabsf(floor) ? lowest : floor;
    }
    for (int32_t frame = 0; fabsf(floor) < floor_error * size && frame < take->count; frame++) {
        take->poses[frame].pelvis.y -= floor;
    }
}

static float cue_of(const amb_take *take, const char *name) {
    for (int32_t i = 0; i < take->marker_count; i++) {
        if (strcmp(take->markers[i].name, name) == 0) {
            return (take->markers[i].seconds - take->start) * take->rate;
        }
    }
    return -1;
}

/* A clip that takes off and ends on something higher is put about a root that rises to it. */
static void find_rise(amb_take *take, float size) {
    float takeoff = cue_of(take, "takeoff");
    float land = cue_of(take, "land");
    float rise =
        amb_min(print_at(take, take->count - 1, AMB_LEFT).y, print_at(take, take->count - 1, AMB_RIGHT).y);
    take->rise =
        takeoff >= 0 && land > takeoff && rise > least_ledge * size ? amb_min(rise, highest_ledge) : 0;
    for (int32_t frame = 0; take->rise > 0 && frame < take->count; frame++) {
        take->poses[frame].pelvis.y -= take->rise * amb_smoothstep(takeoff, land, (float)frame);
    }
}

/* Moves the body as its lower foot says that it must. `ways` is room for two roots a frame. */
static void leave_place(amb_take *take, amb_root *ways) {
    for (int32_t frame = 1; frame < take->count; frame++) {
        int32_t side = print_at(take, frame, AMB_RIGHT).y < print_at(take, frame, AMB_LEFT).y;
        bool down = print_at(take, frame, side).y < 2 * near_floor * take->build.leg;
        amble_vec3 step = vec3_sub(print_at(take, frame - 1, side), print_at(take, frame, side));
        ways[frame] = down ? (amb_root){step.x, step.z, 0} : ways[frame - 1];
    }
    ways[0] = ways[1];
    amb_kernel kernel = amb_kernel_gaussian(act_spread * take->rate);
    amb_root *smooth = ways + take->count;
    amb_filter(&kernel, AMB_ENDS_LEVEL, (const float *)ways, (float *)smooth, take->count,
               sizeof *ways / sizeof(float));
    amble_vec3 gone = VEC3_ZERO;
    for (int32_t frame = 1; frame < take->count; frame++) {
        gone = vec3_add(gone, (amble_vec3){smooth[frame].x, 0, smooth[frame].z});
        take->poses[frame].pelvis = vec3_add(take->poses[frame].pelvis, gone);
    }
}

void amb_take_find_contacts(amb_take *take, int32_t side) {
    float size = take->build.leg / AMB_STANDARD_LEG;
    for (int32_t frame = 0; frame < take->count; frame++) {
        amble_vec3 print = print_at(take, frame, side);
        int32_t into = amb_max_int(frame, 1);
        int32_t out = amb_min_int(frame + 1, take->count - 1);
        float slip = amb_min(vec3_distance(print_at(take, into, side), print_at(take, into - 1, side)),
                             vec3_distance(print_at(take, out, side), print_at(take, out - 1, side)));
        float body = vec3_length(vec3_flat(vec3_sub(take->poses[into].pelvis, take->poses[into - 1].pelvis)));
        take->down[frame][side] = take->kind != AMBLE_KIND_FALL && print.y < near_floor * sqrtf(size) &&
                                  slip < still_speed * sqrtf(size) / take->rate + still_share * body;
    }
    for (uint8_t down = 0; down < 2; down++) {
        for (int32_t first = 0, end = 0; first < take->count; first = end) {
            for (end = first; end < take->count && take->down[end][side] == take->down[first][side];) {
                end++;
            }
            bool brief =
                take->down[first][side] == down && (float)(end - first) < shortest_contact * take->rate;
            for (int32_t frame = first; brief && first > 0 && end < take->count && frame < end; frame++) {
                take->down[frame][side] = !down;
            }
        }
    }
}

/* Fills in the pelvis's path and the facing, from the first frame's. Returns the turn that the root is to
 * make. */
static float trace_body(const amb_take *take, amb_root *raw) {
    float first = 0;
    float looked = 0;
    bool stands = true;
    for (int32_t frame = 0; frame < take->count; frame++) {
        amb_joints joints;
        amb_figure_joints(&take->build, &take->poses[frame], &joints);
        float facing = vec3_heading(amb_joints_facing(&joints));
        first = frame == 0 ? facing : first;
        float yaw = frame == 0 ? 0 : raw[frame - 1].yaw + amb_wrap(facing - first - raw[frame - 1].yaw);
        amble_vec3 gone = vec3_sub(take->poses[frame].pelvis, take->poses[0].pelvis);
        raw[frame] = (amb_root){gone.x, gone.z, yaw};
        if (frame == 0 || frame == take->count - 1) {
            stands = stands && quat_rotate(joints.rotations[AMBLE_ROLE_HIPS], VEC3_Y).y > 2 * upright;
            looked = vec3_heading(quat_rotate(joints.rotations[AMBLE_ROLE_HEAD], VEC3_Z)) - looked;
        }
    }
    const amb_root *last = &raw[take->count - 1];
    if (take->kind == AMBLE_KIND_START || take->kind == AMBLE_KIND_TURN) {
        /* Over as much of its end as is likely to be straight, so that the sway of a step counts for little.
         */
        const amb_root *before = &raw[take->count - 1 - amb_max_int(take->count / 3, 1)];
        float off = amb_wrap(amb_atan2(last->x - before->x, last->z - before->z) - last->yaw);
        return last->yaw + (fabsf(off) < along_travel ? off : 0);
    }
    /* A body that only takes a bladed stance still looks where it did. */
    bool turns =
        stands && fabsf(amb_wrap(last->yaw)) > carrying_turn && fabsf(amb_wrap(looked)) > carrying_turn;
    return take->kind == AMBLE_KIND_SPIN ? last->yaw : turns ? amb_wrap(last->yaw) : 0;
}

static void find_roots(const amb_take *take, amb_root *raw, amb_root *roots, float size) {
    float turn = trace_body(take, raw);
    amb_root last = raw[take->count - 1];
    bool carries = is_transition(take) || is_aloft(take) ||
                   vec3_length((amble_vec3){last.x, 0, last.z}) > carrying_way * size;
    amb_kernel kernel = amb_kernel_gaussian((is_transition(take) ? step_spread : act_spread) * take->rate);
    amb_filter(&kernel, AMB_ENDS_SLOPE, (const float *)raw, (float *)roots, take->count,
               sizeof *raw / sizeof(float));
    bool follows = turn != 0 && fabsf(turn - last.yaw) < AMB_PI;
    for (int32_t frame = 0; frame < take->count; frame++) {
        float share = amb_smoothstep(0, (float)(take->count - 1), (float)frame);
        roots[frame].yaw = follows ? roots[frame].yaw + (turn - last.yaw) * share : turn * share;
        roots[frame] = carries ? roots[frame] : (amb_root){.yaw = roots[frame].yaw};
    }
}

static amble_vec3 flight_of(const amb_take *take) {
    int32_t takeoff = amb_clamp_int((int32_t)cue_of(take, "takeoff"), 0, take->count - 1);
    int32_t land = amb_clamp_int((int32_t)cue_of(take, "land"), takeoff, take->count - 1);
    return vec3_flat(vec3_sub(take->poses[land].pelvis, take->poses[takeoff].pelvis));
}

bool amb_take_crosses(const amb_take *take) {
    return take->kind == AMBLE_KIND_ACT && cue_of(take, "takeoff") >= 0 &&
           vec3_length(flight_of(take)) > carrying_way * take->build.leg / AMB_STANDARD_LEG;
}

bool amb_take_lay_along(amble_bake *bake, amb_take *take, float heading) {
    amb_root *raw = amb_allocate(&bake->arena, 2 * (size_t)take->count, sizeof *raw);
    if (!raw) {
        return false;
    }
    for (int32_t frame = 0; frame < take->count; frame++) {
        raw[frame] = (amb_root){take->poses[frame].pelvis.x, take->poses[frame].pelvis.z, heading};
    }
    amb_kernel kernel = amb_kernel_gaussian(step_spread * take->rate);
    amb_filter(&kernel, AMB_ENDS_SLOPE, (const float *)raw, (float *)(raw + take->count), take->count,
               sizeof *raw / sizeof(float));
    amb_take_enter_roots(take, raw + take->count);
    amb_free(&bake->arena, raw);
    return true;
}

bool amb_take_lay_straight(amble_bake *bake, amb_take *take) {
    return amb_take_lay_along(bake, take, vec3_heading(flight_of(take)));
}

bool amb_take_make_oneshot(amble_bake *bake, amb_take *take) {
    float size = take->build.leg / AMB_STANDARD_LEG;
    amb_root *raw = amb_allocate(&bake->arena, 2 * (size_t)take->count, sizeof *raw);
    if (!raw) {
        return false;
    }
    if (!amb_take_creature(take)) {
        level(take, size);
        find_rise(take, size); /* two feet of many do not show the floor */
    }
    amble_vec3 gone = vec3_flat(vec3_sub(take->poses[take->count - 1].pelvis, take->poses[0].pelvis));
    if (is_transition(take) && take->kind != AMBLE_KIND_SPIN && vec3_length(gone) < in_place * size) {
        leave_place(take, raw);
    }
    amb_take_find_contacts(take, AMB_LEFT);
    amb_take_find_contacts(take, AMB_RIGHT);
    if (!(take->flags & AMB_CLIP_LOOP)) {
        find_roots(take, raw, raw + take->count, size);
        amb_take_enter_roots(take, raw + take->count);
    }
    amb_free(&bake->arena, raw);
    return true;
}

static bool is_loose(const amb_take *take, int32_t frame, int32_t side) {
    const amb_pose *pose = &take->poses[frame];
    amb_foot foot = amb_leg_foot(&take->build, pose, side);
    /* One that gets up stands on its feet while it is still bent double. */
    return (take->kind != AMBLE_KIND_GET_UP &&
            quat_rotate(pose->rotations[AMBLE_ROLE_HIPS], VEC3_Y).y < upright) ||
           pose->pelvis.y < lying * take->build.offsets[AMBLE_ROLE_HIPS].y || foot.pitch > most_pitch ||
           foot.pitch < least_pitch || fabsf(foot.roll) > most_roll || fabsf(foot.yaw) > most_yaw ||
           (amb_foot_print(&take->build.sole, &foot).y < -under_floor * take->build.leg && !is_aloft(take));
}

void amb_take_loosen_until_last(amb_take *take, int32_t side) {
    bool loose = false;
    for (int32_t frame = take->count - 1; frame >= 0; frame--) {
        loose = loose || is_loose(take, amb_max_int(frame - 1, 0), side);
        take->down[frame][side] = loose ? AMB_FOOT_LOOSE : take->down[frame][side];
    }
}

static void mark_loose(amb_take *take) {
    for (int32_t frame = 0; frame < AMB_SIDES * take->count; frame++) {
        int32_t side = frame % AMB_SIDES;
        bool loose = is_loose(take, frame / AMB_SIDES, side);
        for (int32_t at = frame / AMB_SIDES - LOOSENING_FRAMES;
             loose && at <= frame / AMB_SIDES + LOOSENING_FRAMES; at++) {
            int32_t near = (take->flags & AMB_CLIP_LOOP) ? (at % take->count + take->count) % take->count
                                                         : amb_clamp_int(at, 0, take->count - 1);
            take->down[near][side] = AMB_FOOT_LOOSE;
        }
    }
}

void amb_take_finish_oneshot(amb_take *take) {
    if (take->part >= AMBLE_GAIT_COUNT && take->kind < AMBLE_KIND_GET_UP &&
        (take->kind != AMBLE_KIND_GAIT || !amb_take_cadence(take).steps)) {
        mark_loose(take);
    }
    float span = (float)(take->count - 1);
    float turned = 0;
    for (int32_t frame = 1; frame < take->count; frame++) {
        turned += (take->travel[frame - 1].y + take->travel[frame].y) / 2 / take->rate;
    }
    float more = is_transition(take) && take->hints.angle != AMBLE_UNSET ? take->hints.angle - turned : 0;
    float scale = take->kind == AMBLE_KIND_GAIT ? 1 : take->hints.travel_scale;
    for (int32_t frame = 0; frame < take->count; frame++) {
        float share = (float)frame / span;
        amble_vec3 *travel = &take->travel[frame];
        *travel =
            (amble_vec3){travel->x * scale, travel->y + more * 6 * share * (1 - share) * take->rate / span,
                         travel->z * scale};
        /* The walker gives a flight its height. */
        float *height = &take->poses[frame].pelvis.y;
        if (is_aloft(take) || take->kind == AMBLE_KIND_LAND) {
            *height = -amb_soft_max(-*height, -1.04f * take->build.offsets[AMBLE_ROLE_HIPS].y,
                                    0.05f * take->build.leg);
        }
    }
}
