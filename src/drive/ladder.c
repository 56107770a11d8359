/* The loops that go one way, in the order of their speeds, are a ladder. A speed between two rungs is a mix
 * of them. The lowest is steps on the spot, or failing those the idle. */
#include "drive/drive.h"

/* Radians by which another ladder must be nearer to the body's way than the goal's, or the playing one. */
static const float goal_claim = 0.55f;
static const float playing_claim = 0.2f;
static const float vague_speed = 0.25f; /* metres a second, under which the body has no way */

typedef struct rung {
    amb_cursor loop;
    float speed;
    bool found;
} rung;

/* A body that has yet to turn, or to stop going the other way, goes on by the loops that match it. */
static float choose_way(const amb_drive *drive, const amb_cast *cast, amble_vec3 velocity) {
    bool moves = drive->goal.gait != AMBLE_GAIT_STAND && drive->goal.loop.slot != AMB_SLOT_NONE;
    float wanted = moves ? amb_loop_direction(cast, drive->goal.loop) : drive->selector.way;
    float heading = vec3_heading(velocity);
    float least = fabsf(amb_wrap(heading - wanted)) - goal_claim;
    if (vec3_length(velocity) < vague_speed * amb_pace_of(cast->build) || least < 0) {
        return wanted;
    }
    for (amb_loops loops = {0}; amb_loops_next(cast, &loops);) {
        float way = amb_loop_direction(cast, loops.loop);
        float cost = fabsf(amb_wrap(heading - way)) - (way == drive->selector.way ? playing_claim : 0);
        if (loops.clip->gait != AMBLE_GAIT_STAND && cost < least) {
            least = cost;
            wanted = way;
        }
    }
    return wanted;
}

/* Half a walk and half a run is neither. So a run is begun and ended by its own short steps, and a walk that
 * can go fast enough is not mixed with one. Returns a bit for each gait to use. */
static uint32_t choose_gaits(const amb_drive *drive, const amb_cast *cast, float speed) {
    const uint32_t walking = 1U << AMBLE_GAIT_WALK;
    bool runs = drive->goal.gait >= AMBLE_GAIT_RUN;
    if (drive->goal.gait == AMBLE_GAIT_STAND && drive->playback.cursor.slot != AMB_SLOT_NONE) {
        amb_mix playing;
        amb_mix_split(cast, &drive->playback.cursor, &playing);
        for (int32_t i = 0; i < playing.count; i++) {
            runs = runs || (amb_cursor_clip(cast, playing.ingredients[i].cursor)->gait >= AMBLE_GAIT_RUN &&
                            playing.ingredients[i].change + playing.ingredients[i].weight != 0);
        }
    }
    bool slowing = speed > amb_max(AMB_RUNNING_SPEED * amb_pace_of(cast->build),
                                   1.1f * vec3_length(amb_style_plain(&drive->style, drive->goal.velocity)));
    return runs ? ~walking : slowing ? ~0U : walking;
}

static void find_rungs(const amb_cast *cast, float way, uint32_t gaits, float speed, rung *below,
                       rung *above) {
    *below = *above = (rung){0};
    for (amb_loops loops = {0}; amb_loops_next(cast, &loops);) {
        if (loops.clip->gait == AMBLE_GAIT_STAND || !(gaits >> loops.clip->gait & 1U) ||
            fabsf(amb_wrap(amb_loop_direction(cast, loops.loop) - way)) > AMB_SAME_WAY) {
            continue;
        }
        float own = amb_loop_speed(cast, loops.loop);
        rung *side = own <= speed ? below : above;
        bool alike = side->found && own == side->speed;
        if (!side->found || fabsf(own - speed) < fabsf(side->speed - speed) ||
            (alike && loops.loop.flags == 0)) {
            *side = (rung){loops.loop, own, true};
        }
    }
}

static rung find_lowest(const amb_cast *cast) {
    rung lowest = {0};
    for (amb_loops loops = {0}; amb_loops_next(cast, &loops);) {
        if (amb_clip_treads(loops.clip) || (loops.clip->gait == AMBLE_GAIT_STAND && !lowest.found)) {
            lowest = (rung){loops.loop, 0, true};
        }
    }
    return lowest;
}

/* A mix's stride and its time each go with the weight, and its speed is the one over the other. */
static float weight_of_faster(const amb_cast *cast, const rung *below, const rung *above, float speed) {
    float slower = (speed - below->speed) * amb_cursor_stride(cast, below->loop).seconds;
    float faster = (above->speed - speed) * amb_cursor_stride(cast, above->loop).seconds;
    float weight = slower / amb_max(slower + faster, 1e-6f);
    /* So near to a rung, it plays alone and as it was made. */
    return weight < 0.02f ? 0 : weight > 0.98f ? 1 : weight;
}

float amb_ladder_choose(amb_drive *drive, const amb_context *context, amb_mix *mix) {
    const amb_cast *cast = context->cast;
    amble_vec3 velocity =
        vec3_unyaw(amb_style_plain(&drive->style, drive->selector.velocity), amb_sincos(drive->yaw));
    float way = drive->selector.way = choose_way(drive, cast, velocity);
    float speed = amb_max(vec3_unyaw(velocity, amb_sincos(way)).z, 0);
    rung lowest = find_lowest(cast);
    rung below;
    rung above;
    bool treads = lowest.found && amb_clip_treads(amb_cursor_clip(cast, lowest.loop));
    find_rungs(cast, way, treads ? choose_gaits(drive, cast, speed) : ~0U, speed, &below, &above);
    if (!below.found && !above.found) {
        find_rungs(cast, way, ~0U, speed, &below, &above);
    }
    below = below.found ? below : lowest;
    float weight = !above.found ? 0 : !below.found ? 1 : weight_of_faster(cast, &below, &above, speed);
    mix->count = 0;
    if (below.found && weight < 1) {
        mix->ingredients[mix->count++] = (amb_ingredient){.cursor = below.loop, .weight = 1 - weight};
    }
    if (weight > 0) {
        mix->ingredients[mix->count++] = (amb_ingredient){.cursor = above.loop, .weight = weight};
    }
    return speed;
}
