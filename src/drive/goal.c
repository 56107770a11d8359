/* Chooses the loop that a steady intent would play, and with it the gait and the way the legs face. */
#include "drive/drive.h"

#include "base/hash.h"

/* Metres a second for the standard leg: anything slower is asking to stand. */
static const float creeping_speed = 0.08f;

/* What a loop costs, where 1 is playing it at twice or half its speed. */
static const float direction_cost = 0.9f;  /* a radian that the legs must turn under the chest */
static const float limiting_cost = 1.6f;   /* that it cannot give the speed asked */
static const float too_fast_cost = 8;      /* a share of the speed that it cannot give */
static const float overturned_cost = 2;    /* a radian more than the chest can make up */
static const float wrong_gait_cost = 0.3f; /* a jog at a walking speed, or the other way about */
static const float swinging_cost = 0.15f;  /* a radian that the selector must steer the legs round to it */
static const float reluctance_cost = 0.3f;
static const float loyalty =
    0.11f; /* taken off the present choice, so that a wavering stick does not flip it */

typedef struct wish {
    float speed;
    float direction; /* from the facing */
    amble_gait gait;
    float widest; /* the most that a loop's speed can be scaled up */
} wish;

float amb_loop_direction(const amb_cast *cast, amb_cursor loop) {
    float direction = amb_cursor_clip(cast, loop)->direction;
    return (loop.flags & AMB_CURSOR_MIRRORED) ? -direction : direction;
}

float amb_loop_speed(const amb_cast *cast, amb_cursor loop) {
    return amb_cursor_clip(cast, loop)->speed / loop.rate;
}

static float cost_of(const amb_drive *drive, const amb_context *context, const wish *wanted,
                     amb_cursor loop) {
    const amb_clip *clip = amb_cursor_clip(context->cast, loop);
    bool chosen = loop.slot == drive->goal.loop.slot && loop.clip == drive->goal.loop.clip;
    float cost = reluctance_cost * clip->reluctance - (chosen ? loyalty : 0);
    if ((wanted->speed == 0) != (clip->gait == AMBLE_GAIT_STAND) || amb_clip_treads(clip)) {
        return INFINITY;
    }
    if (wanted->speed == 0) {
        return cost;
    }
    float turn = fabsf(amb_wrap(wanted->direction - amb_loop_direction(context->cast, loop)));
    float ratio = wanted->speed / amb_max(amb_loop_speed(context->cast, loop), 1e-3f);
    if (!drive->intent.keeps_facing && turn > AMB_PI / 4) {
        return INFINITY;
    }
    cost += direction_cost * turn + overturned_cost * amb_max(turn - context->tuning->warp.orientation, 0);
    if (drive->selector.selection == AMB_SELECTING_LOOPS && drive->intent.keeps_facing) {
        float yaw = drive->intent.facing + wanted->direction - amb_loop_direction(context->cast, loop);
        cost += swinging_cost * fabsf(amb_wrap(yaw - drive->yaw));
    }
    cost += (clip->gait == AMBLE_GAIT_WALK) != (wanted->gait <= AMBLE_GAIT_WALK) ? wrong_gait_cost : 0;
    cost += ratio > wanted->widest * (chosen ? 1 : 1 - loyalty / 4) ? limiting_cost : 0;
    return cost + 2 * fabsf(ratio - 1) / sqrtf(ratio + ratio) +
           too_fast_cost * amb_max(1 - wanted->widest / ratio, 0);
}

static amb_cursor best_loop(const amb_drive *drive, const amb_context *context, const wish *wanted) {
    amb_cursor best = AMB_CURSOR_STILL;
    float least = INFINITY;
    for (amb_loops loops = {0}; amb_loops_next(context->cast, &loops);) {
        float cost = cost_of(drive, context, wanted, loops.loop);
        if (cost < least) {
            best = loops.loop;
            least = cost;
        }
    }
    return best;
}

/* Loyalty only favours the loop that was chosen, so the same wish would choose it again. */
static uint32_t hash_of(const amb_drive *drive, const amb_context *context, const wish *wanted) {
    bool swings = drive->selector.selection == AMB_SELECTING_LOOPS && drive->intent.keeps_facing;
    const float values[] = {wanted->speed,
                            wanted->direction,
                            wanted->widest,
                            context->tuning->warp.orientation,
                            swings ? drive->intent.facing - drive->yaw : 0,
                            (float)(4 * wanted->gait + 2 * swings + (drive->intent.keeps_facing != 0))};
    /* Without its top bits it reads as a small float, as a snapshot's check wants. */
    return (uint32_t)(amb_hash(context->cast->choice, values, sizeof values) >> 34U);
}

/* With no loop to go by: the slowest gait that has been seen at this speed, and the most it can give. */
static float unlooped_speed(const amb_cast *cast, const wish *wanted, uint8_t *gait) {
    float fastest = 0;
    *gait = AMBLE_GAIT_WALK;
    for (uint32_t part = AMBLE_GAIT_WALK; part < AMBLE_GAIT_COUNT && fastest < wanted->speed; part++) {
        for (int32_t slot = 0; slot < AMB_SLOT_PAIR; slot++) {
            if (cast->parts[slot] >> part & 1U) {
                fastest = amb_max(fastest, cast->sets[slot]->coverage.gaits[part].fastest /
                                               amb_natural_rate(cast, slot));
                *gait = (uint8_t)part;
            }
        }
    }
    /* With nothing that travels at all, the body glides: a game must not be stuck while its set loads. */
    return fastest > 0 ? amb_min(wanted->speed, fastest * wanted->widest) : wanted->speed;
}

amb_goal amb_goal_choose(const amb_drive *drive, const amb_context *context) {
    const amb_intent *intent = &drive->intent;
    amble_vec3 velocity = vec3_sub(amb_drive_wish(drive, context->tuning), drive->blocked);
    float asked = vec3_length(amb_style_plain(&drive->style, velocity));
    float speed = amb_outlook_speed(drive, context, asked);
    float heading = vec3_heading(velocity);
    float still = context->cast->driver == AMBLE_DRIVER_CLIPS
                      ? amb_max(context->tuning->selector.still, 1e-3f)
                      : creeping_speed;
    wish wanted = {.speed = speed < still * amb_pace_of(context->cast->build) ? 0 : speed,
                   .direction = intent->keeps_facing ? amb_wrap(heading - intent->facing) : 0,
                   .gait = amb_gait_of_speed(speed / amb_pace_of(context->cast->build)),
                   .widest = AMB_RATE_RANGE * context->tuning->warp.longest_stride};
    if (speed < asked && asked >= AMB_RUNNING_SPEED * amb_pace_of(context->cast->build)) {
        /* A run that stairs have slowed is still a run: the slowest, on short steps. */
        wanted.speed = amb_max(speed, AMB_RUNNING_SPEED * amb_pace_of(context->cast->build));
        wanted.gait = AMBLE_GAIT_RUN;
    }
    amb_goal goal = {.loop = drive->goal.loop, .scale = 1, .wish = hash_of(drive, context, &wanted)};
    if (goal.wish != drive->goal.wish || goal.loop.slot == AMB_SLOT_NONE) {
        goal.loop = best_loop(drive, context, &wanted);
    }
    if (wanted.speed == 0) {
        goal.aims = intent->keeps_facing != 0;
        goal.yaw = intent->keeps_facing ? intent->facing : drive->yaw;
        return goal;
    }
    float given = 0;
    if (goal.loop.slot == AMB_SLOT_NONE) {
        given = amb_min(speed, unlooped_speed(context->cast, &wanted, &goal.gait));
        goal.yaw = heading;
    } else {
        float natural = amb_max(amb_loop_speed(context->cast, goal.loop), 1e-3f);
        given = amb_min(speed, natural * wanted.widest);
        goal.gait = amb_cursor_clip(context->cast, goal.loop)->gait;
        goal.scale = given / natural;
        goal.yaw = amb_wrap(heading - amb_loop_direction(context->cast, goal.loop));
    }
    goal.velocity = vec3_scale(velocity, given / asked);
    goal.aims = true;
    goal.limited = given < speed;
    return goal;
}
